package weft.jit.arm64.isa;

/** The same operation on each lane of a 128-bit register. */
public sealed interface Simd extends Insn {
    /** An operation on integers, which wraps. */
    enum IntegerOp implements Operand {
        ADD(0b0_00),
        SUB(0b1_00),
        MUL(0b0_11);

        private final int bits;

        IntegerOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** An operation on bits. The inclusive or is {@link Floating.VectorOr}. */
    enum LogicalOp implements Operand.Numbered {
        AND,
        EOR
    }

    /** An operation on doubles. */
    enum RealOp implements Operand {
        FADD(0b0000),
        FSUB(0b0100),
        FMUL(0b1001),
        FDIV(0b1011);

        private final int bits;

        RealOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** The size of a lane, as dup encodes it. */
    enum Lane implements Operand {
        BYTE(Size.BYTE),
        HALF(Size.HALF),
        WORD(Size.WORD),
        DOUBLE(Size.DOUBLE);

        private final Size size;

        Lane(Size size) {
            this.size = size;
        }

        public Size size() {
            return size;
        }

        @Override
        public int bits() {
            return size.bytes();
        }
    }

    /** add, sub and mul. */
    record Integers(IntegerOp op, Size size, V rd, V rn, V rm) implements Simd {
        static final Form FORM = new Form("01 o 01110 zz 1 mmmmm 100 oo 1 nnnnn ddddd", "ozdnm");

        public Integers {
            Form.require(op != IntegerOp.MUL || size != Size.DOUBLE, "lanes of at most 32 bits to multiply");
        }

        @Override
        public int encode() {
            return FORM.pack(op, size, rd, rn, rm);
        }
    }

    /** and and eor. */
    record Logical(LogicalOp op, V rd, V rn, V rm) implements Simd {
        static final Form FORM = new Form("01 o 01110 001 mmmmm 000111 nnnnn ddddd", "odnm");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm);
        }
    }

    /** The four operations, on two doubles. */
    record Reals(RealOp op, V rd, V rn, V rm) implements Simd {
        static final Form FORM = new Form("01 o 01110 o 11 mmmmm 11 o 1 o 1 nnnnn ddddd", "odnm");

        @Override
        public int encode() {
            return FORM.pack(op, rd, rn, rm);
        }
    }

    /** dup: the low bits of a general register, in every lane. */
    record Spread(Lane lane, V rd, GprOrZr rn) implements Simd {
        static final Form FORM = new Form("01001110000 0 llll 000011 nnnnn ddddd", "ldn");

        @Override
        public int encode() {
            return FORM.pack(lane, rd, rn);
        }
    }

    /** dup: a double, in both lanes. */
    record SpreadReal(V rd, V rn) implements Simd {
        static final Form FORM = new Form("01001110000 01000 000001 nnnnn ddddd", "dn");

        @Override
        public int encode() {
            return FORM.pack(rd, rn);
        }
    }

    /** addp: the sum of the two 64-bit integers. */
    record SumLanes(V rd, V rn) implements Simd {
        static final Form FORM = new Form("01011110 11 11000 11011 10 nnnnn ddddd", "dn");

        @Override
        public int encode() {
            return FORM.pack(rd, rn);
        }
    }
}
