package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sizes that docs/limits.md states: each limit just under and just over, and large programs that have none. */
class SizeLimitsTest {
    @Test
    void aSourceFile(@TempDir Path folder) throws IOException {
        String code = "print(1);";
        Files.writeString(folder.resolve("under.lx"), code + " ".repeat((16 << 20) - code.length()));
        Files.writeString(folder.resolve("over.lx"), code + " ".repeat((16 << 20) - code.length() + 1));

        assertThat(run(folder, "under.lx").stdout()).isEqualTo("1\n");
        assertThat(run(folder, "over.lx").stderr()).contains("larger than 16 megabytes");
    }

    @Test
    void nesting() {
        IntFunction<String> blocks = n -> "{".repeat(n) + "print(1);" + "}".repeat(n);
        IntFunction<String> operands = n -> "print(" + "(".repeat(n) + "1" + ")".repeat(n) + ");";

        assertLimit(blocks, 995, 1001, "nested too deeply");
        assertLimit(operands, 995, 1001, "nested too deeply");
    }

    @Test
    void interpolation() {
        assertLimit(n -> "print(" + "f\"{".repeat(n) + "1" + "}\"".repeat(n) + ");", 256, 257, "nested too deeply");
    }

    @Test
    void expansion() {
        String rule = "#rule stmt: twice stmt $s => { $s $s }\n";

        assertLimit(n -> rule + "fn unused() { " + "twice ".repeat(n) + "{} }\nprint(1);", 16, 19, "too large");
    }

    @Test
    void aChainOfGenericInstances() {
        IntFunction<String> chain = n -> lines(n, i -> "fn g" + i + "<T>(T x) -> T { return g" + (i + 1) + "(x); }")
                + "fn g" + n + "<T>(T x) -> T { return x; }\nprint(g0(1));";

        assertLimit(chain, 195, 205, "error: ");
    }

    @Test
    void aFunctionOfFiftyThousandStatements() {
        assertPrints(
                "fn f(i64 x) -> i64 {" + lines(50_000, i -> "x = x * 3 + " + i + ";")
                        + "return x; }\nprint(f(args().len()));",
                IntStream.range(0, 50_000).asLongStream().reduce(0, (x, i) -> x * 3 + i));
    }

    @Test
    void aLocalObjectThatPassesThroughAWebOfMethods() {
        IntFunction<String> method = i -> "fn m" + i + "(self, P other, i64 depth) -> P { if (depth == 0) return other;"
                + "var made = new P(); made.kids.push(self.m" + (7 * i + 1) % 100 + "(other, depth - 1));"
                + "self.kids = made.kids.filter((kid) => kid.n >= other.n);"
                + "return other.m" + (i + 1) % 100 + "(made, depth - 1); }";

        assertPrints(
                "local class P { i64 n = 5; List<P> kids = new List<P>();" + lines(100, method) + "}\n"
                        + "class Whole { P part = new P(); }\n"
                        + "print(new Mutex(new Whole()).with((whole) => whole.part.m0(new P(), 3).n));",
                5);
    }

    @Test
    void aThousandIntents() {
        assertPrints(
                "fn twice(i64 x) -> i64 { return 2 * x; }\nfn f() -> i64 { var sum = 0;"
                        + lines(1_000, i -> "intent a" + i + " = twice(" + i + ");")
                        + lines(1_000, i -> "await r" + i + " = a" + i + "; sum += r" + i + ";")
                        + "return sum; }\nprint(f());",
                999_000);
    }

    @Test
    void manyVariablesThatCleanUpsRead() {
        assertPrints(
                "var sum = 0; fn step(i64 i) { if (i == 150) panic(\"stop\"); }\nfn f() {"
                        + lines(
                                200,
                                i -> "var n" + i + " = 1; var s" + i + " = \"\"; defer sum += n" + i + " + s" + i
                                        + ".len();")
                        + lines(200, i -> "step(" + i + "); n" + i + " = 2; s" + i + " = f\"{sum}\";")
                        + "}\ntry { f(); } catch (e) { print(sum); }",
                150 * 3 + 50);
    }

