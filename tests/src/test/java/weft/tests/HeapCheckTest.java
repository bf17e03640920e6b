package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each check is shown a fault, planted with raw access. An array's count is 16 bytes before its data. */
class HeapCheckTest {
    private static final String FREED_ARRAY = """
            fn dangling() -> uptr { var words = new i64[4]; return words; }
            fn churn() { for (i in 0..2000) ld64(dangling()); }
            """;

    @Test
    void aWriteAfterAFreeEndsTheProcess(@TempDir Path folder) throws IOException, InterruptedException {
        Transcript run = checked(folder, FREED_ARRAY + "st64(dangling(), 1); churn();");

        assertThat(run.stderr()).contains("heap check: freed memory was written to");
        assertThat(run.status()).isNotZero();
    }

    @Test
    void aSecondFreeEndsTheProcess(@TempDir Path folder) throws IOException, InterruptedException {
        Transcript run = checked(folder, """
                fn data(i64[] array) -> uptr { return array; }
                var words = new i64[4];
                var holders = [words, words];
                fn drop() { words = null; st64(data(holders[0]) - 16, 8); holders = null; }
                drop();
                """);

        assertThat(run.stderr()).contains("heap check: memory was freed twice");
    }

    @Test
    void aCountThatNothingHoldsIsALeak(@TempDir Path folder) {
        String leaky = "fn main() { var words = new i64[4]; uptr data = words; st64(data - 16, ld64(data - 16) + 8); }";

        assertThatThrownBy(() -> Weft.inProcess(folder, List.of("-e", leaky), new byte[0], Weft.PATIENCE, true))
                .hasMessageContaining("1 x i64[]");
    }

    private static Transcript checked(Path folder, String program) throws IOException, InterruptedException {
        ProcessBuilder process = Weft.process(folder, List.of("--workers", "1", "-e", program));
        process.environment().put("WEFT_CHECK_HEAP", "1");
        return Transcript.of(process, new byte[0], Weft.PATIENCE);
    }
}
