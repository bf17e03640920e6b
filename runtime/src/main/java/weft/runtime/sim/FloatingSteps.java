package weft.runtime.sim;

import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Width;

/** The meaning of floating-point instructions, in the default rounding mode. Arithmetic does not keep a NaN's payload. */
final class FloatingSteps {
    private static final int LESS = 0b1000;
    private static final int EQUAL = 0b0110;
    private static final int GREATER = 0b0010;
    private static final int UNORDERED = 0b0011;

    private FloatingSteps() {}

    static Step of(Floating insn) {
        return switch (insn) {
            case Floating.Unary(var op, var rd, var rn) -> unary(op, target(rd), source(rn));
            case Floating.Binary(var op, var rd, var rn, var rm) -> binary(op, target(rd), source(rn), source(rm));
            case Floating.Fused(var op, var rd, var rn, var rm, var ra) ->
                fused(op, target(rd), source(rn), source(rm), source(ra));
            case Floating.Compare(var rn, var rm) -> compare(source(rn), source(rm), Condition.AL, 0);
            case Floating.CompareZero(var rn) -> compare(source(rn), Core.ZERO, Condition.AL, 0);
            case Floating.ConditionalCompare(var rn, var rm, var nzcv, var condition) ->
                compare(source(rn), source(rm), condition, nzcv.bits());
            case Floating.Select(var rd, var rn, var rm, var condition) ->
                select(target(rd), source(rn), source(rm), Core.truthTable(condition));
            case Floating.MoveImmediate(var rd, var imm) -> constant(target(rd), imm.value());
            case Floating.ToInteger(var op, var width, var rd, var rn) -> toInteger(op, width, target(rd), source(rn));
            case Floating.FromInteger(var op, var width, var rd, var rn) ->
                fromInteger(op, width.size(), target(rd), source(rn));
            case Floating.Bytes(var op, var rd, var rn) -> bytes(op, target(rd), source(rn));
            case Floating.VectorOr(var rd, var rn, var rm) -> or(target(rd), source(rn), source(rm));
            case Floating.VectorZero(var rd) -> constant(target(rd), 0);
        };
    }

    private static Step constant(int d, double value) {
        return c -> c.setReal(d, value);
    }

    private static Step unary(Floating.UnaryOp op, int d, int n) {
        return switch (op) {
            case FMOV -> c -> c.setLow(d, c.r[n]);
            case FABS -> c -> c.setLow(d, c.r[n] & Long.MAX_VALUE);
            case FNEG -> c -> c.setLow(d, c.r[n] ^ Long.MIN_VALUE);
            case FSQRT -> c -> c.setReal(d, Math.sqrt(c.real(n)));
            case FRINTN -> c -> c.setReal(d, Math.rint(c.real(n)));
            case FRINTP -> c -> c.setReal(d, Math.ceil(c.real(n)));
            case FRINTM -> c -> c.setReal(d, Math.floor(c.real(n)));
            case FRINTZ -> c -> c.setReal(d, truncate(c.real(n)));
            case FRINTA -> c -> c.setReal(d, roundAway(c.real(n)));
        };
    }

    private static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    private static double roundAway(double value) {
        double whole = truncate(value);
        return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
    }

    private static Step binary(Floating.BinaryOp op, int d, int n, int m) {
        return switch (op) {
            case FMUL -> c -> c.setReal(d, c.real(n) * c.real(m));
            case FDIV -> c -> c.setReal(d, c.real(n) / c.real(m));
            case FADD -> c -> c.setReal(d, c.real(n) + c.real(m));
            case FSUB -> c -> c.setReal(d, c.real(n) - c.real(m));
            case FMAX -> c -> c.setReal(d, Math.max(c.real(n), c.real(m)));
            case FMIN -> c -> c.setReal(d, Math.min(c.real(n), c.real(m)));
            case FMAXNM -> c -> c.setReal(d, Math.max(unlessQuietNan(c, n, m), unlessQuietNan(c, m, n)));
            case FMINNM -> c -> c.setReal(d, Math.min(unlessQuietNan(c, n, m), unlessQuietNan(c, m, n)));
            case FNMUL -> c -> c.setReal(d, -(c.real(n) * c.real(m)));
        };
    }

