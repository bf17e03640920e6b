package weft.tests.backend;

import static weft.jit.ir.ValueType.F64;
import static weft.jit.ir.ValueType.I64;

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
import weft.jit.ir.Order;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;

/**
 * A seeded function of {@link #PARAMETERS} integers with an arbitrary flow graph, irreducible ones included. It always
 * ends, because each backward edge burns fuel, and its result depends on no address and on no NaN's bits.
 */
final class RandomFunction {
    static final int PARAMETERS = 4;
    private static final int FUEL = 40;
    private static final int LOCAL_WORDS = 4;

    private static final List<Op> BINARY = List.of(
            Op.ADD,
            Op.ADD,
            Op.ADD,
            Op.SUB,
            Op.SUB,
            Op.MUL,
            Op.MUL_HIGH,
            Op.UMUL_HIGH,
            Op.DIV,
            Op.UDIV,
            Op.REM,
            Op.UREM,
            Op.AND,
            Op.OR,
            Op.XOR,
            Op.XOR,
            Op.SHL,
            Op.SHR,
            Op.SAR);
    private static final List<Op> UNARY =
            List.of(Op.NEG, Op.NOT, Op.LEADING_ZEROS, Op.TRAILING_ZEROS, Op.COUNT_ONES, Op.BYTE_SWAP);
    private static final List<Op> COMPARISONS = List.of(Op.EQ, Op.NE, Op.LT, Op.LE, Op.ULT, Op.ULE);
    private static final List<Op> FLOAT_COMPARISONS = List.of(Op.FEQ, Op.FNE, Op.FLT, Op.FLE);
    private static final List<Op> FLOAT_BINARY = List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV);
    private static final List<Op> FLOAT_UNARY = List.of(Op.FNEG, Op.FABS, Op.FSQRT, Op.FFLOOR, Op.FCEIL, Op.FROUND);
    private static final List<Op> UPDATES =
            List.of(Op.ATOMIC_SWAP, Op.ATOMIC_ADD, Op.ATOMIC_OR, Op.ATOMIC_XOR, Op.ATOMIC_CLEAR);
    private static final List<Width> WIDTHS =
            List.of(Width.I8, Width.U8, Width.I16, Width.U16, Width.I32, Width.U32, Width.I64, Width.I64, Width.I64);
    private static final List<Long> CONSTANTS = List.of(
            0L,
            0L,
            1L,
            1L,
            -1L,
            2L,
            3L,
            -7L,
            4L,
            8L,
            63L,
            255L,
            0xff0L,
            4095L,
            4096L,
            4097L,
            -4096L,
            0xffff_ffffL,
            1L << 40,
            0x1234_5678_9abcL,
            Long.MIN_VALUE,
            Long.MAX_VALUE);

    private final Random random;
    private final Builder b;
    private final List<Variable> integers = new ArrayList<>();
    private final List<Variable> floats = new ArrayList<>();
    private final Variable fuel = new Variable(I64);
    private final List<Block> blocks = new ArrayList<>();

    /** Out of a hundred: how many statements are calls. */
    private final int callRate;

    private Instruction locals;

    private RandomFunction(String symbol, long seed) {
        random = new Random(new Random(seed).nextLong());
        b = new Builder(new Function(symbol, Collections.nCopies(PARAMETERS, I64), I64));
        callRate = pick(List.of(0, 0, 3, 10, 25));
        locals = b.address(Rig.MEMORY);
    }

    static Function generate(String symbol, long seed) {
        return new RandomFunction(symbol, seed).build();
    }

    private Function build() {
        declareVariables();
        for (int i = 2 + random.nextInt(24); i > 0; i--) {
            blocks.add(b.newBlock());
            blocks.getLast().setCold(random.nextInt(5) == 0);
        }
        b.jump(blocks.getFirst());
        for (int i = 0; i < blocks.size() - 1; i++) {
            b.switchTo(blocks.get(i));
            for (int count = random.nextInt(5); count > 0; count--) {
                statement(i);
            }
            leave(i);
        }
        b.switchTo(blocks.getLast());
        Instruction sum = b.constant(0);
        for (Variable variable : integers) {
            sum = b.pure(Op.ADD, b.pure(Op.MUL, sum, b.constant(31)), b.read(variable));
        }
        for (Variable variable : floats) {
            sum = b.pure(Op.ADD, sum, b.pure(Op.FLOAT_TO_SIGNED, b.read(variable)));
        }
        b.returnValue(sum);
        return b.finish();
    }

    private void declareVariables() {
        b.write(fuel, b.constant(FUEL));
        for (int i = pick(List.of(2, 4, 8, 14, 24, 45)); i > 0; i--) {
            integers.add(new Variable(I64));
            Instruction parameter = b.parameter(i % PARAMETERS);
            b.write(integers.getLast(), i < PARAMETERS ? parameter : b.pure(Op.ADD, parameter, b.constant(i)));
        }
        for (int i = pick(List.of(1, 1, 3, 12, 36)); i > 0; i--) {
            floats.add(new Variable(F64));
            b.write(floats.getLast(), b.pure(Op.SIGNED_TO_FLOAT, b.read(pick(integers))));
        }
        if (random.nextInt(4) == 0) {
            locals = b.frameSlot(pick(List.of(LOCAL_WORDS * Long.BYTES, 600, 40_000)));
            for (int i = 0; i < LOCAL_WORDS; i++) {
                b.store(Width.I64, Alias.RAW, locals, (long) i * Long.BYTES, integer(0));
            }
        }
    }

    private void leave(int index) {
        Block next = blocks.get(index + 1);
        switch (random.nextInt(10)) {
            case 0, 1 -> b.jump(next);
            case 2, 3, 4 -> {
                b.write(fuel, b.pure(Op.SUB, b.read(fuel), b.constant(1)));
                Instruction again = b.pure(Op.LT, b.constant(random.nextInt(FUEL)), b.read(fuel));
                b.branch(again, blocks.get(Math.max(0, index - random.nextInt(4))), next);
            }
            case 5 -> {
                Block exit = b.newBlock();
                b.branch(b.pure(Op.EQ, b.pure(Op.AND, integer(0), b.constant(7)), b.constant(0)), exit, next);
                b.switchTo(exit);
                b.returnValue(integer(1));
            }
            case 6 -> cases(index);
            default -> b.branch(condition(2), next, later(index));
        }
    }

    private void cases(int index) {
        long lowest = pick(List.of(0L, 1L, -3L, 5_000L, Long.MIN_VALUE));
        Instruction subject = b.pure(Op.ADD, b.pure(Op.AND, integer(0), b.constant(15)), b.constant(lowest - 2));
        List<Long> values = random.longs(6 + random.nextInt(6), lowest, lowest + 12)
                .distinct()
                .boxed()
                .toList();
        List<Block> targets = values.stream().map(_ -> b.newBlock()).toList();
        b.switchOn(subject, values, targets, blocks.get(index + 1));
        for (Block target : targets) {
            b.switchTo(target);
            b.jump(later(index));
        }
    }

    private Block later(int index) {
        return blocks.get(Math.min(blocks.size() - 1, index + 1 + random.nextInt(3)));
    }

    private void statement(int index) {
        if (random.nextInt(100) < callRate) {
            call(index);
            return;
        }
        switch (random.nextInt(14)) {
            case 0, 1 -> b.write(pick(floats), real(2));
            case 2 -> {
                Width width = pick(WIDTHS);
                b.store(width, Alias.RAW, base(width), offset(width), integer(1));
            }
            case 3 -> {
                Instruction base = base(Width.I64);
                Instruction first = b.load(Width.I64, Alias.RAW, base, 0);
                b.write(pick(integers), b.load(Width.I64, Alias.RAW, base, Long.BYTES));
                b.store(Width.I64, Alias.RAW, base, Long.BYTES, first);
                b.store(Width.I64, Alias.RAW, base, 0, integer(1));
            }
            case 4 -> b.write(pick(integers), atomic());
            case 9 -> neighbours();
            case 5 -> b.check();
            case 6 -> seldomCall(index);
            case 7 -> {
                Variable one = pick(integers);
                Variable other = pick(integers);
                Instruction old = b.read(one);
                b.write(one, b.read(other));
                b.write(other, old);
            }
            case 8 -> b.store(Width.F64, Alias.RAW, b.address(Rig.FLOATS), offset(Width.F64), real(1));
            default ->
                b.write(pick(integers), b.pure(pick(List.of(Op.ADD, Op.XOR)), b.read(pick(integers)), integer(3)));
        }
    }

    /** Accesses to a few words of one object, in any order, as might be paired. */
    private void neighbours() {
        Instruction base = b.address(Rig.MEMORY);
        for (int i = 0; i < 5; i++) {
            Width width = random.nextInt(5) == 0 ? Width.I32 : Width.I64;
            long offset = (long) random.nextInt(4) * width.bytes() + Long.BYTES;
            if (random.nextBoolean()) {
                b.store(width, Alias.RAW, base, offset, integer(0));
            } else {
                b.write(pick(integers), b.load(width, Alias.RAW, base, offset));
            }
        }
    }

    private void seldomCall(int index) {
        Block slow = b.newBlock();
        Block rest = b.newBlock();
        slow.setCold(true);
        b.branch(condition(1), slow, rest);
        b.switchTo(slow);
        call(index);
        b.jump(rest);
        b.switchTo(rest);
    }

    /** Keeps some of the results, and leaves the others unused. */
    private void callForSeveral(int index) {
        Instruction[] arguments = argumentsFor(Rig.ROTATED);
        b.setHandler(random.nextBoolean() ? later(index) : null);
        List<Instruction> results = random.nextBoolean()
                ? b.call(Rig.ROTATE, Rig.ROTATED, arguments)
                : b.callIndirect(b.address(Rig.ROTATE), Rig.ROTATED, arguments);
        b.setHandler(null);
        int kept = random.nextInt(results.size() + 1);
        for (Instruction result : results) {
            if (random.nextInt(results.size()) < kept) {
                b.write(pick(result.type() == F64 ? floats : integers), result);
            }
        }
    }

    private Instruction[] argumentsFor(List<ValueType> types) {
        return types.stream().map(type -> type == F64 ? real(0) : integer(0)).toArray(Instruction[]::new);
    }

    private void call(int index) {
        if (random.nextInt(4) == 0) {
            callForSeveral(index);
            return;
        }
        Instruction result;
        if (random.nextInt(3) == 0) {
            Instruction[] arguments = argumentsFor(Rig.MIX_PARAMETERS);
            result = random.nextBoolean()
                    ? b.call(Rig.MIX, I64, arguments)
                    : b.callIndirect(b.address(Rig.MIX), I64, arguments);
        } else {
            b.setHandler(random.nextBoolean() ? later(index) : null);
            result = Rig.callClobber(b, integer(1));
            b.setHandler(null);
        }
        b.write(pick(integers), result);
    }

    private Instruction atomic() {
        Width width = pick(List.of(Width.I64, Width.I32, Width.U32));
        Order order = pick(List.of(Order.values()));
        Instruction address = base(Width.I64);
        return switch (random.nextInt(4)) {
            case 0 -> b.atomic(Op.ATOMIC_LOAD, width, order, address);
            case 1 -> {
                Instruction expected = random.nextBoolean() ? b.load(width, Alias.RAW, address, 0) : integer(0);
                yield b.atomic(Op.ATOMIC_CAS, width, order, address, expected, integer(0));
            }
            case 2 -> {
                b.atomic(Op.ATOMIC_STORE, width, order, address, integer(0));
                yield integer(0);
            }
            default -> b.atomic(pick(UPDATES), width, order, address, integer(0));
        };
    }

    /** An aligned address with two words after it. */
    private Instruction base(Width width) {
        Instruction base = random.nextBoolean() ? locals : b.address(Rig.MEMORY);
        if (random.nextBoolean()) {
            return base;
        }
        Instruction index = b.pure(Op.AND, integer(0), b.constant(1));
        int scale = random.nextBoolean() ? Integer.numberOfTrailingZeros(width.bytes()) : 4;
        return b.pure(Op.ADD, base, b.pure(Op.SHL, index, b.constant(scale)));
    }

    private long offset(Width width) {
        return (long) random.nextInt(2) * width.bytes();
    }

    private Instruction integer(int depth) {
        if (depth == 0) {
            return random.nextInt(4) == 0 ? b.constant(pick(CONSTANTS)) : b.read(pick(integers));
        }
        int below = random.nextInt(depth);
        return switch (random.nextInt(12)) {
            case 0 -> b.pure(pick(UNARY), integer(below));
            case 1 -> b.extend(integer(below), pick(WIDTHS));
            case 2 -> condition(below);
            case 3 -> b.pure(Op.SELECT, condition(below), integer(below), integer(below));
            case 4 -> b.pure(pick(List.of(Op.FLOAT_TO_SIGNED, Op.FLOAT_TO_UNSIGNED)), real(below));
            case 5 -> {
                Width width = pick(WIDTHS);
                yield b.load(width, Alias.RAW, base(width), offset(width));
            }
            case 6 -> b.pure(pick(List.of(Op.SHL, Op.SHR, Op.SAR)), integer(below), b.constant(random.nextInt(66)));
            default -> b.pure(pick(BINARY), integer(below), integer(random.nextInt(depth)));
        };
    }

    private Instruction condition(int depth) {
        return switch (random.nextInt(8)) {
            case 3 -> b.pure(Op.SELECT, condition(0), condition(0), b.constant(0));
            case 4 -> b.pure(Op.SELECT, condition(0), b.constant(1), condition(0));
            case 0 -> b.pure(pick(FLOAT_COMPARISONS), real(depth), real(0));
            case 1 -> b.pure(Op.AND, integer(depth), b.constant(pick(List.of(1L, 4L, 6L, 1L << 40))));
            case 2 -> b.pure(pick(List.of(Op.EQ, Op.NE)), condition(0), b.constant(0));
            default -> b.pure(pick(COMPARISONS), integer(depth), integer(0));
        };
    }

    private Instruction real(int depth) {
        if (depth == 0) {
            return random.nextInt(4) == 0
                    ? b.floatConstant(pick(List.of(0.0, -0.0, 1.0, 2.5, 0.1, -1e300, Double.NaN)))
                    : b.read(pick(floats));
        }
        int below = random.nextInt(depth);
        return switch (random.nextInt(8)) {
            case 0 -> b.pure(pick(FLOAT_UNARY), real(below));
            case 1 -> b.pure(pick(List.of(Op.SIGNED_TO_FLOAT, Op.UNSIGNED_TO_FLOAT)), integer(below));
            case 2 -> b.pure(Op.SELECT, condition(below), real(below), real(below));
            case 3 -> b.pure(Op.FMA, real(below), real(0), real(0));
            case 4 -> b.load(Width.F64, Alias.RAW, b.address(Rig.FLOATS), offset(Width.F64));
            default -> b.pure(pick(FLOAT_BINARY), real(below), real(0));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
