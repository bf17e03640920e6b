package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that take turns to write, so that each line happens before the next. */
class OutputOrderTest {
    private static final int LINES = 6000;

    /** Three threads run the statement for each {@code i} in order. */
    private static String inTurns(String statement) {
        return """
                extern i64 write(i32 file, uptr from, u64 bytes);
                var turn = new Atomic<i64>(0);
                fn take_turns(i64 first) {
                    for (i64 i = first; i < %d; i += 3) {
                        while (turn.load() != i) yield_now();
                        %s
                        turn.store(i + 1);
                    }
                }
                fn start(i64 first) -> Thread { return Thread.spawn(take_turns, first).unwrap(); }
                for (thread in [start(0), start(1), start(2)]) thread.join();
                """.formatted(LINES, statement);
    }

    private static List<String> numbers() {
        return IntStream.range(0, LINES).mapToObj(Integer::toString).toList();
    }

    private static List<String> linesOfProcess(String statement) throws Exception {
        ProcessBuilder command = Weft.process(Project.ROOT, List.of("-e", inTurns(statement)));
        Transcript run = Transcript.of(command.redirectErrorStream(true), new byte[0], Weft.PATIENCE);
        return run.stdout().lines().map(String::strip).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print(i);",
                "if (i % 100 == 7) eprint(i); else print(i);",
                "prints(f\"{i}\" + \" \".repeat(i % 500 == 7 ? 32750 + i / 250 : i % 90));"
            })
    void linesComeInTheOrderOfTheirTurns(String statement) throws Exception {
        assertThat(linesOfProcess(statement)).isEqualTo(numbers());
        String session = Weft.merged(Project.ROOT, inTurns(statement).getBytes(UTF_8));
        assertThat(session.lines().map(String::strip).toList()).isEqualTo(numbers());
    }

    @Test
    void whatCWritesFallsInPlace() throws Exception {
        assertThat(linesOfProcess("if (i % 50 != 7) print(i); else { str s = f\"{i}\\n\"; write(1, s, s.len()); }"))
                .isEqualTo(numbers());
    }

    @Test
    void exitKeepsEveryLine() throws Exception {
        assertThat(linesOfProcess("print(i); if (i == %d) exit(0);".formatted(LINES - 1)))
                .isEqualTo(numbers());
    }
}
