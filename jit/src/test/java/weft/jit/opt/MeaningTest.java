package weft.jit.opt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weft.jit.ir.Arithmetic;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Parser;
import weft.jit.ir.Printer;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.opt.inline.Splice;

/** Optimised functions do what the originals did. {@code -Dweft.seeds=N} tries more of them. */
class MeaningTest {
    private static final int SEEDS = Integer.getInteger("weft.seeds", 400);
    private static final TextProgram PROGRAM = new TextProgram(List.of());

    @Test
    void randomLoopsKeepTheirMeaningAndTheirChecks() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Function original = RandomLoops.generate(seed);
            Function optimised = optimised(original);
            Random random = new Random(seed);
            for (int run = 0; run < 6; run++) {
                long[] arguments = LongStream.generate(() -> RandomLoops.word(random))
                        .limit(RandomLoops.PARAMETERS)
                        .toArray();
                Interpreter interpreter = new Interpreter(optimised);
                String trial = "seed " + seed + " with " + Arrays.toString(arguments);
                assertThat(interpreter.run(arguments)).as(trial).isEqualTo(new Interpreter(original).run(arguments));
                assertThat(longestRunWithoutCheck(optimised, interpreter))
                        .as(trial)
                        .isLessThan(2000);
            }
        }
    }

    /** In iterations, at least: none of them makes more stores than the function holds. */
    private static long longestRunWithoutCheck(Function function, Interpreter finished) {
        int mostPerIteration = Math.max(1, function.find(Op.STORE).size() / 2);
        return finished.mostStoresBetweenChecks() / mostPerIteration;
    }

    @Test
    void divisionByAConstantIsExact() {
        Random random = new Random(1);
        LongStream divisors = LongStream.concat(
                LongStream.rangeClosed(-40, 130),
                LongStream.range(0, 64)
                        .flatMap(bit ->
                                LongStream.of(1L << bit, (1L << bit) - 1, (1L << bit) + 1, random.nextLong() >> bit)));
        for (long divisor : divisors.toArray()) {
            for (Op op : List.of(Op.DIV, Op.UDIV, Op.REM, Op.UREM)) {
                Builder b = new Builder(new Function("f", List.of(ValueType.I64), ValueType.I64));
                b.returnValue(b.pure(op, b.parameter(0), b.constant(divisor)));
                Function function = optimised(b.finish());
                for (long near : new long[] {0, divisor, -1, Long.MAX_VALUE, Long.MIN_VALUE, random.nextLong()}) {
                    long multiple = near
                            - Arithmetic.evaluate(op == Op.DIV || op == Op.REM ? Op.REM : Op.UREM, 0, near, divisor, 0);
                    for (long n : new long[] {near, multiple - 1, multiple, multiple + 1}) {
                        assertThat(new Interpreter(function).run(n).result())
                                .as("%s %d, %d", op, n, divisor)
                                .isEqualTo(Arithmetic.evaluate(op, 0, n, divisor, 0));
                    }
                }
            }
        }
    }

    @Test
    void aSwitchFindsEachCaseAndNoOther() {
        Random random = new Random(1);
        long[] clusters = {0, -40, 600, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE - 20};
        for (int trial = 0; trial < SEEDS / 4; trial++) {
            int clusterCount = 1 + random.nextInt(clusters.length);
            int width = 1 << random.nextInt(3, 10);
            List<Long> values = LongStream.generate(
                            () -> clusters[random.nextInt(clusterCount)] + random.nextInt(width))
                    .limit(2 + random.nextInt(100))
                    .distinct()
                    .boxed()
                    .toList();
            Function function = optimised(indexAmong(values));
            for (long value : values) {
                for (long near : new long[] {value - 1, value, value + 1}) {
                    assertThat(new Interpreter(function).run(near).result())
                            .as("%d in %s", near, values)
                            .isEqualTo(values.indexOf(near));
                }
            }
            for (Instruction table : function.find(Op.SWITCH)) {
                List<Long> cases = table.cases().values();
                assertThat(Collections.max(cases) - Collections.min(cases))
                        .isBetween(0L, Detail.Cases.LARGEST_TABLE - 1L);
            }
        }
    }

    /** A function that answers the index of its argument among the values, or -1. */
    private static Function indexAmong(List<Long> values) {
        Builder b = new Builder(new Function("f", List.of(ValueType.I64), ValueType.I64));
        Variable index = new Variable(ValueType.I64);
        List<Block> targets = values.stream().map(_ -> b.newBlock()).toList();
        Block join = b.newBlock();
        b.write(index, b.constant(-1));
        b.switchOn(b.parameter(0), values, targets, join);
        for (int i = 0; i < targets.size(); i++) {
            b.switchTo(targets.get(i));
            b.write(index, b.constant(i));
            b.jump(join);
        }
        b.switchTo(join);
        b.returnValue(b.read(index));
        return b.finish();
    }

    @Test
    void theTextFormKeepsTheMeaning() {
        for (int seed = 0; seed < SEEDS / 8; seed++) {
            Function original = optimised(RandomLoops.generate(seed));
            Function reread = Parser.parse(Printer.print(original)).getFirst();
            assertThat(new Interpreter(reread).run(1, 2, 3, 64)).isEqualTo(new Interpreter(original).run(1, 2, 3, 64));
        }
    }

    private static Function optimised(Function original) {
        Function function = Splice.copyOf(original);
        PassesTest.passes().forEach(pass -> PROGRAM.apply(pass, function));
        return function;
    }
}
