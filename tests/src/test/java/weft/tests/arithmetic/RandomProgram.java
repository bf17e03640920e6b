package weft.tests.arithmetic;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Generates a program. Its loops are bounded, and it prints all its state after each call, panic or not. */
public final class RandomProgram {
    private static final int SMALL_FUNCTIONS = 2;
    private static final int LARGE_FUNCTIONS = 6;
    private static final int DEEPEST_LOOP = 2;

    private static final String PRELUDE = """
            interface Weighed { i64 weigh(self, i64 n); }
            struct Part { u8 low; i64 n; f64 real; i16 half; }
            struct Wide { Part a; Part b; Part c; }
            struct Tagged { Wide wide; i64[] items; }
            class Box : Weighed {
                Part part; Wide wide;
                i64 value; i16 small; f64 real = 1.5; i64[] items; Box next;
                fn init(self, i64 value) { self.value = value; }
                virtual i64 weigh(self, i64 n) { return self.value + n; }
            }
            class Crate : Box { override i64 weigh(self, i64 n) { self.small += 1; return n * 3; } }
            enum Shape { Dot, Line(i64), Blank, Pair(i64, u8), Boxed(Box) }
            i64 total = 0;
            i64[] table = numbers(24);
            u8[] bytes = new u8[40];
            i32[] words = new i32[37];
            f64[] reals = new f64[33];
            List<i64> list = numbers(21).to_list();
            Part[] parts = new Part[23];
            Tagged tagged = Tagged(new Wide[1][0], numbers(22));
            fn mix(Part p, Part q) -> Part { return Part(p.low + 1, p.n * 3 - q.half, q.real, q.n); }
            fn turn(Wide w, Part p) -> Wide { w.a.n += 1; return Wide(w.b, mix(w.c, p), w.a); }
            fn retag(Tagged t, Wide w) -> Tagged { t.wide.b = w.a; return t; }
            fn grow(ref Part p, i64 by) { p.n += by; total += p.low; p.half ^= by; }
            fn sum_of(Part p) -> i64 { return p.low + p.n * 7 + p.half + (i64) p.real; }
            fn numbers(i64 n) -> i64[] { var a = new i64[n]; for (i in 0..n) a[i] = i * i * 37 % 101 - 30; return a; }
            fn weight(Weighed w, i64 n) -> i64 { return w.weigh(n); }
            fn positive(i64 n) -> Option<i64> { if (n > 0) return Some(n); return None; }
            fn apply(fn(i64) -> i64 f, i64 n) -> i64 { return f(n); }
            fn bump(ref i64 n, i64 by) { n += by; total ^= n; }
            fn descend(i64 n, i64 k) -> i64 { return n < 2 ? k + n : descend(n - 1, k + 1) - descend(n - 2, k) * 3; }
            fn shape(i64 n, Box box) -> Shape {
                match (n & 7) { 0 => return Dot; 1 => return Blank; 2 => return Pair(n, n >> 3); 3 => return Boxed(box); _ => return Line(n); }
            }
            fn digest<T>(T[] values) -> i64 { var h = 0; for (v in values) h = h * 31 + (i64) v; return h; }
            fn trial(fn(i64, i64, i64[], i64[], Box, Box) -> i64 f) {
                var seeds = [3, 0, 17, -5, 4, 9223372036854775807, 1, 20, -9223372036854775807 - 1];
                for (round in 0..8) {
                    var xs = numbers(round == 7 ? 1500 : 19 + round % 3);
                    var ys = round % 3 == 1 ? xs : numbers(round == 2 ? 0 : round == 7 ? 1500 : 22);
                    var box = new Box(round);
                    Box other = round % 4 == 2 ? box : new Crate(9);
                    box.items = round == 3 ? xs : numbers(20);
                    other.items = numbers(23);
                    box.next = round == 5 ? null : new Box(5);
                    for (i in 0..reals.len()) reals[i] = i * 0.25 - 1;
                    try { print(f(seeds[round], seeds[round + 1], xs, ys, box, other)); } catch (why) { print(why); }
                    print(digest(xs), digest(ys), digest(table), digest(bytes), digest(words), digest(list.to_array()), total);
                    print(digest(box.items), box.value, box.small, box.real, other.value, other.small, reals);
                    print(box.part, other.wide, parts, tagged.wide);
                }
            }
            """;

    private final Random random;
    private final Expressions expressions;
    private int serial;

    private RandomProgram(long seed) {
        random = new Random(seed);
        expressions = new Expressions(random);
    }

    public static String of(long seed) {
        RandomProgram generator = new RandomProgram(seed);
        StringBuilder text = new StringBuilder(PRELUDE);
        for (int i = 0; i < SMALL_FUNCTIONS; i++) {
            text.append(generator.function("small" + i, i, 0));
        }
        for (int i = 0; i < LARGE_FUNCTIONS; i++) {
            text.append(generator.function("large" + i, SMALL_FUNCTIONS, 1 + i % 3));
            text.append("trial(large").append(i).append(");\n");
        }
        return text.toString();
    }

