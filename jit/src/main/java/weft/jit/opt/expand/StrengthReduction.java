package weft.jit.opt.expand;

import java.math.BigInteger;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Emitter;

/** Divides by a constant with a multiplication and shifts, after Granlund and Montgomery. */
public final class StrengthReduction {
    private StrengthReduction() {}

    public static boolean run(Function function, Program program) {
        if (!function.mayHold(Op.DIV)
                && !function.mayHold(Op.REM)
                && !function.mayHold(Op.UDIV)
                && !function.mayHold(Op.UREM)) {
            return false;
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            if (!dividesByConstant(block)) {
                continue;
            }
            changed = true;
            for (Instruction it : block.takeInstructions()) {
                if (isReducible(it)) {
                    Instruction result = reduce(it, new Emitter(block, it.position()), function);
                    it.replaceWith(result);
                } else {
                    block.append(it);
                }
            }
        }
        return changed;
    }

    private static boolean dividesByConstant(Block block) {
        for (int i = 0; i < block.instructions().size(); i++) {
            if (isReducible(block.instructions().get(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isReducible(Instruction it) {
        return switch (it.op()) {
            case DIV, REM ->
                it.operand(1).isConstant() && Math.abs(it.operand(1).immediate()) > 1;
            case UDIV, UREM -> it.operand(1).isConstant() && it.operand(1).immediate() > 1;
            default -> false;
        };
    }

    private static Instruction reduce(Instruction it, Emitter out, Function function) {
        Instruction n = it.operand(0);
        long divisor = it.operand(1).immediate();
        long size = Math.abs(divisor);
        Instruction quotient = it.op() == Op.DIV || it.op() == Op.REM ? signed(n, size, out) : unsigned(n, size, out);
        if (it.op() == Op.REM || it.op() == Op.UREM) {
            return out.pure(Op.SUB, n, out.pure(Op.MUL, quotient, function.constant(size)));
        }
        return divisor < 0 ? out.pure(Op.NEG, quotient) : quotient;
    }

    private static Instruction signed(Instruction n, long divisor, Emitter out) {
        int log = ceilingLog(divisor);
        if (Long.bitCount(divisor) == 1) {
            Instruction bias = out.pure(Op.SHR, log == 1 ? n : out.pure(Op.SAR, n, 63), 64 - log);
            return out.pure(Op.SAR, out.pure(Op.ADD, n, bias), log);
        }
        int shift = 0;
        while (!isExact(divisor, shift, 63)) {
            shift++;
        }
        long multiplier = multiplier(divisor, shift).longValue();
        Instruction high = out.pure(Op.MUL_HIGH, n, multiplier);
        // A multiplier of 64 bits was read as negative, which left the product short by n.
        Instruction floor = out.pure(Op.SAR, multiplier < 0 ? out.pure(Op.ADD, high, n) : high, shift);
        return out.pure(Op.SUB, floor, out.pure(Op.SAR, n, 63));
    }

    private static Instruction unsigned(Instruction n, long divisor, Emitter out) {
        int log = ceilingLog(divisor);
        for (int shift = 0; shift < log; shift++) {
            if (isExact(divisor, shift, 64)) {
                return out.pure(
                        Op.SHR,
                        out.pure(Op.UMUL_HIGH, n, multiplier(divisor, shift).longValue()),
                        shift);
            }
        }
        // The multiplier has 65 bits: its top one is an addition of n, halved so that it cannot overflow.
        Instruction high = out.pure(Op.UMUL_HIGH, n, multiplier(divisor, log).longValue());
        Instruction half = out.pure(Op.SHR, out.pure(Op.SUB, n, high), 1);
        return out.pure(Op.SHR, out.pure(Op.ADD, half, high), log - 1);
    }

    private static int ceilingLog(long divisor) {
        return 64 - Long.numberOfLeadingZeros(divisor - 1);
    }

    /** 2 to the power of 64 + shift, over the divisor, rounded up. */
    private static BigInteger multiplier(long divisor, int shift) {
        BigInteger power = BigInteger.ONE.shiftLeft(64 + shift);
        return power.add(BigInteger.valueOf(divisor - 1)).divide(BigInteger.valueOf(divisor));
    }

    /** Whether the rounding is too small to change the quotient of any dividend of this many bits. */
    private static boolean isExact(long divisor, int shift, int bits) {
        BigInteger error = multiplier(divisor, shift)
                .multiply(BigInteger.valueOf(divisor))
                .subtract(BigInteger.ONE.shiftLeft(64 + shift));
        return error.bitLength() <= 64 + shift - bits;
    }
}