    private static double unlessQuietNan(Core core, int register, int other) {
        long quiet = Double.doubleToRawLongBits(Double.NaN);
        return core.real((core.r[register] & quiet) == quiet ? other : register);
    }

    private static Step fused(Floating.FusedOp op, int d, int n, int m, int a) {
        double productSign = op == Floating.FusedOp.FMSUB || op == Floating.FusedOp.FNMADD ? -1 : 1;
        double addendSign = op == Floating.FusedOp.FNMSUB || op == Floating.FusedOp.FNMADD ? -1 : 1;
        return c -> c.setReal(d, Math.fma(productSign * c.real(n), c.real(m), addendSign * c.real(a)));
    }

    private static Step compare(int n, int m, Condition condition, int otherwise) {
        int table = Core.truthTable(condition);
        return c -> c.nzcv = c.passes(table) ? order(c.real(n), c.real(m)) : otherwise;
    }

    private static int order(double a, double b) {
        return a < b ? LESS : a > b ? GREATER : a == b ? EQUAL : UNORDERED;
    }

    private static Step select(int d, int n, int m, int condition) {
        return c -> c.setLow(d, c.r[c.passes(condition) ? n : m]);
    }

    private static Step toInteger(Floating.ToIntegerOp op, Width width, int d, int n) {
        if (op == Floating.ToIntegerOp.FMOV) {
            return c -> c.r[d] = c.r[n];
        }
        boolean unsigned = (op.bits() & 1) != 0;
        return c -> {
            double rounded =
                    switch (op) {
                        case FCVTNS, FCVTNU -> Math.rint(c.real(n));
                        case FCVTAS, FCVTAU -> roundAway(c.real(n));
                        case FCVTPS, FCVTPU -> Math.ceil(c.real(n));
                        case FCVTMS, FCVTMU -> Math.floor(c.real(n));
                        case FCVTZS, FCVTZU, FMOV -> c.real(n);
                    };
            c.r[d] = unsigned ? saturateUnsigned(rounded, width) : saturateSigned(rounded, width);
        };
    }

    private static long saturateSigned(double value, Width width) {
        return width == Width.W64 ? (long) value : Integer.toUnsignedLong((int) value);
    }

    private static long saturateUnsigned(double value, Width width) {
        if (width == Width.W32) {
            return Math.clamp((long) value, 0, 0xffffffffL);
        }
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max((long) value, 0);
    }

    private static Step fromInteger(Floating.FromIntegerOp op, int size, int d, int n) {
        return switch (op) {
            case FMOV -> c -> c.setLow(d, c.r[n]);
            case SCVTF -> c -> c.setReal(d, (double) Bits.signed(c.r[n], size));
            case UCVTF -> c -> c.setReal(d, fromUnsigned(Bits.unsigned(c.r[n], size)));
        };
    }

    /** The lowest bit is kept when halving, so that rounding still sees it. */
    private static double fromUnsigned(long value) {
        return value >= 0 ? (double) value : 2 * (double) (value >>> 1 | (value & 1));
    }

    private static Step bytes(Floating.BytesOp op, int d, int n) {
        return c -> {
            long result = 0;
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                long lane = c.r[n] >> shift & 0xff;
                result += op == Floating.BytesOp.CNT ? (long) Long.bitCount(lane) << shift : lane;
            }
            c.setLow(d, op == Floating.BytesOp.ADDV ? result & 0xff : result);
        };
    }

    private static Step or(int d, int n, int m) {
        return c -> {
            c.r[d] = c.r[n] | c.r[m];
            c.r[d + Core.HIGH] = c.r[n + Core.HIGH] | c.r[m + Core.HIGH];
        };
    }
}
