package weft.repl.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.jit.check.api.Echo;
import weft.repl.StreamConsole;
import weft.repl.text.Palette;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;

class LongSessionTest {
    private static final long FEW_INPUTS = 8192;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @Test
    void inputsThatKeepNothingTakeNoRoom() {
        assertThat(roomKeptAfter("")).isLessThan(1024);
    }

    /** The inputs since the last search stay, which are a few of the 152. */
    @Test
    void norDoTheyBesideALargeHeapOrOtherTasks() {
        assertThat(roomKeptAfter("var large = new i64[200_000];")).isLessThan(FEW_INPUTS);
        assertThat(roomKeptAfter("var gate = new Chan<i64>(); spawn gate.receive();"))
                .isLessThan(FEW_INPUTS);
        assertThat(roomKeptAfter("var spins = new Atomic<i64>(0); spawn { loop { spins.add(1); } }"))
                .isLessThan(FEW_INPUTS);
    }

    @Test
    void whatOnlyTheStackOfATaskHoldsIsKept() {
        for (String waiting : List.of("while (!go.load()) sleep(1ms);", "while (!go.load()) { }")) {
            try (Session session = open()) {
                run(session, "var n = 0; var go = new Atomic<bool>(false); var texts = new Chan<str>();");
                run(session, "var makers = new Chan<fn() -> str>();");
                run(
                        session,
                        "spawn { var a = texts.receive(); var b = makers.receive(); " + waiting
                                + " texts.send(a.unwrap() + b.unwrap()()); }");
                round(session, 0);
                run(session, "texts.send(\"one \");");
                run(session, "makers.send(() => \"two\");");
                for (int i = 1; i < 20; i++) {
                    round(session, i);
                }
                run(session, "go.store(true); assert(texts.receive().unwrap() == \"one two\");");
            }
        }
    }

    /** Code is placed at rising addresses, so the gap between two functions is all that was kept between them. */
    private long roomKeptAfter(String setUp) {
        try (Session session = open()) {
            run(session, "var n = 0; var first = 0; var second = 0; first = second;" + setUp);
            round(session, 0);
            round(session, 1);
            run(session, "fn before() {} first = (i64) &before;");
            for (int i = 2; i < 40; i++) {
                round(session, i);
            }
            assertThat(session.listLast(Palette.PLAIN)).contains("ret");
            run(session, "fn after() {} second = (i64) &after;");
            session.flush();
            output.reset();
            run(session, "print(second - first);");
            session.flush();
            return Long.parseLong(output.toString(UTF_8).strip());
        }
    }

    private Session open() {
        MachineOptions options =
                new MachineOptions(2, !Machine.nativeAvailable(), 0, List.of(), MachineOptions.Output.LISTENER, true);
        return new Session(options, Path.of(""), new StreamConsole(output, output));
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
