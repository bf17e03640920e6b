package weft.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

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

    private static Contender printing(String name, String line) {
        return new Contender(name, List.of("echo", line), Map.of());
    }
}
