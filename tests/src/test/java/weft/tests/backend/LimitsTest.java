package weft.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.jit.ir.ValueType.F64;
import static weft.jit.ir.ValueType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.jit.code.CompiledFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;

/** Functions that outgrow what one instruction can reach or what the registers can hold. Each is run. */
class LimitsTest {
    private final Rig rig = new Rig();
    private final Builder b = new Builder(new Function("f", List.of(I64), I64));

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {8_190, 8_191})
    void aBitTestSkipsAnyDistance(int instructions) {
        skip(b.pure(Op.AND, b.parameter(0), b.constant(1)), instructions);
        Function function = b.finish();
        int extraWords = rig.load(function).words().length - instructions;
        assertThat(extraWords).isEqualTo(instructions < 8_191 ? 2 : 3);
        assertThat(rig.run("f", 1)).isEqualTo(1 + instructions);
        assertThat(rig.run("f", 2)).isEqualTo(2);
    }

    @Test
    void aConditionalBranchSkipsMoreThanAMebibyte() {
        skip(b.pure(Op.LT, b.parameter(0), b.constant(5)), 263_000);
        assertThat(agrees(1, 9).size()).isGreaterThan(1 << 20);
    }

    private void skip(Instruction unless, int instructions) {
        Block body = b.newBlock();
        Block end = b.newBlock();
        b.branch(unless, body, end);
        b.switchTo(body);
        Instruction sum = b.parameter(0);
        for (int i = 0; i < instructions; i++) {
            sum = b.pure(Op.ADD, sum, b.constant(1));
        }
        b.returnValue(sum);
        b.switchTo(end);
        b.returnValue(b.parameter(0));
    }

    @Test
    void thousandsOfVariablesLiveThroughALoopWithCalls() {
        List<Variable> variables = new ArrayList<>();
        for (int i = 0; i < 4_500; i++) {
            variables.add(new Variable(I64));
            b.write(variables.getLast(), b.pure(Op.MUL, b.parameter(0), b.constant(i)));
        }
        Variable left = new Variable(I64);
        b.write(left, b.constant(3));
        Block loop = b.newBlock();
        Block end = b.newBlock();
        b.jump(loop);
        b.switchTo(loop);
        Instruction carry = b.read(variables.getLast());
        for (int i = 0; i < variables.size(); i++) {
            Instruction old = b.read(variables.get(i));
            b.write(variables.get(i), i % 100 == 99 ? Rig.callClobber(b, carry) : carry);
            carry = old;
        }
        b.check();
        b.write(left, b.pure(Op.SUB, b.read(left), b.constant(1)));
        b.branch(b.read(left), loop, end);
        b.switchTo(end);
        Instruction sum = b.constant(0);
        for (Variable variable : variables) {
            sum = b.pure(Op.ADD, b.pure(Op.MUL, sum, b.constant(3)), b.read(variable));
        }
        b.returnValue(sum);
        assertThat(agrees(7).frame().bytesBelow()).isBetween(1 << 15, 1 << 16);
    }

    @Test
    void tensOfThousandsOfBranchesShareOneHandler() {
        Variable sum = new Variable(I64);
        b.write(sum, b.parameter(0));
        Block handler = b.newBlock();
        handler.setCold(true);
        b.setHandler(handler);
        for (int i = 0; i < 12_000; i++) {
            Block slow = b.newBlock();
            Block rest = b.newBlock();
            slow.setCold(true);
            b.write(sum, b.pure(Op.ADD, b.read(sum), b.constant(i)));
            b.branch(b.pure(Op.AND, b.read(sum), b.constant(1 << 20)), slow, rest);
            b.switchTo(slow);
            b.write(sum, b.pure(Op.SUB, Rig.callClobber(b, b.read(sum)), b.constant(1)));
            b.jump(rest);
            b.switchTo(rest);
        }
        b.returnValue(b.read(sum));
        b.switchTo(handler);
        b.returnValue(b.parameter(0));
        assertThat(agrees(0, 1, -50_000_000).frame().bytesBelow()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {464, 472, 4_096, 32_768, 100_001})
    void localsLieAnyDistanceFromTheStackPointer(int bytes) {
        Instruction first = b.frameSlot(bytes);
        Instruction second = b.frameSlot(bytes);
        long last = (bytes - 8L) & -8;
        b.store(Width.I64, Alias.RAW, first, last, b.parameter(0));
        b.store(Width.I64, Alias.RAW, second, last, Rig.callClobber(b, b.constant(10)));
        Instruction far = b.pure(Op.ADD, first, b.pure(Op.MUL, b.parameter(0), b.constant(last)));
        b.returnValue(b.pure(Op.ADD, b.load(Width.I64, Alias.RAW, far, 0), b.load(Width.I64, Alias.RAW, second, last)));
        rig.load(b.finish());
        assertThat(rig.run("f", 1)).isEqualTo(12);
    }

    @Test
    void thousandsOfArgumentsOfBothKindsArriveInOrder() {
        List<ValueType> types =
                IntStream.range(0, 5_000).mapToObj(i -> i % 3 == 0 ? F64 : I64).toList();
        Builder callee = new Builder(new Function("callee", types, I64));
        Instruction[] arguments = new Instruction[types.size()];
        Instruction sum = callee.constant(0);
        long expected = 0;
        for (int i = 0; i < arguments.length; i++) {
            boolean isFloat = types.get(i) == F64;
            Instruction argument = i % 2 == 0 ? b.constant(i + 5L) : b.pure(Op.ADD, b.parameter(0), b.constant(i));
            arguments[i] = isFloat ? b.pure(Op.SIGNED_TO_FLOAT, argument) : argument;
            Instruction term = isFloat ? callee.pure(Op.FLOAT_TO_SIGNED, callee.parameter(i)) : callee.parameter(i);
            sum = callee.pure(Op.ADD, callee.pure(Op.MUL, sum, callee.constant(3)), term);
            expected = expected * 3 + i + 5;
        }
        callee.returnValue(sum);
        b.returnValue(b.call("callee", I64, arguments));
        rig.load(callee.finish());
        rig.load(b.finish());
        assertThat(rig.run("f", 5)).isEqualTo(expected);
    }

    private CompiledFunction agrees(long... arguments) {
        Function function = b.finish();
        CompiledFunction code = rig.load(function);
        for (long argument : arguments) {
            assertThat(rig.run("f", argument)).isEqualTo(new Reference().run(function, argument));
        }
        return code;
    }
}
