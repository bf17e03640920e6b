package weft.jit.opt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;

/**
 * A seeded function of nested loops, tests and accesses, drawn to sit on the edges of what the passes assume:
 * counters that wrap, steps that are zero or negative, and bounds of either sign. Fuel in memory ends every run.
 */
final class RandomLoops {
    static final int PARAMETERS = 4;
    static final int FUEL = 5000;

    private static final long MIN = Long.MIN_VALUE;
    private static final long MAX = Long.MAX_VALUE;
    private static final long[] WORDS = {
        0, 0, 1, 1, 2, 3, 7, 8, 10, 64, 255, 1023, 1024, 1025, 3000, -1, -2, -7, -2000, 1L << 32, MAX, MAX - 5, MIN,
        MIN + 5
    };
    private static final List<Op> TESTS = List.of(Op.LT, Op.LT, Op.LE, Op.ULT, Op.ULT, Op.ULE, Op.NE, Op.EQ);
    private static final List<Op> ARITHMETIC = List.of(
            Op.ADD, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.UDIV, Op.REM, Op.UREM, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.SHR,
            Op.SAR);

    /** Far from any address that an element can have, since those are multiples of eight. */
    private static final long GLOBALS = 1;

    private final Random random;
    private final Builder b;
    private final List<Variable> assigned = new ArrayList<>();
    private final List<Variable> counters = new ArrayList<>();

    private RandomLoops(long seed) {
        random = new Random(seed);
        b = new Builder(new Function("f", Collections.nCopies(PARAMETERS, ValueType.I64), ValueType.I64));
    }

    static Function generate(long seed) {
        return new RandomLoops(seed).function();
    }

    static long word(Random random) {
        return WORDS[random.nextInt(WORDS.length)];
    }

    private Function function() {
        for (int i = 0; i < 3; i++) {
            assigned.add(new Variable(ValueType.I64));
            b.write(assigned.get(i), fixed());
        }
        statements(3);
        loop(2);
        leave();
        return b.finish();
    }

    private void leave() {
        Instruction sum = b.constant(random.nextInt());
        for (List<Variable> variables : List.of(assigned, counters)) {
            for (Variable variable : variables) {
                sum = b.pure(Op.ADD, b.pure(Op.MUL, sum, b.constant(31)), b.read(variable));
            }
        }
        b.returnValue(sum);
    }

    private void statements(int depth) {
        for (int n = random.nextInt(4); n > 0; n--) {
            switch (random.nextInt(depth > 0 ? 9 : 6)) {
                case 0, 1 -> b.write(pick(assigned), value(2));
                case 2 -> b.store(Width.I64, Alias.element("i64"), element(), 24, value(1));
                case 3 -> storeGlobal(1 + random.nextInt(2), value(1));
                case 4, 5 -> leaveUnless(test());
                case 6 -> choice(depth - 1);
                case 7 -> match();
                default -> loop(depth - 1);
            }
        }
    }

    private void choice(int depth) {
        Block yes = b.newBlock();
        Block no = b.newBlock();
        Block join = b.newBlock();
        b.branch(random.nextBoolean() ? test() : value(1), yes, no);
        for (Block side : List.of(yes, no)) {
            b.switchTo(side);
            statements(depth);
            b.jump(join);
        }
        b.switchTo(join);
    }

    private void match() {
        Instruction subject = random.nextBoolean() ? index() : b.pure(Op.AND, value(0), b.constant(7));
        Block join = b.newBlock();
        for (int n = random.nextInt(12); n > 0; n--) {
            Block arm = b.newBlock();
            Block next = b.newBlock();
            b.branch(b.pure(Op.EQ, subject, b.constant(random.nextInt(4) == 0 ? word(random) : n - 2)), arm, next);
            b.switchTo(arm);
            b.write(pick(assigned), value(0));
            b.jump(join);
            b.switchTo(next);
        }
        b.jump(join);
        b.switchTo(join);
    }

    private void loop(int depth) {
        Variable counter = new Variable(ValueType.I64);
        b.write(counter, random.nextBoolean() ? b.constant(0) : fixed());
        Instruction step = random.nextBoolean() ? b.constant(random.nextInt(3) == 0 ? -1 : 1) : fixed();
        counters.add(counter);
        Block header = b.newBlock();
        Block body = b.newBlock();
        Block exit = b.newBlock();
        b.jump(header);
        b.switchTo(header);
        b.branch(test(), body, exit);
        b.switchTo(body);
        Instruction burnt = b.pure(Op.ADD, loadGlobal(0), b.constant(1));
        storeGlobal(0, burnt);
        leaveUnless(b.pure(Op.LT, burnt, b.constant(FUEL)));
        statements(depth);
        b.write(counter, b.pure(Op.ADD, b.read(counter), step));
        b.setHandler(random.nextBoolean() ? exit : null);
        b.check();
        b.jump(header);
        b.switchTo(exit);
        b.write(pick(assigned), b.read(counters.removeLast()));
    }

    private void leaveUnless(Instruction condition) {
        Block stay = b.newBlock();
        Block out = b.newBlock();
        b.branch(condition, stay, out);
        b.switchTo(out);
        leave();
        b.switchTo(stay);
    }

    private Instruction test() {
        Instruction moving = index();
        Instruction bound = random.nextInt(5) == 0 ? value(0) : fixed();
        Instruction test =
                random.nextInt(4) == 0 ? b.pure(pick(TESTS), bound, moving) : b.pure(pick(TESTS), moving, bound);
        return random.nextInt(8) == 0 ? b.pure(Op.EQ, test, b.constant(0)) : test;
    }

    private Instruction index() {
        Instruction index = counters.isEmpty() ? value(0) : b.read(counters.getLast());
        return switch (random.nextInt(7)) {
            case 0 -> b.pure(Op.ADD, fixed(), index);
            case 1 -> b.pure(Op.SUB, index, fixed());
            case 2 -> b.pure(Op.SUB, fixed(), index);
            default -> index;
        };
    }

    private Instruction element() {
        Instruction array = b.pure(Op.AND, b.parameter(random.nextInt(2)), b.constant(-8));
        return b.pure(Op.ADD, array, b.pure(Op.SHL, random.nextInt(4) == 0 ? fixed() : index(), b.constant(3)));
    }

    private Instruction value(int depth) {
        return switch (random.nextInt(depth > 0 ? 12 : 4)) {
            case 0 -> fixed();
            case 1, 2 -> b.read(pick(assigned));
            case 3 -> loadGlobal(1 + random.nextInt(2));
            case 4 -> b.load(Width.I64, Alias.element("i64"), element(), 24);
            case 5 -> test();
            case 6 -> b.extend(value(depth - 1), pick(List.of(Width.I8, Width.U8, Width.I32, Width.U32)));
            case 7 -> b.pure(pick(ARITHMETIC), index(), fixed());
            case 8 -> b.pure(Op.SELECT, test(), value(depth - 1), fixed());
            default -> b.pure(pick(ARITHMETIC), value(depth - 1), value(depth - 1));
        };
    }

    private Instruction fixed() {
        return random.nextBoolean() ? b.constant(word(random)) : b.parameter(random.nextInt(PARAMETERS));
    }

    private Instruction loadGlobal(int index) {
        return b.load(Width.I64, Alias.global("g" + index), b.constant(GLOBALS), 8L * index);
    }

    private void storeGlobal(int index, Instruction value) {
        b.store(Width.I64, Alias.global("g" + index), b.constant(GLOBALS), 8L * index, value);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
