package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Arithmetic on neighbouring fields is done two at a time, and must give what Java does even when objects coincide. */
class TwinsTest {
    private static final int FIELDS = 4;
    private static final int FUNCTIONS = 12;
    private static final List<DoubleBinaryOperator> OPERATORS =
            List.of((a, b) -> a + b, (a, b) -> a - b, (a, b) -> a * b, (a, b) -> a / b);

    /** Its value, given the fields of p and q. */
    private record Formula(String text, ToDoubleFunction<double[][]> value) {}

    private record Assignment(int object, int field, Formula formula) {}

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void fieldsGetWhatEachStatementComputes(long seed) {
        Random random = new Random(seed);
        StringBuilder program = new StringBuilder("""
                class P { f64 f0 = 1.5; f64 f1 = -2.25; f64 f2 = 3.125; f64 f3 = 0.7; }
                fn show(f64 x) { print((i64) (x * 1e6)); }
                fn run(fn(P, P) step, bool same) {
                    var p = new P();
                    var q = same ? p : new P();
                    step(p, q);
                    for (each in [p, q]) { show(each.f0); show(each.f1); show(each.f2); show(each.f3); }
                }
                var steps = new List<fn(P, P)>();
                """);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < FUNCTIONS; i++) {
            List<Assignment> body = body(random);
            program.append("steps.push((P p, P q) => {\n");
            for (Assignment it : body) {
                program.append("%s = %s;%n".formatted(field(it.object, it.field).text, it.formula.text));
            }
            program.append("});\n");
            expected.addAll(outcome(body, false));
            expected.addAll(outcome(body, true));
        }
        program.append("for (step in steps) { run(step, false); run(step, true); }");

        assertThat(run("-e", program.toString()).lines()).as("%s", program).containsExactlyElementsOf(expected);
    }

    @Test
    void twoFieldsTakeOneInstruction() {
        assertThat(run("--dump-asm", "-e", """
                class P { f64 x; f64 y; }
                fn pull(P p, P q, f64 k) -> f64 { p.x += k * q.x; p.y += k * q.y; return p.x * p.x + p.y * p.y; }
                """))
                .contains("fmul v", ".d[0]", "fadd v", "faddp d")
                .doesNotContain("fmul d", "fadd d");
    }

    private static String run(String... arguments) {
        Transcript run = Weft.inProcess(Path.of(""), List.of(arguments), new byte[0], Weft.PATIENCE, true);
        assertThat(run.status()).as(run.stderr()).isZero();
        return run.stdout();
    }

    /** Pairs of like statements, with others now and then between the two. */
    private static List<Assignment> body(Random random) {
        List<Assignment> body = new ArrayList<>();
        for (int pairs = 1 + random.nextInt(5); pairs > 0; pairs--) {
            IntFunction<Formula> formula = formula(random, 1 + random.nextInt(4));
            int object = random.nextInt(2);
            int field = random.nextInt(FIELDS - 1);
            int first = random.nextInt(2);
            body.add(new Assignment(object, field + first, formula.apply(first)));
            int place = random.nextInt(3) == 0 ? random.nextInt(body.size()) : body.size();
            body.add(place, new Assignment(object, field + 1 - first, formula.apply(1 - first)));
        }
        return body;
    }

    /** A formula for each of two lanes. */
    private static IntFunction<Formula> formula(Random random, int depth) {
        int kind = random.nextInt(8);
        if (depth == 0) {
            int object = random.nextInt(2);
            int field = random.nextInt(FIELDS - 1);
            return lane -> field(object, kind == 0 ? field : field + lane);
        }
        int operator = random.nextInt(OPERATORS.size());
        IntFunction<Formula> left = formula(random, depth - 1);
        IntFunction<Formula> right = formula(random, random.nextInt(depth));
        return lane -> kind == 0
                ? combine(0, left.apply(0), left.apply(1))
                : combine(operator, left.apply(lane), right.apply(lane));
    }

    private static Formula combine(int operator, Formula a, Formula b) {
        return new Formula(
                "(%s %c %s)".formatted(a.text, "+-*/".charAt(operator), b.text),
                state -> OPERATORS
                        .get(operator)
                        .applyAsDouble(a.value.applyAsDouble(state), b.value.applyAsDouble(state)));
    }

    private static Formula field(int object, int field) {
        return new Formula("pq".charAt(object) + ".f" + field, state -> state[object][field]);
    }

    private static List<String> outcome(List<Assignment> body, boolean same) {
        double[] p = {1.5, -2.25, 3.125, 0.7};
        double[][] state = {p, same ? p : p.clone()};
        for (Assignment it : body) {
            state[it.object][it.field] = it.formula.value.applyAsDouble(state);
        }
        return Arrays.stream(state)
                .flatMapToDouble(Arrays::stream)
                .mapToObj(x -> Long.toString((long) (x * 1e6)))
                .toList();
    }
}