    @Test
    void twoThousandLiveVariables() {
        assertPrints(
                "fn f() -> i64 {" + lines(2_000, i -> "i64 v" + i + " = args().len() + " + i + ";") + "return 0"
                        + lines(2_000, i -> " + v" + i) + "; }\nprint(f());",
                1_999_000);
    }

    @Test
    void twoThousandObjectsThatMayEachBeReplaced() {
        assertPrints(
                "class B { i64 v; fn init(self, i64 v) { self.v = v; } }\nfn f(i64 k) -> i64 {"
                        + lines(2_000, i -> "var a" + i + " = new B(1);")
                        + lines(2_000, i -> "if (k > " + i + ") a" + i + " = new B(2);")
                        + "return live()" + lines(2_000, i -> " + a" + i + ".v")
                        + "; }\nprint(f(args().len() + 1500) + live());",
                5_500);
    }

    @Test
    void tenThousandFunctions() {
        assertPrints(
                lines(10_000, i -> "fn g" + i + "(i64 x) -> i64 { return x < 0 ? 0 : g" + (i + 1) + "(x + 1); }")
                        + "fn g10000(i64 x) -> i64 { return x; }\nprint(g0(args().len()));",
                10_000);
    }

    @Test
    void aSumOfTenThousandTerms() {
        assertPrints("var x = args().len() + 1;\nprint(0" + " + x".repeat(10_000) + ");", 10_000);
    }

    @Test
    void aChainOfThousandsOfCallsWhoseResultsAllStayAlive() {
        assertPrints(
                "class A { i64 n; fn next(self) -> A { self.n += 1; return self; } }\nprint(new A()"
                        + ".next()".repeat(10_000) + ".n);",
                10_000);
    }

    @Test
    void aMatchOfThousandsOfArms() {
        assertPrints(
                "fn f(i64 x) -> i64 { match (x) {" + lines(3_000, i -> i + " => return x * " + i + ";")
                        + "_ => return 0; } }\nprint(f(args().len() + 2000));",
                4_000_000);
    }

    @Test
    void fiveThousandRedefinitionsUnderARunningCaller() {
        String session = """
                fn level() -> i64 { return 0; }
                fn watch() -> bool {
                    i64 last = 0;
                    while (last < 5000) {
                        i64 seen = level();
                        if (seen < last) return false;
                        last = seen;
                        sleep(1ms);
                    }
                    return true;
                }
                intent rising = watch()
                """ + lines(5_000, i -> "fn level() -> i64 { return " + (i + 1) + "; }")
                + "await always = rising\nalways\n";

        assertThat(Weft.piped(Project.ROOT, session)).isEqualTo(new Transcript(0, "true\n", ""));
    }

    @Test
    void aLimitOnTheSizeOfFilesIsNoneOnCode() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 2000; exec \"$@\"", "sh"));
        command.addAll(Weft.command(List.of("-e", "print(1);")));

        assertThat(Transcript.of(new ProcessBuilder(command), new byte[0], Weft.PATIENCE)
                        .stdout())
                .isEqualTo("1\n");
    }

    private static void assertLimit(IntFunction<String> program, int under, int over, String message) {
        assertPrints(program.apply(under), 1);
        Transcript refused = run(Project.ROOT, "-e", program.apply(over));
        assertThat(refused.stderr()).contains(message);
        assertThat(refused.status()).isEqualTo(1);
    }

    private static void assertPrints(String program, long value) {
        assertThat(run(Project.ROOT, "-e", program)).isEqualTo(new Transcript(0, value + "\n", ""));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Transcript run(Path folder, String... arguments) {
        return Weft.inProcess(folder, List.of(arguments), new byte[0], Weft.PATIENCE, false);
    }
}