    private String function(String name, int callable, int size) {
        Scope scope = new Scope(List.of("c", "d", "narrow"), List.of("a", "b"), List.of(), callable);
        return """
                fn %s(i64 a, i64 b, i64[] xs, i64[] ys, Box box, Box other) -> i64 {
                    i64 c = a; i64 d = 1; %s narrow = b; f64 x = 0.5;
                    var s = Part(1, a, x, b); var w = Wide(s, box.part, s);
                %s    return c * 31 + d + narrow + (i64) x + sum_of(s) + sum_of(w.a) - sum_of(w.c);
                }
                """.formatted(
                        name,
                        expressions.oneOf(Expressions.INTEGER_TYPES),
                        statements(scope, size).indent(4));
    }

    private String statements(Scope outer, int size) {
        Scope scope = outer;
        StringJoiner text = new StringJoiner("\n");
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            if (random.nextInt(6) == 0) {
                String name = "v" + serial++;
                text.add("%s %s = 0 + %s;"
                        .formatted(expressions.oneOf(Expressions.INTEGER_TYPES), name, integer(scope)));
                scope = scope.withVariable(name);
            }
            text.add(size > 0 && random.nextInt(4) > 0 ? compound(scope, size - 1) : simple(scope));
        }
        return text.toString();
    }

    private String block(Scope scope, int size) {
        return "{\n" + statements(scope, size).indent(4) + "}";
    }

    private String integer(Scope scope) {
        return expressions.integer(scope, random.nextInt(3));
    }

    private String condition(Scope scope) {
        return expressions.condition(scope, random.nextInt(2));
    }

    private String simple(Scope scope) {
        String arrays = "xs ys table";
        return switch (random.nextInt(17)) {
            case 0, 1 ->
                "%s %s %s;"
                        .formatted(
                                random.nextBoolean()
                                        ? expressions.element("reals", scope)
                                        : expressions.oneOf("x box.real"),
                                expressions.oneOf("= += *="),
                                expressions.real(scope, random.nextInt(3)));
            case 2 -> "if (%s) %s".formatted(condition(scope), exit(scope));
            case 3 -> "bump(ref %s, %s);".formatted(expressions.oneOf("d total box.value xs[1]"), integer(scope));
            case 4 ->
                "if (%s) %s = %s;"
                        .formatted(
                                condition(scope),
                                expressions.oneOf("box.items other.items"),
                                expressions.oneOf(arrays));
            case 6 -> "%s = %s;".formatted(expressions.partPlace(scope), expressions.part(scope));
            case 7 -> "%s = %s;".formatted(expressions.oneOf(Expressions.WIDES), expressions.wide(scope));
            case 8 ->
                random.nextBoolean()
                        ? "grow(ref %s, %s);".formatted(expressions.partPlace(scope), integer(scope))
                        : "tagged = retag(tagged, %s);".formatted(expressions.wide(scope));
            case 5 -> {
                String name = "o" + serial++;
                yield "var %1$s = new Box(%2$s); if (%3$s) %1$s.value += c; d += %1$s.weigh(d);"
                        .formatted(name, integer(scope), condition(scope));
            }
            default ->
                "%s %s %s;"
                        .formatted(expressions.place(scope), expressions.oneOf("= = += += -= ^= |="), integer(scope));
        };
    }

    private String exit(Scope scope) {
        if (!scope.counters().isEmpty() && random.nextInt(3) > 0) {
            return expressions.oneOf("break continue") + " "
                    + (1 + random.nextInt(scope.counters().size())) + ";";
        }
        return random.nextInt(3) == 0 ? "panic(f\"stop {c} {d}\");" : "return " + integer(scope) + ";";
    }

    private String compound(Scope scope, int size) {
        int choice = random.nextInt(10);
        if (choice < 5 && scope.counters().size() < DEEPEST_LOOP) {
            return loop(scope, size);
        }
        if (choice < 7) {
            return "if (%s) %s else %s".formatted(condition(scope), block(scope, size), block(scope, 0));
        }
        if (choice < 9) {
            return "try %s catch (why) { d += why.len() + c; }".formatted(block(scope, size + random.nextInt(2)));
        }
        String n = "m" + serial++;
        return "match (shape(%2$s, other)) { Line(%1$s) => %3$s Pair(_, %1$s) => c += %1$s; Boxed(%1$s) => %1$s.value += 1; Dot => %4$s _ => d = 7; }"
                .formatted(n, integer(scope), block(scope.withConstant(n), size), block(scope, 0));
    }

    private String loop(Scope scope, int size) {
        String counter = "k" + serial++;
        String from = expressions.oneOf("0 0 0 0 1 2 (-1) a%5");
        // Only an outermost loop may be long.
        String to = expressions.oneOf(
                scope.counters().isEmpty()
                        ? "xs.len() xs.len() ys.len() xs.len()-1 box.items.len() list.len() bytes.len() 4 16 b%30"
                        : "3 4 8 19 b%9 " + scope.counters().getLast() + "%20");
        String head =
                switch (random.nextInt(7)) {
                    case 0 -> "for (i64 # = %s; # < %s; # += %d)".formatted(from, to, 1 + random.nextInt(3));
                    case 1 -> "for (i64 # = %s - 1; # >= %s; #--)".formatted(to, from);
                    case 2 ->
                        "for (%s # = %s; # <= %s; #++)"
                                .formatted(
                                        expressions.oneOf("i64 i32 u32"),
                                        from.equals("0") ? 0 : 1,
                                        "((" + to + ") & 31)");
                    default -> "for (# in %s..%s)".formatted(from, to);
                };
        return head.replace("#", counter) + " " + block(scope.withCounter(counter), size);
    }
}
