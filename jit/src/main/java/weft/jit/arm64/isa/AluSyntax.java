package weft.jit.arm64.isa;

import static weft.jit.arm64.isa.Syntax.hex;
import static weft.jit.arm64.isa.Syntax.line;
import static weft.jit.arm64.isa.Syntax.name;
import static weft.jit.arm64.isa.Syntax.number;
import static weft.jit.arm64.isa.Syntax.register;
import static weft.jit.arm64.isa.Syntax.w;
import static weft.jit.arm64.isa.Syntax.x;

import java.util.ArrayList;
import java.util.List;

/** The text of integer instructions. An alias is used only where it assembles back to the same word. */
final class AluSyntax {
    private AluSyntax() {}

    static String text(Alu insn, Disassembler.Targets targets) {
        return switch (insn) {
            case Alu.AddSubImmediate(var op, var width, var rd, var rn, var imm) ->
                op == Alu.Sign.ADD && imm.bits() == 0 && (rd == Sp.SP || rn == Sp.SP)
                        ? line("mov", registers(width, rd, rn))
                        : line(name(op), registers(width, rd, rn), arithmetic(imm));
            case Alu.AddSubImmediateFlags(var op, var width, var rd, var rn, var imm) ->
                settingFlags(op, width, rd, rn, arithmetic(imm));
            case Alu.AddSubShifted shifted -> addSub(shifted);
            case Alu.AddSubExtended(var op, var width, var rd, var rn, var rm, var extend, var amount) ->
                line(
                        name(op),
                        registers(width, rd, rn),
                        extended(width, rm, extend, amount, rd == Sp.SP || rn == Sp.SP));
            case Alu.AddSubExtendedFlags(var op, var width, var rd, var rn, var rm, var extend, var amount) ->
                settingFlags(op, width, rd, rn, extended(width, rm, extend, amount, rn == Sp.SP));
            case Alu.AddSubCarry(var op, var width, var rd, var rn, var rm) ->
                line(name(op).replace("add", "adc").replace("sub", "sbc"), registers(width, rd, rn, rm));
            case Alu.LogicalImmediate(var op, var width, var rd, var rn, var imm) ->
                op == Alu.MaskOp.ORR && rn == Zr.ZR && !isWideMove(imm.value(width), width)
                        ? line("mov", register(width, rd), hex(imm.value(width)))
                        : line(name(op), registers(width, rd, rn), hex(imm.value(width)));
            case Alu.TestImmediate(var width, var rd, var rn, var imm) ->
                rd == Zr.ZR
                        ? line("tst", register(width, rn), hex(imm.value(width)))
                        : line("ands", registers(width, rd, rn), hex(imm.value(width)));
            case Alu.LogicalShifted shifted -> logical(shifted);
            case Alu.MoveWide move -> moveWide(move);
            case Alu.Bitfield bitfield -> bitfield(bitfield);
            case Alu.Extract(var width, var rd, var rn, var rm, var lowest) ->
                rn.equals(rm)
                        ? line("ror", registers(width, rd, rn), number(lowest))
                        : line("extr", registers(width, rd, rn, rm), number(lowest));
            case Alu.Unary(var op, var width, var rd, var rn) ->
                line(name(op).replace("rev" + width.size(), "rev"), registers(width, rd, rn));
            case Alu.Binary(var op, var width, var rd, var rn, var rm) -> line(name(op), registers(width, rd, rn, rm));
            case Alu.MultiplyAdd(var op, var width, var rd, var rn, var rm, var ra) ->
                ra == Zr.ZR
                        ? line(op == Alu.Sign.ADD ? "mul" : "mneg", registers(width, rd, rn, rm))
                        : line("m" + name(op), registers(width, rd, rn, rm, ra));
            case Alu.MultiplyLong(var op, var rd, var rn, var rm, var ra) ->
                ra == Zr.ZR
                        ? line(name(op).replace("add", "ul").replace("sub", "neg"), x(rd), w(rn), w(rm))
                        : line(name(op), x(rd), w(rn), w(rm), x(ra));
            case Alu.MultiplyHigh(var op, var rd, var rn, var rm) -> line(name(op), x(rd), x(rn), x(rm));
            case Alu.Select select -> select(select);
            case Alu.ConditionalCompare(var op, var width, var rn, var rm, var nzcv, var condition) ->
                line(name(op), registers(width, rn, rm), number(nzcv), name(condition));
            case Alu.ConditionalCompareImmediate(var op, var width, var rn, var imm, var nzcv, var condition) ->
                line(name(op), register(width, rn), number(imm), number(nzcv), name(condition));
            case Alu.Address(var op, var rd, var offset) ->
                line(
                        name(op),
                        x(rd),
                        op == Alu.AddressOp.ADR
                                ? targets.name(offset.units())
                                : targets.page((long) offset.units() << 12));
        };
    }

    private static String registers(Width width, Gpr... registers) {
        List<String> names = new ArrayList<>();
        for (Gpr each : registers) {
            names.add(register(width, each));
        }
        return String.join(", ", names);
    }

    private static String arithmetic(Imm.Arithmetic imm) {
        return imm.isShifted() ? number(imm.value() >> 12) + ", lsl #12" : number(imm.value());
    }

    private static String shifted(Width width, Gpr rm, Shift shift, Imm.U6 amount) {
        return register(width, rm)
                + (shift == Shift.LSL && amount.bits() == 0 ? "" : ", " + name(shift) + " " + number(amount));
    }

