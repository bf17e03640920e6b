package weft.jit.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.jit.Recorded;
import weft.jit.check.Checker;
import weft.jit.ir.Function;
import weft.jit.ir.Printer;
import weft.jit.ir.Verifier;
import weft.jit.ir.ownership.OwnershipVerifier;
import weft.jit.lower.symbols.Entity;
import weft.jit.modules.Defer;
import weft.jit.pipeline.Definition;
import weft.jit.source.CompileError;
import weft.jit.source.Source;

/** A program in, the IR of its function {@code f} out. */
class LoweringTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/lower");
    private static final String PRELUDE = """
            class Node { i64 id; Node next; i64[] numbers; }
            fn make() -> Node { return null; }
            fn use(Node n) {}
            fn test(Node n) -> bool { return true; }
            fn take(bool b) {}
            fn number() -> i64 { return 0; }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"ownership.txt", "checks.txt"})
    void functionsAreAsRecorded(String name) throws IOException {
        Recorded.check(FOLDER.resolve(name), input -> Printer.print(lower(input)));
    }

    @Test
    void codeGrowsLinearlyWithVariablesAndExits() {
        IntFunction<String> step = i ->
                "var v%1$d = make(); if (test(v%1$d)) return v0; if (b) break; if (b) return make(); defer use(v%1$d);"
                        .formatted(i);
        IntFunction<Function> sized =
                n -> lower("fn f(bool b) -> Node { loop { " + repeated(n, step) + " } return null; }");
        assertThat(sized.apply(400).instructionLimit())
                .isLessThan(21 * sized.apply(40).instructionLimit() / 2);
    }

    @Test
    void aChainOfOperatorsMayBeOfAnyLength() {
        Function sum = lower("fn f(i64 a) -> i64 { return a" + " + a".repeat(50_000) + "; }");
        assertThat(sum.entry().instructions()).hasSizeGreaterThan(50_000);
    }

    @Test
    void cleanUpsInsideCleanUpsCannotMultiplyWithoutEnd() {
        IntFunction<String> nested = n -> "fn f() { " + "defer { ".repeat(n) + "number(); } ".repeat(n) + "number(); }";
        assertThat(lower(nested.apply(6)).blocks()).isNotEmpty();
        assertThatThrownBy(() -> lower(nested.apply(40)))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining("clean-ups are nested too deeply");
    }

    @Test
    void differentTextsHaveDifferentSymbols() {
        List<String> texts = List.of("", " ", "_", "%20", "%5f", "a b", "a_b", "é", "%c3%a9", "f#1", "\0");
        assertThat(texts.stream().map(text -> new Entity.Text(text).symbol()))
                .doesNotHaveDuplicates()
                .allMatch(symbol -> symbol.matches("text:[\\w%.]*"));
    }

    private static String repeated(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining("\n"));
    }

    private static Function lower(String program) {
        Checker checker = new Checker(List.of(library()), List.of(new Defer()), (_, path) -> {
            throw new IOException("no such file: " + path);
        });
        checker.script(new Source("test.lx", PRELUDE + program, false));
        Lowering lowering = new Lowering(checker.program(), checker::entryOf);
        String symbol = lowering.require(checker.routinesOf("f").getFirst());
        Function function = ((Definition.Code) lowering.define(symbol)).function();
        Verifier.verify(function, "lowering");
        OwnershipVerifier.verify(function, "lowering", _ -> true);
        return function;
    }

    private static Source library() {
        try {
            return new Source("library.lx", Files.readString(FOLDER.resolve("library.lx")), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
