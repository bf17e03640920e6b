package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import weft.runtime.Machine;

/** Races, seeds, exploration and traces, as options and as commands. */
class DebuggingTest {
    private static final Path BUGS = Project.ROOT.resolve("scripts/examples/bugs");

    private static final String MIXED = """
            @thread_local i64 visits = 0;
            var log = new Chan<str>(64);
            var total = 0;
            fn work(str name) {
                for (i in 0..3) { total += 1; log.send(f"{name}{i}"); }
                sleep(1s);
            }
            fn visit(str name) { visits += 1; work(name); log.send(f"visits {visits}"); }
            var thread = Thread.spawn(visit, "t").unwrap();
            var other = Thread.spawn(visit, "u").unwrap();
            scope { spawn work("a"); spawn work("b"); within (1ms) { loop { } } else { log.send("late"); } }
            print(thread.join(), other.join(), now() / 1s);
            var full = new Chan<i64>(2);
            for (i in 0..8) select { full.send(i) => out("s"); v = full.receive() => out("r"); }
            log.close();
            for (entry in log) print(entry);
            print(total);
            """;

    private static Transcript weft(String... arguments) {
        Transcript run = Weft.piped(BUGS, "", arguments);
        run.assertNoFaultOfOurs();
        return run;
    }

    @TestFactory
    Stream<DynamicTest> eachBugIsFoundAndItsTwinPasses() {
        List<Path> bugs = Project.files("scripts/examples/bugs").stream()
                .filter(file -> !file.toString().endsWith("_fixed.lx"))
                .toList();
        assertThat(bugs).hasSize(10);
        return bugs.stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> {
                    Expectations expected = new Expectations(Files.readString(file));
                    String name = file.getFileName().toString();
                    Transcript found = weft(Stream.concat(expected.words("options").stream(), Stream.of(name))
                            .toArray(String[]::new));
                    expected.check(new Transcript(found.status(), "", found.stderr()));
                    Matcher replay = Pattern.compile("(panic: .*)(?s:.*)replay with --seed (\\d+)")
                            .matcher(found.stderr());
                    if (expected.words("options").contains("--explore")) {
                        assertThat(replay.find()).isTrue();
                        assertThat(weft("--seed", replay.group(2), name).stderr())
                                .startsWith(replay.group(1));
                    }
                    String twin = name.replace(".lx", "_fixed.lx");
                    assertThat(weft("--explore", "200", twin))
                            .isEqualTo(new Transcript(0, "", "no failure in 200 schedules\n"));
                    assertThat(weft("--race", twin).stderr()).isEmpty();
                }));
    }

    /** A program that has a race on purpose says so in a comment. */
    @TestFactory
    Stream<DynamicTest> raceFreeProgramsHaveNoRace() {
        return Stream.of("concurrency", "first", "teaching")
                .flatMap(folder -> Project.files("tests/programs/" + folder).stream())
                .filter(file -> file.toString().endsWith(".lx")
                        && !file.getFileName().toString().startsWith("error_"))
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> {
                    String text = Files.readString(file);
                    Expectations expected = new Expectations(text);
                    if (!expected.has("process") && !expected.has("only")) {
                        List<String> arguments = new ArrayList<>(expected.words("options"));
                        arguments.addAll(List.of("--race", file.toString()));
                        assertThat(weft(arguments.toArray(String[]::new))
                                        .stderr()
                                        .contains("data race"))
                                .as(file.toString())
                                .isEqualTo(text.contains("// races:"));
                    }
                }));
    }

    @Test
    void aRaceNamesBothLinesAndWhereEachTaskBegan() {
        assertThat(weft("--race", "-e", """
                var items = new List<i64>();
                fn add() {
                    items.push(1);
                }
                scope {
                    spawn add();
                    sleep(20ms);
                    print(items.len());
                }
                """)).isEqualTo(new Transcript(66, "1\n", """
                data race on items
                  task 2 writes at <code>:3: items.push(1);
                    it was started at <code>:6: spawn add();
                  the main code reads at <code>:8: print(items.len());
                """));
    }

    @Test
    void racesAreFoundInEveryKindOfPlace() {
        Map.of(
                        "an element of a", "var a = new u8[8]; parallel_for(0, 2, (i) => a[0] = i);",
                        "sum", "fn main() { var sum = 0; parallel_for(0, 2, (i) => sum += i); }",
                        "n", "var g = 0; fn bump(ref i64 n) { n += 1; } parallel_for(0, 2, (i) => bump(ref g));",
                        "text", "var text = \"\"; parallel_for(0, 2, (i) => text += \"x\");",
                        "C.n",
                                "class C { i64 n; } fn f(C c) { c.n = 1; } var c = new C(); intent x = f(c); c.n = 2; await x;",
                        "v",
                                "var v = 0; var a = new Atomic(0); spawn { v = 1; a.store(1, Relaxed); } while (a.load(Relaxed) == 0) yield_now(); print(v);")
                .forEach(
                        (subject, code) -> assertThat(weft("--race", "-e", code).stderr())
                                .startsWith("data race on " + subject + "\n")
                                .containsOnlyOnce("data race"));
    }

    @Test
    void whatIsOrderedOrApartIsNoRace() {
        for (String code : List.of(
                "var a = new u8[64]; parallel_for(0, 64, (i) => a[i] = i); print(a[9]);",
                "var a = new i64[64].to_list(); parallel_for(0, 64, (i) => a[i] = i); print(a[9]);",
                "var v = 0; var c = new Chan<i64>(); spawn { v = 1; c.receive(); } c.send(0); print(v);",
                "var v = 0; var c = new Chan<i64>(); spawn { v = 1; c.receive(); } sleep(2ms); c.send(0); print(v);",
                "var v = 0; var c = new Chan<i64>(1); parallel_for(0, 9, (i) => { c.send(0); v += 1; yield_now(); c.receive(); });",
                "var v = 0; var c = new Chan<i64>(); spawn { v = 1; c.close(); } sleep(2ms); select { closed (c) => print(v); }",
                "var v = 0; var s = new Semaphore(1); parallel_for(0, 500, (i) => { s.acquire(); v += 1; s.release(); });",
                "class D { i64 n; fn dispose(self) { print(self.n); } } fn f(D d) { d.n = 1; } fn main() { var d = new D(); spawn f(d); sleep(2ms); }",
                "class B { i64 n; } fn f(B b) { b.n = 1; } for (i in 0..5000) { spawn f(new B()); yield_now(); }")) {
            assertThat(weft("--race", "-e", code).stderr()).as(code).isEmpty();
        }
    }

    @Test
    void aSeedGivesOneRunAndSeedsDiffer() {
        Set<String> outputs = new HashSet<>();
        for (String seed : List.of("1", "2", "3", "4")) {
            Transcript run = weft("--seed", seed, "-e", MIXED);
            assertThat(run.stdout())
                    .startsWith("true true 1\n")
                    .contains("late\n", "visits 1\n")
                    .doesNotContain("visits 2");
            assertThat(weft("--seed", seed, "-e", MIXED)).isEqualTo(run);
            outputs.add(run.stdout());
        }
        assertThat(outputs).hasSize(4);
    }

    @Test
    void aSeedGivesTheSameRunInTheSimulator() {
        assumeTrue(Machine.nativeAvailable());
        assertThat(weft("--simulate", "--seed", "6", "-e", MIXED)).isEqualTo(weft("--seed", "6", "-e", MIXED));
    }

    @Test
    void aSeedIsDrawnOnlyOnceTheWorkerHasStarted() {
        Transcript first = weft("--simulate", "--seed", "6", "-e", MIXED);
        for (int i = 0; i < 20; i++) {
            assertThat(weft("--simulate", "--seed", "6", "-e", MIXED)).isEqualTo(first);
        }
    }

    @Test
    void eachScheduleStartsAfresh() {
        Transcript run = weft("--explore", "300", "-e", """
                class Kept { fn dispose(self) { panic("disposed"); } }
                fn early() -> i64 { return runs; }
                assert(early() == 1 && live() == 0 && now() < 1ms, "state was kept");
                var runs = 1;
                var kept = new Kept();
                var jobs = new Chan<i64>();
                spawn { for (job in jobs) runs += job; }
                jobs.send(1);
                sleep(5s);
                """);
        assertThat(run).isEqualTo(new Transcript(0, "", "no failure in 300 schedules\n"));
    }

    @Test
    void aProgramThatNeverEndsIsBoundedAndSaidToBe() {
        assumeTrue(Machine.nativeAvailable());
        Transcript run = weft("--explore", "1000", "-e", "var go = false;\nfn spin() {\n while (!go) { }\n}\nspin();");
        assertThat(run.status()).isZero();
        assertThat(run.stderr()).contains("5 of them did not end within", "while (!go) { }", "see one with --seed 1");
    }

    @Test
    void aTraceIsJsonWhateverTheNames(@TempDir Path folder) throws IOException {
        String name = "odd \"\\\t.lx";
        Files.writeString(
                folder.resolve(name),
                "fn pong(Chan<i64> c) { for (n in c) { } } var c = new Chan<i64>(); spawn pong(c); sleep(2ms); c.send(1); c.close();");
        assertThat(Weft.piped(folder, "", "--trace", "t.json", name)).isEqualTo(new Transcript(0, "", ""));

        String string = "\"(?:[ !#-\\[\\]-~]|\\\\u[0-9a-f]{4})*\"";
        String plain = string + ":(?:" + string + "|\\d+(?:\\.\\d+)?)";
        String member = "(?:" + plain + "|" + string + ":\\{" + plain + "(?:," + plain + ")*\\})";
        List<String> lines = Files.readAllLines(folder.resolve("t.json"), UTF_8);
        List<String> events = lines.subList(1, lines.size() - 1);
        assertThat(lines.getFirst() + lines.getLast()).isEqualTo("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[]}");
        for (int i = 0; i < events.size(); i++) {
            assertThat(events.get(i))
                    .matches("\\{" + member + "(?:," + member + ")*\\}" + (i + 1 < events.size() ? "," : ""));
        }
        assertThat(events)
                .anyMatch(event -> event.contains("\"name\":\"pong\"")
                        && event.contains("waits for a receive at odd \\u0022\\u005c\\u0009.lx:1"));
        assertThat(events)
                .anyMatch(event -> event.startsWith("{\"ph\":\"s\""))
                .anyMatch(event -> event.startsWith("{\"ph\":\"f\""));
    }

    @Test
    void everyArrowOfATraceStartsAndEndsInASlice(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("mixed.lx"), MIXED.replace("1s", "1ms") + "spawn { loop { } } exit(0);");
        Pattern fields = Pattern.compile("\"ph\":\"([Xsf])\".*\"tid\":(\\d+),\"ts\":([\\d.]+)(?:,\"dur\":([\\d.]+))?");
        record Event(String phase, String track, BigDecimal start, BigDecimal end) {}
        for (String option : List.of("--workers=2", "--seed=2")) {
            Weft.piped(folder, "", option, "--trace", "t.json", "mixed.lx").assertNoFaultOfOurs();
            List<Event> events = fields.matcher(Files.readString(folder.resolve("t.json"), UTF_8))
                    .results()
                    .map(match -> {
                        BigDecimal start = new BigDecimal(match.group(3));
                        BigDecimal length = match.group(4) == null ? BigDecimal.ZERO : new BigDecimal(match.group(4));
                        return new Event(match.group(1), match.group(2), start, start.add(length));
                    })
                    .toList();
            assertThat(events)
                    .filteredOn(event -> !event.phase().equals("X"))
                    .isNotEmpty()
                    .allMatch(arrow -> events.stream()
                            .anyMatch(slice -> slice.phase().equals("X")
                                    && slice.track().equals(arrow.track())
                                    && slice.start().compareTo(arrow.start()) <= 0
                                    && slice.end().compareTo(arrow.start()) >= 0));
        }
    }

    @Test
    void aTimelineShowsAnIdleWorkerAsWaiting() {
        String timeline =
                Weft.piped(BUGS, ":trace for (i in 0..60) sleep(5ms);\n").stdout();
        String lane = timeline.lines()
                .filter(line -> line.startsWith("worker"))
                .findFirst()
                .orElseThrow();
        assertThat(lane).contains("·");
    }

    @Test
    void commandsUseTheSessionsDefinitionsAndLeaveItAsItWas() {
        Transcript run = Weft.piped(BUGS, """
                var count = 0
                var jobs = new Chan<i64>()
                spawn { for (n in jobs) print("job", n); }
                print("once")
                fn bump() { count += 1; }
                fn both() { scope { spawn bump(); spawn bump(); } }
                count = 40;
                :race both()
                :explore both(); assert(count == 2, "lost one")
                :explore --seed 3 sleep(3600s); print("hours:", now() / 3600s)
                :trace both(); sleep(2ms)
                count
                jobs.send(7);
                """);
        run.assertNoFaultOfOurs();
        assertThat(run.stderr()).contains("data race on count", "lost one", "replay with --seed");
        assertThat(run.stdout())
                .containsOnlyOnce("once")
                .contains("hours: 1\n", "task 2 (bump)", "main waits for a timer")
                .endsWith("40\njob 7\n");
    }
}
