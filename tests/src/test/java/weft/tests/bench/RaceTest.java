package weft.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RaceTest {
    private static final Workload FORKJOIN = new Workload("forkjoin", "concurrent", 10, OptionalLong.of(55), List.of());

    @Test
    void theRivalIsTheFastestPeerAndTimeIsPerFork() throws Exception {
        Race race = Race.run(
                FORKJOIN,
                printing("weft", "55 880"),
                List.of(printing("go", "55 8800"), printing("go/1", "55 1760")),
                2);
        assertThat(race.row()).matches("forkjoin +ns/op +10.0 +20.0 go/1 +2.00x +go 100.0, go/1 20.0");
    }

    @Test
    void aTimeIsTheMedianOfOneRunInEachRound(@TempDir Path folder) throws Exception {
        Race race = Race.run(FORKJOIN, counting("weft", folder), List.of(counting("go", folder)), 3);
        assertThat(race.weft()).isEqualTo(2);
        assertThat(race.peers()).containsEntry("go", 2L);
    }

    @Test
    void aWrongChecksumFails() {
        assertThatThrownBy(() -> Race.run(FORKJOIN, printing("weft", "54 1"), List.of(), 1))
                .hasMessage("weft printed the checksum 54, not 55");
    }

    @Test
    void atAnotherSizeWeftMustAgreeWithThePeers() {
        assertThatThrownBy(
                        () -> Race.run(FORKJOIN.withSize(5), printing("weft", "4 1"), List.of(printing("c", "5 1")), 1))
                .hasMessage("weft printed the checksum 4, not 5");
    }

    /** Its time is how often it has run. */
    private static Contender counting(String name, Path folder) {
        String script = "echo >> \"$0\"; echo 55 $(wc -l < \"$0\")";
        return new Contender(
                name, List.of("sh", "-c", script, folder.resolve(name).toString()), Map.of());
    }

    private static Contender printing(String name, String line) {
        return new Contender(name, List.of("echo", line), Map.of());
    }
}
