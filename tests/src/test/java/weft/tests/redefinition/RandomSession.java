package weft.tests.redefinition;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * A session that changes definitions under methods, closures, function values and a running task, and calls them all
 * after each change. The script has a namespace for each of those moments, with the newest definitions and the same calls.
 */
public record RandomSession(String inputs, String script) {
    private static final int ROUNDS = 8;

    private static final String PRELUDE = """
            fn size<const N: i64>() -> i64 { return N; }
            fn no_value() -> u8 { panic("no value"); }
            """;

    /** Entered once. Each {@code SUM} is a random sum. */
    private static final String USERS = """
            class Meter {
                i64 cells[K2];
                i64 start = ((i64 x) => SUM)(1);
                fn read(self, i64 x, i64 y = K1) -> i64 { return y + SUM; }
                fn relay(self) -> i64 { return self.read(1) + self.chosen(2); }
                virtual fn chosen(self, i64 x) -> i64 { return SUM; }
            }
            class Box<T> { fn scaled<U>(self, U x) -> i64 { return SUM; } }
            fn make(i64 x) -> fn() -> i64 { return () => SUM; }
            var meter = new Meter();
            var box = new Box<str>();
            var made = make(3);
            var closure = (i64 x) => SUM;
            fn(i64) -> i64 value = plain;
            fn(i64) -> i64 library_value = abs;
            @thread_local i64 per_thread = K1 + K2;
            fn show_per_thread(i64 x) { print(per_thread); }
            fn make_nested() -> fn() -> fn() -> i64 { return () => () => f0(1) + K1; }
            var maker = make_nested();
            var inner = (() => () => K0 + f1(2))();
            fn later_value() -> fn(i64) -> i64 { return plain; }
            var asks = new Chan<i64>();
            var answers = new Chan<i64[]>();
            fn serve() { for (x in asks) answers.send([f0(x), f1(x), n.g(x), f2(x), f3(x), plain(x), meter.relay()]); }
            spawn serve();
            """;

    private static final String CALLS = "print(K2, n.L, f0(1), f1(2), g(3), f2(4), f3(5), new Meter().cells.len(), "
            + "new Meter().start, meter.read(6), meter.relay(), box.scaled(7), made(), closure(8), value(9), "
            + "library_value(10), maker()(), inner(), later_value()(12)); "
            + "Thread.spawn(show_per_thread, 0).unwrap().join(); asks.send(11); print(answers.receive().unwrap());\n";

    public static RandomSession of(long seed) {
        Random random = new Random(seed);
        Definitions definitions = new Definitions(random);
        Map<String, String> newest = new HashMap<>();
        StringBuilder inputs = new StringBuilder(PRELUDE + "namespace n { }\nusing n;\n");
        List<String> first = new ArrayList<>(Definitions.NAMES);
        first.removeAll(Definitions.UNDEFINED_AT_FIRST);
        // Functions may come before those that they call.
        Collections.shuffle(first.subList(first.indexOf("labs"), first.size()), random);
        for (String name : first) {
            newest.put(name, definitions.of(name, true));
            inputs.append(newest.get(name)).append('\n');
        }
        String users =
                Pattern.compile("SUM").matcher(USERS).replaceAll(_ -> definitions.sum(Definitions.NAMES.size(), "x"));
        inputs.append(users);
        StringBuilder script = new StringBuilder(PRELUDE);
        for (int round = 0; round < ROUNDS; round++) {
            inputs.append(CALLS);
            script.append("namespace round" + round + " {\nnamespace n { }\nusing n;\n");
            Definitions.NAMES.stream()
                    .filter(newest::containsKey)
                    .forEach(name -> script.append(newest.get(name) + "\n"));
            script.append(users + CALLS + "asks.close();\n}\n");
            inputs.append(changes(random, definitions, newest));
        }
        return new RandomSession(inputs.toString(), script.toString());
    }

    /** A few definitions, in one input or in several, and perhaps an input that fails and so must change nothing. */
    private static String changes(Random random, Definitions definitions, Map<String, String> newest) {
        List<String> names = new ArrayList<>(Definitions.NAMES);
        Collections.shuffle(names, random);
        StringBuilder text = new StringBuilder();
        for (String name : names.subList(0, random.nextInt(1, 4))) {
            newest.put(name, definitions.of(name, false));
            text.append(newest.get(name))
                    .append(random.nextBoolean() || newest.get(name).startsWith("#") ? "\n" : " ");
        }
        String failing =
                switch (random.nextInt(5)) {
                    case 0 -> "var V = no_value();";
                    case 1 -> "const K0 = 31; " + definitions.of("f" + random.nextInt(4), false) + " unknown;";
                    default -> "";
                };
        return text.toString().replace(" #define", "\n#define") + "\n" + failing + "\n";
    }
}
