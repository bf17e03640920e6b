package weft.jit.tree;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.jit.Recorded;
import weft.jit.check.Checker;
import weft.jit.source.CompileError;
import weft.jit.source.Source;

/** A library's text in, the errors out. */
class StackRulesTest {
    private static final String PRELUDE = """
            class Object {}
            class Shape { virtual fn area(self) -> i64 { return 0; } }
            @unchecked namespace rt {
                @switches_stack fn on_system(uptr code) {}
                @system_stack fn grow() {}
                @fiber_stack fn suspend() {}
            }
            """;

    @Test
    void errorsAreAsRecorded() throws IOException {
        Recorded.check(Path.of("src/test/resources/weft/jit/tree/stacks.txt"), StackRulesTest::errors);
    }

    private static String errors(String text) {
        List<Source> library = List.of(new Source("prelude.lx", PRELUDE, true), new Source("a.lx", text, true));
        try {
            Checker checker = new Checker(library, List.of(), (_, path) -> {
                throw new IOException("no such file: " + path);
            });
            StackRules.checkSystemCode(checker.libraryRoutines(), checker.program());
            return "accepted\n";
        } catch (CompileError error) {
            return error.getMessage();
        }
    }
}
