package weft.repl.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.jit.check.Echo;
import weft.repl.StreamConsole;
import weft.repl.text.Palette;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;

class LongSessionTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    /** Code is placed at rising addresses, so the gap between two functions is all that was kept between them. */
    @Test
    void inputsThatKeepNothingTakeNoRoom() {
        MachineOptions options =
                new MachineOptions(2, !Machine.nativeAvailable(), 0, List.of(), MachineOptions.Output.LISTENER, true);
        try (Session session = new Session(options, Path.of(""), new StreamConsole(output, output))) {
            run(session, "var n = 0; var first = 0; var second = 0; first = second;");
            round(session, 0);
            round(session, 1);
            run(session, "fn before() {} first = (i64) &before;");
            for (int i = 2; i < 40; i++) {
                round(session, i);
            }
            assertThat(session.listLast(Palette.PLAIN)).contains("ret");
            run(session, "fn after() {} second = (i64) &after;");

            assertThat(session.evaluate("assert(second - first < 1024, f\"{second - first}\");", Echo.NONE))
                    .isEqualTo(Result.ok());
        }
    }

    private static void round(Session session, int i) {
        run(session, i + " + 1");
        run(session, "n > " + i);
        run(session, "print(\"hello " + i + "\");");
        run(session, "n += [1, " + i + "].to_list().map((x) => x + " + i + ").len();");
    }

    private static void run(Session session, String input) {
        assertThat(session.evaluate(input, Echo.VALUES)).isEqualTo(Result.ok());
    }
}
