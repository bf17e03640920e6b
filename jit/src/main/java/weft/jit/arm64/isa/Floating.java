package weft.jit.arm64.isa;

/** Arithmetic on doubles, and the few vector instructions that scalar code needs. */
public sealed interface Floating extends Insn {
    /** An operation on one double. FRINT rounds: N to even, P up, M down, Z to zero, A with ties away. */
    enum UnaryOp implements Operand {
        FMOV(0b0000),
        FABS(0b0001),
        FNEG(0b0010),
        FSQRT(0b0011),
        FRINTN(0b1000),
        FRINTP(0b1001),
        FRINTM(0b1010),
        FRINTZ(0b1011),
        FRINTA(0b1100);

        private final int bits;

        UnaryOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** An operation on two doubles. FMAXNM and FMINNM prefer a number to a NaN. */
    enum BinaryOp implements Operand.Numbered {
        FMUL,
        FDIV,
        FADD,
        FSUB,
        FMAX,
        FMIN,
        FMAXNM,
        FMINNM,
        FNMUL
    }

    /** With one rounding: a + nm, a - nm, -a - nm, and -a + nm. */
    enum FusedOp implements Operand.Numbered {
        FMADD,
        FMSUB,
        FNMADD,
        FNMSUB
    }

    /** A saturating conversion, rounding as FRINT does, to Signed or Unsigned; or FMOV, a copy of the bits. */
    enum ToIntegerOp implements Operand {
        FCVTNS(0b00_000),
        FCVTNU(0b00_001),
        FCVTAS(0b00_100),
        FCVTAU(0b00_101),
        FMOV(0b00_110),
        FCVTPS(0b01_000),
        FCVTPU(0b01_001),
        FCVTMS(0b10_000),
        FCVTMU(0b10_001),
        FCVTZS(0b11_000),
        FCVTZU(0b11_001);

        private final int bits;

        ToIntegerOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** A conversion of a signed or unsigned integer; or FMOV, a copy of the bits. */
    enum FromIntegerOp implements Operand {
        SCVTF(0b010),
        UCVTF(0b011),
        FMOV(0b111);

        private final int bits;

        FromIntegerOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** On the low eight bytes: count the ones of each, or sum them into a byte or a half word. */
    enum BytesOp implements Operand {
        CNT(0b0_0_0010110),
        ADDV(0b0_1_1101110),
        UADDLV(0b1_1_0001110);

        private final int bits;

        BytesOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** Moves, signs, roots and rounding. */
    record Unary(UnaryOp op, V rd, V rn) implements Floating {
        static final Form FORM = new Form("00011110011 00oooo 10000 nnnnn ddddd", "odn");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn);
        }
    }

    /** The four operations, maximum and minimum. */
    record Binary(BinaryOp op, V rd, V rn, V rm) implements Floating {
        static final Form FORM = new Form("00011110011 mmmmm oooo 10 nnnnn ddddd", "odnm");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm);
        }
    }

    /** A multiplication and an addition. */
    record Fused(FusedOp op, V rd, V rn, V rm, V ra) implements Floating {
        static final Form FORM = new Form("0001111101 o mmmmm o aaaaa nnnnn ddddd", "odnma");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm, ra);
        }
    }

    /** fcmp. A NaN sets C and V, so MI, LS, GT and GE are the ordered tests. */
    record Compare(V rn, V rm) implements Floating {
        static final Form FORM = new Form("00011110011 mmmmm 001000 nnnnn 00000", "nm");

        @Override
        public int encode() {
            return FORM.pack(rn, rm);
        }
    }

    /** fcmp with zero. */
    record CompareZero(V rn) implements Floating {
        static final Form FORM = new Form("00011110011 00000 001000 nnnnn 01000", "n");

        @Override
        public int encode() {
            return FORM.pack(rn);
        }
    }

    /** fccmp. */
    record ConditionalCompare(V rn, V rm, Imm.U4 nzcv, Condition condition) implements Floating {
        static final Form FORM = new Form("00011110011 mmmmm cccc 01 nnnnn 0 ffff", "nmfc");

        @Override
        public int encode() {
            return FORM.pack(rn, rm, nzcv, condition);
        }
    }

    /** fcsel. */
    record Select(V rd, V rn, V rm, Condition condition) implements Floating {
        static final Form FORM = new Form("00011110011 mmmmm cccc 11 nnnnn ddddd", "dnmc");

        @Override
        public int encode() {
            return FORM.pack(rd, rn, rm, condition);
        }
    }

    /** fmov of a constant. */
    record MoveImmediate(V rd, Imm.Float8 imm) implements Floating {
        static final Form FORM = new Form("00011110011 iiiiiiii 100 00000 ddddd", "di");

        @Override
        public int encode() {
            return FORM.pack(rd, imm);
        }
    }

    /** From a double to a general register. */
    record ToInteger(ToIntegerOp op, Width width, GprOrZr rd, V rn) implements Floating {
        static final Form FORM = new Form("w 0011110011 ooooo 000000 nnnnn ddddd", "owdn");

        public ToInteger {
            Form.require(op != ToIntegerOp.FMOV || width == Width.W64, "64 bits to copy");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn);
        }
    }

    /** From a general register to a double. */
    record FromInteger(FromIntegerOp op, Width width, V rd, GprOrZr rn) implements Floating {
        static final Form FORM = new Form("w 0011110011 00ooo 000000 nnnnn ddddd", "owdn");

        public FromInteger {
            Form.require(op != FromIntegerOp.FMOV || width == Width.W64, "64 bits to copy");
        }

        @Override
        public int encode() {
            return FORM.pack(op, width, rd, rn);
        }
    }

    /** The steps of a population count. */
    record Bytes(BytesOp op, V rd, V rn) implements Floating {
        static final Form FORM = new Form("00 o 01110 00 1 o 000 ooooooo nnnnn ddddd", "odn");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn);
        }
    }

    /** orr of all 128 bits: a move when both sources are one register. */
    record VectorOr(V rd, V rn, V rm) implements Floating {
        static final Form FORM = new Form("01001110101 mmmmm 000111 nnnnn ddddd", "dnm");

        @Override
        public int encode() {
            return FORM.pack(rd, rn, rm);
        }
    }

    /** Clears all 128 bits. */
    record VectorZero(V rd) implements Floating {
        static final Form FORM = new Form("0110111100000 000 111001 00000 ddddd", "d");

        @Override
        public int encode() {
            return FORM.pack(rd);
        }
    }
}
