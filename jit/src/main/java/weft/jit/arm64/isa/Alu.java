package weft.jit.arm64.isa;

/** Integer data processing. */
public sealed interface Alu extends Insn {
    /** Whether an operand is added or subtracted. */
    enum Sign implements Operand.Numbered {
        ADD,
        SUB
    }

    /** Addition or subtraction; the forms that end in S set the flags. */
    enum AddSubOp implements Operand.Numbered {
        ADD,
        ADDS,
        SUB,
        SUBS
    }

    /** A logical operation that takes a mask and leaves the flags alone. */
    enum MaskOp implements Operand.Numbered {
        AND,
        ORR,
        EOR
    }

    /** A logical operation; every second one inverts its last operand. */
    enum LogicalOp implements Operand.Numbered {
        AND,
        BIC,
        ORR,
        ORN,
        EOR,
        EON,
        ANDS,
        BICS
    }

    /** What a wide move does with the other bits: sets (inverting all), clears or keeps them. */
    enum MoveOp implements Operand {
        MOVN(0b00),
        MOVZ(0b10),
        MOVK(0b11);

        private final int bits;

        MoveOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** What fills the bits around a moved field: its sign, the old contents, or zeros. */
    enum BitfieldOp implements Operand.Numbered {
        SBFM,
        BFM,
        UBFM
    }

    /** An operation on one register. REV32 reverses each word; REV64 exists only at 64 bits. */
    enum UnaryOp implements Operand.Numbered {
        RBIT,
        REV16,
        REV32,
        REV64,
        CLZ,
        CLS
    }

    /** Division, which answers 0 for a zero divisor, and shifts, which take the amount modulo the width. */
    enum BinaryOp implements Operand {
        UDIV(0b0010),
        SDIV(0b0011),
        LSL(0b1000),
        LSR(0b1001),
        ASR(0b1010),
        ROR(0b1011);

        private final int bits;

        BinaryOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** A multiplication of two 32-bit registers, added to or subtracted from a 64-bit one. */
    enum LongOp implements Operand.Numbered {
        SMADDL,
        SMSUBL,
        UMADDL,
        UMSUBL
    }

    /** The upper half of a 128-bit product. */
    enum HighOp implements Operand.Numbered {
        SMULH,
        UMULH
    }

    /** What is done to the second operand when it is the one chosen. */
    enum SelectOp implements Operand.Numbered {
        CSEL,
        CSINC,
        CSINV,
        CSNEG
    }

    /** Comparison with the negated operand, or with the operand. */
    enum CompareOp implements Operand.Numbered {
        CCMN,
        CCMP
    }

    /** Whether an address is relative to the instruction, or to its 4 KiB page. */
    enum AddressOp implements Operand.Numbered {
        ADR,
        ADRP
    }

    /** add and sub with a constant. */
    record AddSubImmediate(Sign op, Width width, GprOrSp rd, GprOrSp rn, Imm.Arithmetic imm) implements Alu {
        static final Form FORM = new Form("w o 0 100010 iiiiiiiiiiiii nnnnn ddddd", "owdni");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, imm);
        }
    }

