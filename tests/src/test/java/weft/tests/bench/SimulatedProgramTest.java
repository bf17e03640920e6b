package weft.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.tests.Project;

/** The real runtime on the many-core machine. Its times are virtual, so they are the same on any host under any load. */
class SimulatedProgramTest {
    @ParameterizedTest
    @CsvSource({"forkjoin, 24, 46368, forkjoin", "manypairs, 20000, 199990000, drain"})
    void aRunIsRightAndRepeatsExactly(String name, long size, long checksum, String busiest) throws IOException {
        SimulatedProgram program = compile(name);
        SimulatedProgram.Runs runs = program.run(size, 16);
        assertThat(runs.first().checksum()).isEqualTo(checksum);
        assertThat(runs.second().checksum()).isEqualTo(checksum);
        assertThat(runs.profile()).contains(busiest, "that rt.start_pool allocated");
        assertThat(program.run(size, 16)).isEqualTo(runs);
    }

    private static SimulatedProgram compile(String name) throws IOException {
        return SimulatedProgram.compile(Project.ROOT.resolve("tests/bench/lx/" + name + ".lx"));
    }
}
