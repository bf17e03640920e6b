package weft.repl.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import weft.jit.check.api.Holdings;
import weft.jit.check.api.Naming;

class CompressedLogTest {
    @Test
    void manyInputsTakeAFewBytesEachAndComeBackInOrder() {
        CompressedLog transcript = new CompressedLog();
        List<Journal.Entry> written = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            Map<String, Naming> namings = i % 50 == 0 ? Map.of("x", Naming.IN_PLACE) : Map.of();
            Holdings holdings = i % 500 == 0 ? new Holdings(Set.of("a", "b"), Set.of("b"), Set.of("f")) : Holdings.NONE;
            written.add(new Journal.Entry(
                    "<input" + i + ">", "print(\"héllo " + i + "\")", namings, holdings, i % 100 != 0, i % 70 == 0));
            transcript.add(written.getLast());
        }

        assertThat(transcript.packedBytes()).isBetween(1L, 7L * written.size());
        assertThat(transcript).containsExactlyElementsOf(written);
    }
}
