package weft.jit.arm64.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The assembler's usual shorthands, as the instructions that they stand for. */
public final class Aliases {
    private static final Imm.U6 UNSHIFTED = new Imm.U6(0);

    private Aliases() {}

    public static Insn mov(Width width, GprOrZr rd, GprOrZr rm) {
        return logical(Alu.LogicalOp.ORR, width, rd, Zr.ZR, rm);
    }

    /** The move that accepts sp on either side. */
    public static Insn movSp(GprOrSp rd, GprOrSp rn) {
        return new Alu.AddSubImmediate(Alu.Sign.ADD, Width.W64, rd, rn, new Imm.Arithmetic(0));
    }

    public static Insn addSub(Alu.AddSubOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm) {
        return new Alu.AddSubShifted(op, width, rd, rn, rm, Shift.LSL, UNSHIFTED);
    }

    public static Insn logical(Alu.LogicalOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm) {
        return new Alu.LogicalShifted(op, width, rd, rn, rm, Shift.LSL, UNSHIFTED);
    }

    public static Insn cmp(Width width, GprOrZr rn, GprOrZr rm) {
        return addSub(Alu.AddSubOp.SUBS, width, Zr.ZR, rn, rm);
    }

    public static Insn cmp(Width width, GprOrSp rn, Imm.Arithmetic imm) {
        return new Alu.AddSubImmediateFlags(Alu.Sign.SUB, width, Zr.ZR, rn, imm);
    }

    /** {@code cmp sp, rm}. */
    public static Insn cmpSp(GprOrZr rm) {
        return new Alu.AddSubExtendedFlags(Alu.Sign.SUB, Width.W64, Zr.ZR, Sp.SP, rm, Extend.UXTX, new Imm.U3(0));
    }

    public static Insn mul(Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm) {
        return new Alu.MultiplyAdd(Alu.Sign.ADD, width, rd, rn, rm, Zr.ZR);
    }

    public static Insn cset(Width width, GprOrZr rd, Condition condition) {
        return new Alu.Select(Alu.SelectOp.CSINC, width, rd, Zr.ZR, Zr.ZR, condition.inverted());
    }

    /** A shift or rotation by a constant, which is taken modulo the width. */
    public static Insn shift(Shift shift, Width width, GprOrZr rd, GprOrZr rn, int amount) {
        int by = amount & (width.size() - 1);
        return switch (shift) {
            case LSL -> insertField(Alu.BitfieldOp.UBFM, width, rd, rn, by, width.size() - by);
            case LSR -> extractField(Alu.BitfieldOp.UBFM, width, rd, rn, by, width.size() - by);
            case ASR -> extractField(Alu.BitfieldOp.SBFM, width, rd, rn, by, width.size() - by);
            case ROR -> new Alu.Extract(width, rd, rn, rn, new Imm.U6(by));
        };
    }

    /** sbfx, bfxil and ubfx; from bit 0, the sign and zero extensions. */
    public static Insn extractField(Alu.BitfieldOp op, Width width, GprOrZr rd, GprOrZr rn, int lowest, int size) {
        requireField(width, lowest, size);
        return new Alu.Bitfield(op, width, rd, rn, new Imm.U6(lowest), new Imm.U6(lowest + size - 1));
    }

    /** sbfiz, bfi and ubfiz. */
    public static Insn insertField(Alu.BitfieldOp op, Width width, GprOrZr rd, GprOrZr rn, int lowest, int size) {
        requireField(width, lowest, size);
        return new Alu.Bitfield(op, width, rd, rn, new Imm.U6(-lowest & (width.size() - 1)), new Imm.U6(size - 1));
    }

    private static void requireField(Width width, int lowest, int size) {
        Form.require(lowest >= 0 && size > 0 && lowest + size <= width.size(), "a field within the register");
    }

    /** The one instruction that reaches {@code base + offset}, if there is one. */
    public static Optional<Insn> access(Access access, Transferred rt, GprOrSp base, long offset) {
        Optional<Imm.Scaled> scaled = Imm.Scaled.of(offset, access);
        if (scaled.isPresent()) {
            return Optional.of(new Memory.Scaled(access, rt, base, scaled.get()));
        }
        return Imm.Unscaled.fits(offset)
                ? Optional.of(new Memory.Unscaled(access, rt, base, new Imm.Unscaled((int) offset)))
                : Optional.empty();
    }

    /** One to four instructions that leave {@code value} in all 64 bits of {@code rd}, and the flags alone. */
    public static List<Insn> constant(X rd, long value) {
        Width width = value >>> 32 == 0 ? Width.W32 : Width.W64;
        List<Insn> moves = wideMoves(width, rd, value);
        if (moves.size() == 1) {
            return moves;
        }
        Optional<Imm.Bitmask> mask = Imm.Bitmask.of(value, width);
        return mask.isPresent()
                ? List.of(new Alu.LogicalImmediate(Alu.MaskOp.ORR, width, rd, Zr.ZR, mask.get()))
                : moves;
    }

    private static List<Insn> wideMoves(Width width, X rd, long value) {
        int parts = width.size() / 16;
        int onesOverZeros = 0;
        for (int part = 0; part < parts; part++) {
            onesOverZeros += (part(value, part) == 0xffff ? 1 : 0) - (part(value, part) == 0 ? 1 : 0);
        }
        int background = onesOverZeros > 0 ? 0xffff : 0;
        Alu.MoveOp first = background == 0 ? Alu.MoveOp.MOVZ : Alu.MoveOp.MOVN;
        List<Insn> moves = new ArrayList<>(parts);
        for (int part = 0; part < parts; part++) {
            int bits = part(value, part);
            if (bits != background) {
                moves.add(
                        moves.isEmpty()
                                ? new Alu.MoveWide(first, width, rd, new Imm.U16(bits ^ background), new Imm.U2(part))
                                : new Alu.MoveWide(Alu.MoveOp.MOVK, width, rd, new Imm.U16(bits), new Imm.U2(part)));
            }
        }
        return moves.isEmpty() ? List.of(new Alu.MoveWide(first, width, rd, new Imm.U16(0), new Imm.U2(0))) : moves;
    }

    private static int part(long value, int part) {
        return (int) (value >>> (16 * part)) & 0xffff;
    }

    public static Insn ret() {
        return new Branch.Register(Branch.RegisterOp.RET, X.X30);
    }

    public static Insn nop() {
        return new Control.Hint(Control.HintOp.NOP);
    }
}
