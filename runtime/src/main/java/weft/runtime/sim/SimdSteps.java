package weft.runtime.sim;

import static weft.runtime.sim.Core.HIGH;
import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import java.util.function.LongBinaryOperator;
import weft.jit.arm64.isa.Simd;
import weft.jit.arm64.isa.Size;
import weft.jit.arm64.isa.V;

/** The meaning of the instructions that work on every lane. */
final class SimdSteps {
    private SimdSteps() {}

    static Step of(Simd insn) {
        return switch (insn) {
            case Simd.Integers(var op, var size, var rd, var rn, var rm) ->
                halves(rd, rn, rm, (a, b) -> integers(op, size, a, b));
            case Simd.Logical(var op, var rd, var rn, var rm) ->
                halves(rd, rn, rm, (a, b) -> op == Simd.LogicalOp.AND ? a & b : a ^ b);
            case Simd.Reals(var op, var rd, var rn, var rm) -> halves(rd, rn, rm, (a, b) -> reals(op, a, b));
            case Simd.Spread(var lane, var rd, var rn) ->
                spread(target(rd), source(rn), Bits.maskOfBytes(lane.size().bytes()));
            case Simd.SpreadReal(var rd, var rn) -> spread(target(rd), source(rn), -1L);
            case Simd.SumLanes(var rd, var rn) -> sum(target(rd), source(rn));
        };
    }

    private static Step halves(V rd, V rn, V rm, LongBinaryOperator operation) {
        int d = target(rd);
        int n = source(rn);
        int m = source(rm);
        return c -> {
            c.r[d] = operation.applyAsLong(c.r[n], c.r[m]);
            c.r[d + HIGH] = operation.applyAsLong(c.r[n + HIGH], c.r[m + HIGH]);
        };
    }

    private static long integers(Simd.IntegerOp op, Size lane, long a, long b) {
        long result = 0;
        for (int shift = 0; shift < Long.SIZE; shift += lane.bytes() * Byte.SIZE) {
            long value =
                    switch (op) {
                        case ADD -> (a >> shift) + (b >> shift);
                        case SUB -> (a >> shift) - (b >> shift);
                        case MUL -> (a >> shift) * (b >> shift);
                    };
            result |= (value & Bits.maskOfBytes(lane.bytes())) << shift;
        }
        return result;
    }

    private static long reals(Simd.RealOp op, long left, long right) {
        double a = Double.longBitsToDouble(left);
        double b = Double.longBitsToDouble(right);
        return Double.doubleToRawLongBits(
                switch (op) {
                    case FADD -> a + b;
                    case FSUB -> a - b;
                    case FMUL -> a * b;
                    case FDIV -> a / b;
                });
    }

    private static Step spread(int d, int n, long mask) {
        long onePerLane = Long.divideUnsigned(-1L, mask);
        return c -> {
            c.r[d] = (c.r[n] & mask) * onePerLane;
            c.r[d + HIGH] = c.r[d];
        };
    }

    private static Step sum(int d, int n) {
        return c -> c.setLow(d, c.r[n] + c.r[n + HIGH]);
    }
}
