package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The colon commands, through piped input. */
class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void asmShowsSourceLabelsNamesAndColdPaths() {
        String listing = shown("""
                var total = 0
                fn note(i64 n) { total += n; }
                fn walk(i64[] xs, i64 n) {
                    for (i in 0..n) note(xs[i]);
                }
                :asm walk
                """);
        assertThat(listing)
                .startsWith("walk:\n")
                .contains(
                        "0000  d503201f  nop\n",
                        "; <input3>:2  for (i in 0..n) note(xs[i]);\n",
                        "bl note\n",
                        ".L1:\n",
                        "; cold: bounds\n");
        assertThat(listing.lines())
                .allMatch(line -> line.matches("|walk:|;.*|\\.L\\d+:|[0-9a-f]{4}  [0-9a-f]{8}  [a-z].*"));
        assertThat(listing).as("the words are linked").doesNotContain("94000000");
    }

    @Test
    void asmTakesTheLastInputAMethodAnInstanceALibraryFunctionOrCode() {
        assertThat(shown("fn one() -> i64 { return 1; }\n:asm"))
                .startsWith("one:\n")
                .endsWith("ret\n")
                .doesNotContain("\n\n");
        assertThat(shown("var total = 5\ntotal *= 3;\n:asm")).contains("total *= 3;", ":lo12:total");
        assertThat(shown("class C { i64 n; fn get(self) -> i64 { return self.n; } }\n:asm C.get"))
                .startsWith("C.get:\n");
        assertThat(shown("fn id<T>(T v) -> T { return v; }\nid(1); id(2.5);\n:asm id"))
                .contains("id<i64>:", "id<f64>:");
        assertThat(shown("fn adder(i64 k) -> fn(i64) -> i64 { return (x) => x + k; }\n:asm adder"))
                .contains("adder:", "adder.closure1:");
        assertThat(shown("fn name() -> str { return \"é_ \\n\"; }\n:asm name")).contains(":lo12:\"é_ \\n\"");
        assertThat(shown(":asm str.find")).startsWith("str.find:\n");
        assertThat(shown("fn size(List<i64> xs) -> i64 { return xs.len(); }\n:asm size"))
                .contains("inlined from List<i64>.len");
        assertThat(shown("var n = 1\n:asm n = 77\nn")).contains("#77").endsWith("\n1\n");
    }

    @Test
    void irTypeVarsAndListDescribeDefinitions() {
        String defined =
                "var n = 1\nvar names = [\"a\"]\nfn twice(i64 x) -> i64 { return 1; }\nfn twice(i64 x) -> i64 { return x + x; }\n";
        assertThat(shown(defined + ":type twice(n) * 0.5\n:type names")).isEqualTo("f64\nstr[]\n");
        assertThat(shown(defined + ":vars")).isEqualTo("i64 n\nstr[] names\n");
        assertThat(shown(defined + ":list")).isEqualTo("fn twice(i64 x) -> i64 { return x + x; }\n");
        assertThat(shown(defined + ":ir twice")).contains("twice", "return");
    }

    @Test
    void varsListsWhatModulesDeclared() {
        String defined = "fn one() -> i64 { return 1; }\nintent x = one();\n@thread_local i64 t = 1;\n";
        assertThat(shown(defined + ":vars")).isEqualTo("intent x -> i64\n@thread_local i64 t\n");
    }

    @Test
    void timeRunsOnceAndBenchManyTimes() {
        assertThat(shown("var n = 0\n:time n += 1\nn"))
                .matches("wall .*s, CPU .*s, compile .*s, 0 allocations, heap \\+0 bytes, 0 tasks started.*\n1\n");
        assertThat(shown("fn f() { }\n:time var big = new u8[1000000]; scope { spawn f(); spawn f(); }"))
                .containsPattern("heap \\+1,0\\d\\d,\\d+ bytes, 2 tasks started");
        assertThat(shown("var row = [0]\n:time for (i in 0..1000) row = new i64[i];"))
                .contains(" 1000 allocations, ");
        assertThat(shown("var n = 0\n:bench n += 1; sleep(2ms)\nn > 10"))
                .matches("median .* ms, from .* in \\d+ samples of .*\ntrue\n");
    }

    @Test
    void timeLeavesOutItsEchoAndTheValueThatItReplaces() {
        assertThat(shown("var xs = [1, 2]\nnew u8[1000000]\n:time xs\n:time \"a\".repeat(40)"))
                .containsPattern("\\[1, 2]\nwall .*, 0 allocations, heap \\+0 bytes")
                .containsPattern("a\"\nwall .*, 1 allocation, heap \\+\\d\\d bytes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x * x",
                "cube(x);",
                "cube(1.5)",
                "square.area()",
                "new Square(1.5).area()",
                "var kept = cube(1.5)",
                "var power = x; for (i in 0..3) power *= x;"
            })
    void benchKeepsWorkWhoseResultIsNotUsed(String code) {
        String definitions = """
                fn cube<T>(T x) -> T { return x * x * x; }
                class Square { f64 side; fn init(self, f64 side) { self.side = side; } fn area(self) -> f64 { return self.side * self.side; } }
                var x = 1.5; var square = new Square(x);
                """;
        // The innermost loop of the listing holds a multiplication, or the call that makes it.
        assertThat(shown(definitions + ":bench " + code + "\n:asm"))
                .containsPattern("(?s)(\\.L\\d+):(?:(?!\\.L\\d+:).)* (?:fmul |bl cube).* \\1\n");
    }

    @Test
    void tasksAreListedGroupedAndKilled() {
        String waiting = "var jobs = new Chan<i64>()\nfn serve() {\n    jobs.receive();\n}\n";
        assertThat(shown(waiting + "spawn serve()\nsleep(200ms)\n:tasks"))
                .containsPattern("(?m)^\\d+ +serve +waiting +a receive.* <input2>:2$");
        assertThat(shown(waiting + "for (i in 0..1000) spawn serve();\nsleep(500ms)\n:tasks"))
                .contains("more")
                .hasSizeLessThan(1000);
        assertThat(
                        Weft.piped(
                                folder,
                                waiting
                                        + "spawn serve()\nspawn { sleep(100s); }\nsleep(200ms)\n:kill serve\nsleep(200ms)\n:kill all\nquiesce()\n:tasks"))
                .isEqualTo(new Transcript(0, "no tasks\n", "cancelled 1 task\ncancelled 1 task\n"));
        assertThat(shown(":workers 3\nworkers()\n:tasks")).isEqualTo("3 workers\n3\nno tasks\n");
    }

    @Test
    void saveWritesAScriptThatRebuildsTheSession() throws IOException {
        shown("""
                var n = 1
                fn f() -> i64 { return 1; }
                var n = 2
                n
                fn f() -> i64 { return n * 10; }
                var g = (i64 x) => { return x; }
                print(f() + g(1))
                :save kept.lx
                """);
        assertThat(Weft.piped(folder, "", "kept.lx")).isEqualTo(new Transcript(0, "21\n", ""));
        assertThat(shown(":load kept.lx\nn\n:reset\n:vars")).isEqualTo("21\n2\n");
        String before = Files.readString(folder.resolve("kept.lx"));
        assertThat(Weft.piped(folder, ":save kept.lx").stderr()).contains("exists");
        assertThat(folder.resolve("kept.lx")).hasContent(before);
    }

    @Test
    void saveKeepsEarlierMeaningsThatStatementsUsed() {
        assertRebuilt("""
                6 * 7
                _ + 1
                print("nothing to keep")
                var a = _
                f"{_}!"
                var b = _
                match (Some(a)) { Some(_) => a += _.len(); _ => a = 0; }
                """, "print(a, b);", "46 43!");
        assertRebuilt("""
                var x = 1
                var x_1 = 5
                fn show() -> str { return f"<{x}>"; }
                fn twice() -> i64 { return x * 2; }
                var before = show()
                var x = f"{x}{x}"
                var x = x + "!"
                """, "print(before, show(), twice(), x, x_1);", "<1> <11!> 2 11! 5");
        assertRebuilt("""
                class P { i64 p = 1; }
                fn make() -> P { return new P(); }
                var p = make()
                var old = p
                class P { str name = "new"; }
                var p = make()
                """, "print(old.p, p.name, make().name);", "1 new new");
        assertRebuilt("""
                :time var n = 20
                :time fn more() { n += 1; }
                :time more()
                """, "print(n);", "21");
    }

    @Test
    void saveFollowsTuplesThatAreTakenApartAndNamesForTypes() {
        assertRebuilt("""
                var (a, b) = (1, "b")
                fn first() -> i64 { return a; }
                var (a, b) = (a + 1, b + "!")
                var early = b
                var (a, (b, _)) = (a * 10, (2.5, 0))
                6 * 7
                (a, _) = (a + _, "ignored")
                var (c, d) = (first(), b)
                var c = "now a str"
                """, "print(a, b, c, d, early, first());", "62 2.5 now a str 2.5 b! 62");
        assertRebuilt("""
                struct Spot { i64 x; }
                type Place = Spot
                Place old = Spot(1)
                struct Spot { str name; }
                type Place = (Spot, i64)
                Place now = (Spot("new"), 2)
                """, "print(old.x, now.0.name);", "1 new");
    }

    @Test
    void saveKeepsALoadedFilesPrivateNamesApart() throws IOException {
        Files.writeString(folder.resolve("steps.lx"), """
                private var count = 5;
                private class Tally { i64 n; }
                private fn step() -> i64 { return count + extra(); }
                fn extra() -> i64 { return 0; }
                fn next() -> Tally { return new Tally(step()); }
                """);
        assertRebuilt("""
                fn step() -> i64 { return -1; }
                :load steps.lx
                var count = 77
                var early = next()
                fn extra() -> i64 { return 100; }
                """, "print(early, next(), step(), count);", "Tally { n: 5 } Tally { n: 105 } -1 77");
    }

    @Test
    void saveDoesNotRenameParametersOrTheNamesOfArguments() {
        assertRebuilt("""
                var n = 1
                fn less(i64 m, i64 n) -> i64 { return m - n; }
                struct Box { i64 n; fn plus(self, i64 n) -> i64 { return self.n + n; } }
                enum Count { Exactly(i64 n) }
                var early = f"{less(n: n, m: 5)} {Box(n: n).plus(n: 2)} {Count.Exactly(n: n)}"
                var n = "later"
                """, "print(early, n, less(n: 1, m: 3));", "4 3 Exactly(n: 1) later 2");
    }

    @Test
    void saveDoesNotRenameAVariantThatIsSpeltLikeARedefinedType() {
        assertSameOutput("""
                struct Circle { i64 r; }
                enum Shape { Circle(Circle c), Dot }
                fn Dot() -> i64 { return 7; }
                fn radius(Shape s) -> i64 { return match (s) { Circle(Circle(r)) => r, Dot => Dot() }; }
                Shape round = Circle(Circle(2))
                print(Shape.Dot is Circle(_), f"{round is Circle(Circle(2))}", radius(round), radius(Dot))
                print(match (Circle(3)) { Circle(r) => r })
                struct Circle { i64 r; i64 x; }
                fn Dot() -> i64 { return 8; }
                """, "false true 2 7\n3\n");
    }

    @Test
    void saveDoesNotTakeAFieldOrAPayloadForARedefinedVariable() {
        assertSameOutput("""
                var n = 1
                enum E { A(i64 n) }
                struct S { i64 n; }
                print(E.A(n), E.A(n: n) is A(n: 1), S(n: n) is S(n: 1, ..))
                var n = "s"
                """, "A(n: 1) true true\n");
    }

    @Test
    void errorsSayThatATypeWasDeclaredAgain() {
        String session = """
                struct P { i64 x; }
                enum E { A, B }
                var (p, e) = (P(1), E.A)
                struct P { i64 x; i64 y = 0; }
                enum E { A, B, C }
                """;
        for (String use : new String[] {"p == P(1)", "p is P(1)", "e == E.A", "match (e) { E.A => {} _ => {} }"}) {
            assertThat(Weft.piped(folder, session + use).stderr()).as(use).contains("one of them was declared again");
        }
        assertThat(Weft.piped(folder, session + "p % p\np is Q(1)").stderr())
                .contains("cannot apply % to P and P", "expected a pattern for P, found Q(...)")
                .doesNotContain("one of them was declared again");
    }

    @Test
    void helpListsOperatorsAndShowsABacktraceAsAField() {
        assertThat(shown("class V { fn operator-(self) -> V { return self; } }\n:help V\n:help Failure"))
                .contains("fn operator-(self) -> V", "str backtrace");
    }

    @Test
    void saveCallsTheFunctionsOfEachStatementsTime() {
        assertRebuilt("""
                fn outer() -> i64 { return inner() * 10; }
                fn broken() { never(); }
                fn inner() -> i64 { return 1; }
                class C { fn get(self) -> i64 { return outer(); } }
                var first = outer()
                var value = outer
                fn inner() -> i64 { return 2; }
                var second = outer()
                fn inner() -> i64 { return 3; }
                """, "print(first, second, outer(), value(), new C().get());", "10 20 30 30 30");
    }

    @Test
    void saveFollowsConstantsDefaultsAndHiddenNames() {
        assertRebuilt("""
                const SIDE = 2
                const AREA = SIDE * 10
                fn area(i64 times = SIDE) -> i64 { return AREA * times; }
                fn unused<T>(T x) -> T { return x + AREA; }
                fn walk() -> i64 { return area(); }
                class Tile { fn price(self) -> i64 { return AREA + walk(); } }
                var tile = new Tile()
                var read = () => AREA
                var before = walk()
                const SIDE = 5
                """, "print(before, AREA, walk(), unused(1), tile.price(), read());", "40 50 250 51 300 50");
        assertRebuilt("""
                fn larger() -> i64 { return max(1, 2); }
                fn max(i64 a, i64 b) -> i64 { return -1; }
                const WIDTH = 1
                const DOUBLE = WIDTH * 2
                fn half() -> i64 { return WIDTH; }
                const WIDTH = "wide"
                var total = 41
                fn shown() -> str { return f"<{total}>"; }
                var total = "x".to_i64().unwrap() > 0
                """, "print(larger(), DOUBLE, half(), WIDTH, shown());", "-1 2 1 wide <41>");
    }

    @Test
    void savesAShownMatchAsAnExpression() throws Exception {
        assertRebuilt("""
                var calls = 0
                fn count(i64 n) -> i64 { calls += n; return calls; }
                match (1) { 1 => count(2), _ => count(3) }
                """, "print(calls);", "2");
    }

    @Test
    void saveGivesAClosureTheDefinitionsOfEachCallsTime() {
        assertSameOutput("""
                var text = "abc"
                var length = () => text.len()
                var text = 2
                print(length())
                var k = 1
                var show = () => print(k)
                show()
                var k = "s"
                show()
                const A = 1
                fn f() -> i64 { return 10; }
                var sum = () => A + f()
                print(sum())
                const A = 2
                print(sum())
                fn f() -> i64 { return 20; }
                print(sum())
                var sum = () => A - f()
                print(sum())
                const A = 3
                print(sum())
                """, "3\n1\ns\n11\n12\n22\n-18\n-17\n");
    }

    @Test
    void saveLeavesDeadCodeTheDefinitionsThatItHad() {
        assertSameOutput("""
                fn f(i64 n) -> i64 { return n; }
                print([1, 2].to_list().map((n) => f(n)))
                print([3].to_list().map(f))
                spawn print(f(4));
                quiesce();
                fn f(i64 n) -> i64 { return n * 10; }
                print(f(5))
                """, "[1, 2]\n[3]\n4\n50\n");
    }

    @Test
    void saveNumbersANameThatChangesItsKind() {
        assertSameOutput("""
                var k = 1
                var read = () => k
                print(max(k, 2))
                var k = (i32) 5
                print(read())
                read = null
                intent k = max(3, 4)
                await r = k
                var k = r + 1
                namespace k { fn f() -> i64 { return 6; } }
                namespace k { fn g() -> i64 { return 7; } }
                print(r, k.f(), k.g())
                var k = 1; var k = f"<{k}>";
                fn max(i64 a, i64 b) -> i64 { return -1; }
                print(k, max(1, 2))
                """, "2\n5\n4 6 7\n<1> -1\n");
    }

    @Test
    void saveNamesTheInputsThatMayDiffer() {
        String session = """
                const A = 1
                fn f() -> i64 { return 1; }
                var all = [() => A]
                class C { fn get(self) -> i64 { return A; } }
                fn make() -> fn() -> i64 { return () => A; }
                var made = make()
                var value = f
                var go = new Chan<i64>()
                spawn { for (n in go) print(f()); }
                print(all[0](), new C().get(), made(), value())
                const A = 2
                fn f() -> i64 { return 2; }
                go.close()
                :save doubtful.lx
                """;
        assertThat(Weft.piped(folder, session).stderr())
                .contains("saved doubtful.lx, which may differ")
                .endsWith(" <input3>, <input4>, <input5>, <input7>, <input9>\n");
    }

    private void assertSameOutput(String session, String expected) {
        Transcript original = Weft.piped(folder, session + ":save same.lx");
        assertThat(original.stderr()).endsWith("saved same.lx\n");
        assertThat(original.stdout()).isEqualTo(expected);
        assertThat(Weft.piped(folder, "", "same.lx")).isEqualTo(new Transcript(0, expected, ""));
    }

    /** The probe prints the same after the session as after the script that it saves. */
    private void assertRebuilt(String session, String probe, String expected) {
        String file = "saved" + session.length() + ".lx";
        Transcript original = Weft.piped(folder, session + ":save " + file + "\n" + probe);
        assertThat(original.stderr()).endsWith("saved " + file + "\n");
        assertThat(original.stdout()).endsWith(expected + "\n");
        assertThat(shown(":load " + file + "\n" + probe)).endsWith(expected + "\n");
    }

    @Test
    void aPipedSessionSharesItsInputWithReadLine() throws IOException, InterruptedException {
        String session = "var a = read_line()\nfirst line\nvar b = read_line()\n:quit\nprint(a, b)\n";
        assertThat(Transcript.of(Weft.process(folder, List.of()), session.getBytes(UTF_8), Weft.PATIENCE))
                .isEqualTo(new Transcript(0, "Some(\"first line\") Some(\":quit\")\n", ""));
    }

    @Test
    void helpCoversCommandsStatementsAndTheLibrary() {
        assertThat(shown(":help")).contains(":asm", ":quit", ":help tour");
        assertThat(shown(":help asm\n:help select\n:help library"))
                .contains("machine code", "Exactly one arm", " Chan ");
        assertThat(shown(":help Chan\n:help str")).contains("try_receive", "starts_with");
        assertThat(shown(":help str.find\n/// Mine.\nfn mine() { }\n:help mine"))
                .contains("find(", "Mine.");
    }

    @Test
    void theTourWorksAsItIsWritten() {
        List<String> typed = shown(":help tour")
                .lines()
                .filter(line -> line.startsWith("    "))
                .toList();
        assertThat(shown(String.join("\n", typed))).contains("-7\n", "196418\n", "fib:\n");
    }

    @Test
    void mistakesAreExplained() {
        Transcript run = Weft.piped(
                folder,
                ":tsaks\n:t\n:kill\n:tasks one\n:kill 999\n:workers 0\n:load absent\n:help sqrtt\n:asm\n:asm fbi\n:ir fbi\n:asm List.push\n:edit\n:quit now");
        assertThat(run.stderr())
                .contains(
                        "did you mean :tasks?",
                        ":type or :time or :tasks",
                        "usage: :kill ID",
                        "found one",
                        "no task 999",
                        "from 1 to",
                        "cannot read absent",
                        "did you mean sqrt?",
                        "nothing has been compiled",
                        "error: ",
                        "no compiled function",
                        "List.push gets its code where it is used",
                        "needs a terminal",
                        "usage: :quit");
        run.assertNoFaultOfOurs();
        assertThat(run.status()).isEqualTo(2);
    }

    private String shown(String typed) {
        Transcript run = Weft.piped(folder, typed);
        assertThat(run.status()).as(run.stderr()).isZero();
        return run.stdout();
    }
}
