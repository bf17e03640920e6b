package weft.repl.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import weft.jit.check.api.HeldClosures;
import weft.jit.check.api.NameChange;

class CompressedLogTest {
    @Test
    void manyInputsTakeAFewBytesEachAndComeBackInOrder() {
        CompressedLog transcript = new CompressedLog();
        List<Journal.Entry> written = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            Map<String, NameChange> nameChanges = i % 50 == 0 ? Map.of("x", NameChange.IN_PLACE) : Map.of();
            HeldClosures heldClosures =
                    i % 500 == 0 ? new HeldClosures(Set.of("a", "b"), Set.of("b"), Set.of("f")) : HeldClosures.NONE;
            written.add(new Journal.Entry(
                    "<input" + i + ">",
                    "print(\"héllo " + i + "\")",
                    nameChanges,
                    heldClosures,
                    i % 100 != 0,
                    i % 70 == 0));
            transcript.add(written.getLast());
        }

        assertThat(transcript.packedBytes()).isBetween(1L, 7L * written.size());
        assertThat(transcript).containsExactlyElementsOf(written);
    }
}