    /** adds, subs, cmn and cmp with a constant. */
    record AddSubImmediateFlags(Sign op, Width width, GprOrZr rd, GprOrSp rn, Imm.Arithmetic imm) implements Alu {
        static final Form FORM = new Form("w o 1 100010 iiiiiiiiiiiii nnnnn ddddd", "owdni");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, imm);
        }
    }

    /** Addition and subtraction of a shifted register. */
    record AddSubShifted(AddSubOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm, Shift shift, Imm.U6 amount)
            implements Alu {
        static final Form FORM = new Form("w oo 01011 ss 0 mmmmm iiiiii nnnnn ddddd", "owdnmsi");

        public AddSubShifted {
            Form.require(shift != Shift.ROR, "no rotation in an addition");
            requireWithin(width, amount);
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, shift, amount);
        }
    }

    /** add and sub of an extended register: the register form that accepts sp. */
    record AddSubExtended(Sign op, Width width, GprOrSp rd, GprOrSp rn, GprOrZr rm, Extend extend, Imm.U3 amount)
            implements Alu {
        static final Form FORM = new Form("w o 0 01011001 mmmmm eee iii nnnnn ddddd", "owdnmei");

        public AddSubExtended {
            Form.require(amount.bits() <= 4, "a shift of at most 4");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, extend, amount);
        }
    }

    /** adds, subs, cmn and cmp of an extended register. */
    record AddSubExtendedFlags(Sign op, Width width, GprOrZr rd, GprOrSp rn, GprOrZr rm, Extend extend, Imm.U3 amount)
            implements Alu {
        static final Form FORM = new Form("w o 1 01011001 mmmmm eee iii nnnnn ddddd", "owdnmei");

        public AddSubExtendedFlags {
            Form.require(amount.bits() <= 4, "a shift of at most 4");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, extend, amount);
        }
    }

    /** adc, adcs, sbc and sbcs. */
    record AddSubCarry(AddSubOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm) implements Alu {
        static final Form FORM = new Form("w oo 11010000 mmmmm 000000 nnnnn ddddd", "owdnm");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm);
        }
    }

    /** and, orr and eor with a mask. */
    record LogicalImmediate(MaskOp op, Width width, GprOrSp rd, GprOrZr rn, Imm.Bitmask imm) implements Alu {
        static final Form FORM = new Form("w oo 100100 iiiiiiiiiiiii nnnnn ddddd", "owdni");

        public LogicalImmediate {
            Form.require(imm.fits(width), "a 32-bit mask");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, imm);
        }
    }

    /** ands and tst with a mask. */
    record TestImmediate(Width width, GprOrZr rd, GprOrZr rn, Imm.Bitmask imm) implements Alu {
        static final Form FORM = new Form("w 11 100100 iiiiiiiiiiiii nnnnn ddddd", "wdni");

        public TestImmediate {
            Form.require(imm.fits(width), "a 32-bit mask");
        }

        @Override
        public int encode() {
            return FORM.pack(width, rd, rn, imm);
        }
    }

    /** A logical operation with a shifted register. */
    record LogicalShifted(LogicalOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm, Shift shift, Imm.U6 amount)
            implements Alu {
        static final Form FORM = new Form("w oo 01010 ss o mmmmm iiiiii nnnnn ddddd", "owdnmsi");

        public LogicalShifted {
            requireWithin(width, amount);
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, shift, amount);
        }
    }

    /** Sets bits {@code 16 * part} and up. */
    record MoveWide(MoveOp op, Width width, GprOrZr rd, Imm.U16 imm, Imm.U2 part) implements Alu {
        static final Form FORM = new Form("w oo 100101 hh iiiiiiiiiiiiiiii ddddd", "owdih");

        public MoveWide {
            Form.require(16 * part.bits() < width.size(), "a part within the register");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, imm, part);
        }
    }

    /** Moves a run of bits: constant shifts, extensions, extractions and insertions. */
    record Bitfield(BitfieldOp op, Width width, GprOrZr rd, GprOrZr rn, Imm.U6 immr, Imm.U6 imms) implements Alu {
        static final Form FORM = new Form("w oo 100110 w rrrrrr ssssss nnnnn ddddd", "owdnrs");

        public Bitfield {
            requireWithin(width, immr);
            requireWithin(width, imms);
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, immr, imms);
        }
    }

    /** The bits of rn:rm from {@code lowest} up. */
    record Extract(Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm, Imm.U6 lowest) implements Alu {
        static final Form FORM = new Form("w 00 100111 w 0 mmmmm ssssss nnnnn ddddd", "wdnms");

        public Extract {
            requireWithin(width, lowest);
        }

        @Override
        public int encode() {
            return FORM.pack(width, rd, rn, rm, lowest);
        }
    }

    /** Reversals and counts of bits. */
    record Unary(UnaryOp op, Width width, GprOrZr rd, GprOrZr rn) implements Alu {
        static final Form FORM = new Form("w 1011010110 00000 000ooo nnnnn ddddd", "owdn");

        public Unary {
            Form.require(op != UnaryOp.REV64 || width == Width.W64, "eight bytes to reverse");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn);
        }
    }

    /** Divisions, and shifts by a register. */
    record Binary(BinaryOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm) implements Alu {
        static final Form FORM = new Form("w 0011010110 mmmmm 00oooo nnnnn ddddd", "owdnm");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm);
        }
    }

    /** madd and msub: ra plus or minus rn times rm. */
    record MultiplyAdd(Sign op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm, GprOrZr ra) implements Alu {
        static final Form FORM = new Form("w 0011011000 mmmmm o aaaaa nnnnn ddddd", "owdnma");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, ra);
        }
    }

    /** A widening multiplication. */
    record MultiplyLong(LongOp op, GprOrZr rd, GprOrZr rn, GprOrZr rm, GprOrZr ra) implements Alu {
        static final Form FORM = new Form("10011011 o 01 mmmmm o aaaaa nnnnn ddddd", "odnma");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm, ra);
        }
    }

    /** smulh and umulh. */
    record MultiplyHigh(HighOp op, GprOrZr rd, GprOrZr rn, GprOrZr rm) implements Alu {
        static final Form FORM = new Form("10011011 o 10 mmmmm 0 11111 nnnnn ddddd", "odnm");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm);
        }
    }

    /** rn if the condition holds, otherwise a function of rm. */
    record Select(SelectOp op, Width width, GprOrZr rd, GprOrZr rn, GprOrZr rm, Condition condition) implements Alu {
        static final Form FORM = new Form("w o 011010100 mmmmm cccc 0 o nnnnn ddddd", "owdnmc");

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn, rm, condition);
        }
    }

    /** Compares if the condition holds, otherwise sets the flags to {@code nzcv}. */
    record ConditionalCompare(CompareOp op, Width width, GprOrZr rn, GprOrZr rm, Imm.U4 nzcv, Condition condition)
            implements Alu {
        static final Form FORM = new Form("w o 111010010 mmmmm cccc 00 nnnnn 0 ffff", "ownmfc");

        @Override
        public int encode() {
            return FORM.pack(op, width, rn, rm, nzcv, condition);
        }
    }

    /** The same with a constant. */
    record ConditionalCompareImmediate(
            CompareOp op, Width width, GprOrZr rn, Imm.U5 imm, Imm.U4 nzcv, Condition condition) implements Alu {
        static final Form FORM = new Form("w o 111010010 iiiii cccc 10 nnnnn 0 ffff", "ownifc");

        @Override
        public int encode() {
            return FORM.pack(op, width, rn, imm, nzcv, condition);
        }
    }

    /** adr and adrp. */
    record Address(AddressOp op, GprOrZr rd, Imm.Offset21 offset) implements Alu {
        static final Form FORM = new Form("o ii 10000 iiiiiiiiiiiiiiiiiii ddddd", "odi");

        @Override
        public int encode() {
            return FORM.pack(op, rd, offset);
        }
    }

    private static void requireWithin(Width width, Imm.U6 position) {
        Form.require(position.bits() < width.size(), "a bit within the register");
    }
}
