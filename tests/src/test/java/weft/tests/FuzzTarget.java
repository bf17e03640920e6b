package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import weft.jit.Compiler;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.syntax.parser.Lexeme;
import weft.stdlib.StandardLibrary;

/** What must hold of any text at all. {@code scripts/fuzz} gives it to Jazzer, and {@link MutatedProgramsTest} calls it. */
public final class FuzzTarget {
    private static final Compiler COMPILER = StandardLibrary.compiler(
            (from, path) -> {
                throw new IOException("no files here");
            },
            new Pipeline.Options(true, true));

    private FuzzTarget() {}

    /** Jazzer finds this by its name. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        compilesOrIsRefused(new String(bytes, UTF_8));
    }

    /** The text compiles with the verifier on, or has an error that can be shown and that lies outside the library. */
    static void compilesOrIsRefused(String text) {
        assertThat(Lexeme.scan(text, COMPILER.grammar())).allMatch(lexeme -> lexeme.start() < lexeme.end());
        boolean complete = COMPILER.isComplete(text);
        try {
            COMPILER.compileScript(new Source("fuzzed.lx", text, false));
            assertThat(complete).as("a whole program is a complete input").isTrue();
        } catch (CompileError error) {
            assertThat(error.getMessage()).contains(": error: ");
            assertThat(error.diagnostics())
                    .noneMatch(each -> each.span().source().library());
        }
    }
}
