package weft.tests.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;

/** What a function that runs in a {@link Rig} should answer, worked out from the definition of the IR. */
final class Reference {
    private static final int FLOATS_AT = Rig.DATA_BYTES;
    private static final int LOCALS_AT = 2 * Rig.DATA_BYTES;

    private final ByteBuffer memory = ByteBuffer.allocate(3 * Rig.DATA_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    long run(Function function, long... arguments) {
        return resultsOf(function, arguments)[0];
    }

    private long[] resultsOf(Function function, long[] arguments) {
        long[] values = new long[function.instructionLimit()];
        Block block = function.entry();
        while (true) {
            int exit = 0;
            for (Instruction instruction : block.instructions()) {
                long[] in = new long[instruction.operandCount()];
                Arrays.setAll(in, i -> read(instruction.operand(i), values));
                switch (instruction.op()) {
                    case RETURN -> {
                        return in;
                    }
                    case BRANCH -> exit = in[0] != 0 ? 0 : 1;
                    case SWITCH -> exit = instruction.cases().edgeFor(in[0]);
                    case JUMP, CHECK, RESULT -> {}
                    case PARAMETER -> values[instruction.id()] = arguments[(int) instruction.immediate()];
                    case CALL, CALL_INDIRECT -> {
                        long[] results = call(instruction, in);
                        for (Instruction result : instruction.results()) {
                            values[result.id()] = results[instruction.indexOfResult(result)];
                        }
                        exit = instruction.handler() != null && results.length == 1 && (in[0] & 1) != 0 ? 1 : 0;
                    }
                    default -> values[instruction.id()] = evaluate(instruction, Arrays.copyOf(in, 3));
                }
            }
            Block next = block.successor(exit);
            int edge = next.predecessors().indexOf(block);
            long[] incoming = next.phis().stream()
                    .mapToLong(phi -> read(phi.operand(edge), values))
                    .toArray();
            for (int i = 0; i < incoming.length; i++) {
                values[next.phis().get(i).id()] = incoming[i];
            }
            block = next;
        }
    }

    private static long read(Instruction value, long[] values) {
        if (value.op() == Op.ADDRESS) {
            return value.symbol().equals(Rig.FLOATS) ? FLOATS_AT : 0;
        }
        return value.isConstant() ? value.immediate() : values[value.id()];
    }

    private long[] call(Instruction call, long[] in) {
        boolean direct = call.op() == Op.CALL;
        long[] arguments = Arrays.copyOfRange(in, direct ? 0 : 1, in.length);
        return switch ((direct ? call : call.operand(0)).symbol()) {
            case Rig.MIX -> resultsOf(Rig.mix(), arguments);
            case Rig.ROTATE -> resultsOf(Rig.rotate(), arguments);
            default -> new long[] {in[0] + 1};
        };
    }

    private long evaluate(Instruction instruction, long[] in) {
        long a = in[0];
        long b = in[1];
        int unused = Long.SIZE - (int) instruction.immediate();
        return switch (instruction.op()) {
            case FRAME_SLOT -> LOCALS_AT;
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case MUL_HIGH -> Math.multiplyHigh(a, b);
            case UMUL_HIGH -> Math.unsignedMultiplyHigh(a, b);
            case DIV -> b == 0 ? 0 : a / b;
            case UDIV -> b == 0 ? 0 : Long.divideUnsigned(a, b);
            case REM -> b == 0 ? a : a % b;
            case UREM -> b == 0 ? a : Long.remainderUnsigned(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << b;
            case SHR -> a >>> b;
            case SAR -> a >> b;
            case NEG -> -a;
            case NOT -> ~a;
            case SIGN_EXTEND -> (a << unused) >> unused;
            case ZERO_EXTEND -> (a << unused) >>> unused;
            case LEADING_ZEROS -> Long.numberOfLeadingZeros(a);
            case TRAILING_ZEROS -> Long.numberOfTrailingZeros(a);
            case COUNT_ONES -> Long.bitCount(a);
            case BYTE_SWAP -> Long.reverseBytes(a);
            case SELECT -> a != 0 ? b : in[2];
            case EQ, NE, LT, LE, ULT, ULE, FEQ, FNE, FLT, FLE -> holds(instruction.op(), a, b) ? 1 : 0;
            case FLOAT_TO_SIGNED -> (long) real(a);
            case FLOAT_TO_UNSIGNED ->
                real(a) >= 0x1p63 ? (long) (real(a) - 0x1p63) + Long.MIN_VALUE : Math.max(0, (long) real(a));
            default ->
                instruction.detail() != null
                        ? access(instruction, in)
                        : Double.doubleToRawLongBits(floating(instruction.op(), in));
        };
    }

    private static boolean holds(Op op, long a, long b) {
        return switch (op) {
            case EQ -> a == b;
            case NE -> a != b;
            case LT -> a < b;
            case LE -> a <= b;
            case ULT -> Long.compareUnsigned(a, b) < 0;
            case ULE -> Long.compareUnsigned(a, b) <= 0;
            case FEQ -> real(a) == real(b);
            case FNE -> real(a) != real(b);
            case FLT -> real(a) < real(b);
            default -> real(a) <= real(b);
        };
    }

    private static double real(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static double floating(Op op, long[] in) {
        double a = real(in[0]);
        double b = real(in[1]);
        return switch (op) {
            case FADD -> a + b;
            case FSUB -> a - b;
            case FMUL -> a * b;
            case FDIV -> a / b;
            case FMA -> Math.fma(a, b, real(in[2]));
            case FNEG -> -a;
            case FABS -> Math.abs(a);
            case FSQRT -> Math.sqrt(a);
            case FFLOOR -> Math.floor(a);
            case FCEIL -> Math.ceil(a);
            case FROUND -> Math.abs(a % 1) == 0.5 ? a + Math.copySign(0.5, a) : Math.rint(a);
            case SIGNED_TO_FLOAT -> (double) in[0];
            case UNSIGNED_TO_FLOAT -> in[0] >= 0 ? (double) in[0] : 2 * (double) ((in[0] >>> 1) | (in[0] & 1));
            default -> throw new IllegalArgumentException("no reference for " + op);
        };
    }

    private long access(Instruction instruction, long[] in) {
        Width width = instruction.access().width();
        int at = (int) (in[0] + instruction.immediate());
        int unused = Long.SIZE - width.bytes() * Byte.SIZE;
        long word = memory.getLong(at);
        long old = width.signed() ? (word << unused) >> unused : (word << unused) >>> unused;
        long replacement =
                switch (instruction.op()) {
                    case LOAD, ATOMIC_LOAD -> old;
                    case ATOMIC_ADD -> old + in[1];
                    case ATOMIC_OR -> old | in[1];
                    case ATOMIC_XOR -> old ^ in[1];
                    case ATOMIC_CLEAR -> old & ~in[1];
                    case ATOMIC_CAS -> old << unused == in[1] << unused ? in[2] : old;
                    default -> in[1];
                };
        long mask = -1L >>> unused;
        memory.putLong(at, (word & ~mask) | (replacement & mask));
        return old;
    }
}
