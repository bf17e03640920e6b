package weft.repl.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import weft.jit.syntax.Grammar;
import weft.jit.syntax.Parser;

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

    private static Inputs.Split split(String text) {
        return Inputs.split(text, InputsTest::isComplete);
    }

    private static boolean isComplete(String text) {
        return Parser.isComplete(text, new Grammar());
    }
}
