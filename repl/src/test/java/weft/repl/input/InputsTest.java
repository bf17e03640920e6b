package weft.repl.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Parser;

class InputsTest {
    @Test
    void anInputEndsWithTheLineThatCompletesIt() {
        assertThat(split("1 +\n2\n\n// note\nfn f()\n{\n}\n:asm f\nx").inputs())
                .containsExactly("1 +\n2", "fn f()\n{\n}", ":asm f", "x");
    }

    @Test
    void elseAndCatchJoinWhatTheyFollow() {
        assertThat(split("if (a) { }\n// why\nelse { }\ntry { }\ncatch (e) { }\nif (b) { }\nelsewhere()")
                        .inputs())
                .containsExactly("if (a) { }\n// why\nelse { }", "try { }\ncatch (e) { }", "if (b) { }", "elsewhere()");
    }

    @Test
    void bracesInStringsAndCommentsDoNotCount() {
        assertThat(split("print(\"{\\\"{\", '{') // {\n/* {\n*/ 2").inputs()).hasSize(2);
    }

    @Test
    void aMistakeDoesNotCutABlockShortOrSwallowWhatFollows() {
        assertThat(split("fn f() {\n1 + ;\nlaunch();\n}\nprint(1;\n2").inputs())
                .containsExactly("fn f() {\n1 + ;\nlaunch();\n}", "print(1;", "2");
    }

    @Test
    void docCommentsStayWithTheirDeclaration() {
        assertThat(split("// no\n/// Yes.\nfn f() { }").inputs()).containsExactly("/// Yes.\nfn f() { }");
    }

    @Test
    void theLastInputMayBeUnfinished() {
        assertThat(split("1\nvar xs = [1,").unfinished()).isTrue();
        assertThat(split(":time for (i in 0..3) {").unfinished()).isTrue();
        assertThat(split("/* open").unfinished()).isTrue();
        assertThat(split("1\n\n").unfinished()).isFalse();
    }

    @Test
    void aFileHasEverySemicolonAndNoCommand() {
        assertThat(split("#define N 2\nf(); // call\nfn f() { }").isFile()).isTrue();
        assertThat(split("f();\nf()").isFile()).isFalse();
        assertThat(split("f();\n:time f();").isFile()).isFalse();
    }

    @Test
    void noLineIsReadAheadUnlessAnElseCouldFollow() {
        Deque<String> lines = new ArrayDeque<>(List.of("print(1);", "fn f() { }", "later"));
        Inputs inputs = new Inputs(lines::poll, InputsTest::isComplete);
        assertThat(inputs.next()).isEqualTo("print(1);");
        assertThat(inputs.next()).isEqualTo("fn f() { }");
        assertThat(lines).containsExactly("later");
    }

    @Test
    void aLongBlockIsNotParsedAgainAtEachLine() {
        AtomicInteger parses = new AtomicInteger();
        Inputs.split("fn f() {\n" + "if (a) { g(); }\n".repeat(1000) + "}", text -> parses.incrementAndGet() > 0);
        assertThat(parses.get()).isLessThan(3);
    }

    /** Each is a first line, a line that is repeated, and a last line. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "var a = [|0,|0]",
                "print(|f(1), // why|2)",
                "var a = [|[(x) => { return x; }],|[]]",
                "var a = 1 +|2 *|3",
                "var a = 1 +|// note|3",
                "var a =|b ? 1 :|3",
                "a.|b().|c()",
                "if (a) f();|else if (b) g();|else h();",
                "if (a) { }|// or\nelse if (b)\n{\ng();\n}|else\n{ }",
                "if (a) { }|else\nif (b) { }|else { }",
                "if (a) {|} else if (b) {|}",
                "/* a|b|*/ 1",
                "/// a|/// b|fn f() { }",
                "class C {|fn f(self) { }|}"
            })
    void aLongInputIsParsedOnlyAFewTimesOver(String shape) {
        String[] lines = shape.split("\\|", -1);
        String text = lines[0] + "\n" + (lines[1] + "\n").repeat(900) + lines[2];
        AtomicLong parsed = new AtomicLong();
        Inputs.Split split = Inputs.split(text + "\nnext()", piece -> {
            parsed.addAndGet(piece.length());
            return isComplete(piece);
        });
        assertThat(split.inputs()).containsExactly(text, "next()");
        assertThat(parsed.get()).isLessThan(40L * text.length());
    }

    @Test
    void aLongInputThatLacksABracketEndsAtItsSemicolon() {
        assertThat(split("var a = [\n" + "0,\n".repeat(700) + "0;\nnext()").inputs())
                .endsWith("next()");
    }

    @Test
    void anElseMayFollowAComment() {
        assertThat(split("if (a) { }\n/* not\nthis */ else { }\n1").inputs()).hasSize(2);
    }

    @Test
    void onlyWhatTheLexerPassesOverIsBlank() {
        assertThat(split("\0\n\u2003\n\f \t\n\uFEFF:vars").inputs()).containsExactly("\0", "\u2003", ":vars");
    }

    private static Inputs.Split split(String text) {
        return Inputs.split(text, InputsTest::isComplete);
    }

    private static boolean isComplete(String text) {
        return Parser.isComplete(text, new Grammar());
    }
}