    private static String extended(Width width, Gpr rm, Extend extend, Imm.U3 amount, boolean besideSp) {
        String source = extend.size() == 64 ? register(width, rm) : w(rm);
        if (besideSp && !extend.isSigned() && extend.size() == width.size()) {
            return amount.bits() == 0 ? source : source + ", lsl " + number(amount);
        }
        return source + ", " + name(extend) + (amount.bits() == 0 ? "" : " " + number(amount));
    }

    private static String settingFlags(Alu.Sign op, Width width, GprOrZr rd, Gpr rn, String last) {
        return rd == Zr.ZR
                ? line(op == Alu.Sign.ADD ? "cmn" : "cmp", register(width, rn), last)
                : line(name(op) + "s", registers(width, rd, rn), last);
    }

    private static String addSub(Alu.AddSubShifted insn) {
        String last = shifted(insn.width(), insn.rm(), insn.shift(), insn.amount());
        if (insn.op() == Alu.AddSubOp.SUB && insn.rn() == Zr.ZR) {
            return line("neg", register(insn.width(), insn.rd()), last);
        }
        return switch (insn.op()) {
            case ADD, SUB -> line(name(insn.op()), registers(insn.width(), insn.rd(), insn.rn()), last);
            case ADDS -> settingFlags(Alu.Sign.ADD, insn.width(), insn.rd(), insn.rn(), last);
            case SUBS -> settingFlags(Alu.Sign.SUB, insn.width(), insn.rd(), insn.rn(), last);
        };
    }

    private static String logical(Alu.LogicalShifted insn) {
        String last = shifted(insn.width(), insn.rm(), insn.shift(), insn.amount());
        boolean plain = insn.shift() == Shift.LSL && insn.amount().bits() == 0;
        if (insn.op() == Alu.LogicalOp.ORR && insn.rn() == Zr.ZR && plain) {
            return line("mov", register(insn.width(), insn.rd()), last);
        } else if (insn.op() == Alu.LogicalOp.ORN && insn.rn() == Zr.ZR) {
            return line("mvn", register(insn.width(), insn.rd()), last);
        } else if (insn.op() == Alu.LogicalOp.ANDS && insn.rd() == Zr.ZR) {
            return line("tst", register(insn.width(), insn.rn()), last);
        }
        return line(name(insn.op()), registers(insn.width(), insn.rd(), insn.rn()), last);
    }

    private static boolean isWideMove(long value, Width width) {
        return isOnePart(value) || isOnePart(~value & -1L >>> -width.size());
    }

    private static boolean isOnePart(long value) {
        return value >>> (Long.numberOfTrailingZeros(value) & 48) >>> 16 == 0;
    }

    private static String moveWide(Alu.MoveWide insn) {
        int shift = 16 * insn.part().bits();
        int payload = insn.imm().bits();
        String rd = register(insn.width(), insn.rd());
        boolean inverts = insn.op() == Alu.MoveOp.MOVN;
        boolean hasSimplerForm =
                (payload == 0 && shift != 0) || (inverts && insn.width() == Width.W32 && payload == 0xffff);
        if (insn.op() == Alu.MoveOp.MOVK || hasSimplerForm) {
            return line(name(insn.op()), rd, hex(payload), shift == 0 ? "" : "lsl #" + shift);
        }
        long value = inverts ? ~((long) payload << shift) : (long) payload << shift;
        boolean smallNegative = inverts && shift == 0 && payload < 0xffff;
        return line("mov", rd, number(insn.width() == Width.W64 || smallNegative ? value : value & 0xffffffffL));
    }

    private static String bitfield(Alu.Bitfield insn) {
        int size = insn.width().size();
        int immr = insn.immr().bits();
        int imms = insn.imms().bits();
        String both = registers(insn.width(), insn.rd(), insn.rn());
        boolean signed = insn.op() == Alu.BitfieldOp.SBFM;
        if (insn.op() == Alu.BitfieldOp.BFM) {
            return imms < immr
                    ? line("bfi", both, number(size - immr), number(imms + 1))
                    : line("bfxil", both, number(immr), number(imms - immr + 1));
        } else if (imms == size - 1) {
            return line(signed ? "asr" : "lsr", both, number(immr));
        } else if (!signed && imms + 1 == immr) {
            return line("lsl", both, number(size - immr));
        }
        String prefix = signed ? "s" : "u";
        if (imms < immr) {
            return line(prefix + "bfiz", both, number(size - immr), number(imms + 1));
        } else if (immr == 0 && (imms == 7 || imms == 15 || imms == 31) && (signed || size == 32)) {
            return line(prefix + "xt" + "bh-w".charAt(imms / 8), register(insn.width(), insn.rd()), w(insn.rn()));
        }
        return line(prefix + "bfx", both, number(immr), number(imms - immr + 1));
    }

    private static String select(Alu.Select insn) {
        if (insn.op() == Alu.SelectOp.CSEL
                || !insn.rn().equals(insn.rm())
                || !insn.condition().isInvertible()) {
            return line(
                    name(insn.op()), registers(insn.width(), insn.rd(), insn.rn(), insn.rm()), name(insn.condition()));
        }
        String condition = name(insn.condition().inverted());
        if (insn.rn() == Zr.ZR && insn.op() != Alu.SelectOp.CSNEG) {
            return line(
                    insn.op() == Alu.SelectOp.CSINC ? "cset" : "csetm", register(insn.width(), insn.rd()), condition);
        }
        return line(name(insn.op()).replace("cs", "c"), registers(insn.width(), insn.rd(), insn.rn()), condition);
    }
}
