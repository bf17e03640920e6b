package weft.jit.arm64.isa;

/** Plain loads and stores. */
public sealed interface Memory extends Insn {
    /** How an index register is widened. LSL takes all 64 bits. */
    enum IndexExtend implements Operand {
        UXTW(0b010),
        LSL(0b011),
        SXTW(0b110),
        SXTX(0b111);

        private final int bits;

        IndexExtend(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** Whether an index counts bytes or elements. */
    enum Scaling implements Operand.Numbered {
        BYTES,
        ELEMENTS
    }

    /** A load relative to the instruction. */
    enum LiteralOp implements Operand {
        LDR_W(0b00_0),
        LDR_X(0b01_0),
        LDRSW_X(0b10_0),
        LDR_S(0b00_1),
        LDR_D(0b01_1),
        LDR_Q(0b10_1);

        private final int bits;

        LiteralOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }

        public Access access() {
            return Access.valueOf(name());
        }
    }

    /** What a line is wanted for, in which cache, and whether it will be used again. */
    enum PrefetchOp implements Operand {
        PLDL1KEEP(0b00000),
        PLDL1STRM(0b00001),
        PLDL2KEEP(0b00010),
        PSTL1KEEP(0b10000),
        PSTL1STRM(0b10001),
        PSTL2KEEP(0b10010);

        private final int bits;

        PrefetchOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** An access at an aligned, unsigned offset. */
    record Scaled(Access access, Transferred rt, GprOrSp base, Imm.Scaled offset) implements Memory {
        static final Form FORM = new Form("aa 111 a 01 aa iiiiiiiiiiii nnnnn ttttt", "atni");

        public Scaled {
            requireKind(access, rt);
        }

        @Override
        public int encode() {
            return FORM.pack(access, rt, base, offset);
        }
    }

    /** ldur and stur: an access at a small signed offset. */
    record Unscaled(Access access, Transferred rt, GprOrSp base, Imm.Unscaled offset) implements Memory {
        static final Form FORM = new Form("aa 111 a 00 aa 0 iiiiiiiii 00 nnnnn ttttt", "atni");

        public Unscaled {
            requireKind(access, rt);
        }

        @Override
        public int encode() {
            return FORM.pack(access, rt, base, offset);
        }
    }

    /** An access that adds the offset to its base, before or after. */
    record Writeback(Access access, Transferred rt, GprOrSp base, Imm.Unscaled offset, Indexing indexing)
            implements Memory {
        static final Form FORM = new Form("aa 111 a 00 aa 0 iiiiiiiii xx nnnnn ttttt", "atnix");

        public Writeback {
            requireKind(access, rt);
            Form.require(indexing != Indexing.OFFSET, "an update of the base");
            requireDistinct(rt, base);
        }

        @Override
        public int encode() {
            return FORM.pack(access, rt, base, offset, indexing);
        }
    }

    /** An access at a base plus a register. */
    record Indexed(Access access, Transferred rt, GprOrSp base, GprOrZr index, IndexExtend extend, Scaling scaling)
            implements Memory {
        static final Form FORM = new Form("aa 111 a 00 aa 1 mmmmm eee s 10 nnnnn ttttt", "atnmes");

        public Indexed {
            requireKind(access, rt);
        }

        @Override
        public int encode() {
            return FORM.pack(access, rt, base, index, extend, scaling);
        }
    }

    /** An access to two adjacent values. */
    record Pair(
            PairAccess access, Transferred rt, Transferred rt2, GprOrSp base, Imm.PairOffset offset, Indexing indexing)
            implements Memory {
        static final Form FORM = new Form("aa 101 a 0 xx a iiiiiii uuuuu nnnnn ttttt", "atunix");

        public Pair {
            requireKind(access.each(), rt);
            requireKind(access.each(), rt2);
            if (access.each().isLoad()) {
                requireDistinct(rt, rt2);
            }
            if (indexing != Indexing.OFFSET) {
                requireDistinct(rt, base);
                requireDistinct(rt2, base);
            }
        }

        @Override
        public int encode() {
            return FORM.pack(access, rt, rt2, base, offset, indexing);
        }
    }

    /** A load of a constant that lies near the code. */
    record Literal(LiteralOp op, Transferred rt, Imm.Offset19 offset) implements Memory {
        static final Form FORM = new Form("oo 011 o 00 iiiiiiiiiiiiiiiiiii ttttt", "oti");

        public Literal {
            requireKind(op.access(), rt);
        }

        @Override
        public int encode() {
            return FORM.pack(op, rt, offset);
        }
    }

    /** prfm. The offset is scaled as for {@link Access#LDR_X}. */
    record Prefetch(PrefetchOp op, GprOrSp base, Imm.Scaled offset) implements Memory {
        static final Form FORM = new Form("1111100110 iiiiiiiiiiii nnnnn ooooo", "oni");

        @Override
        public int encode() {
            return FORM.pack(op, base, offset);
        }
    }

    private static void requireKind(Access access, Transferred register) {
        Form.require(access.isVector() == register instanceof V, "a register of the kind accessed");
    }

    private static void requireDistinct(Operand first, Operand second) {
        Form.require(!first.equals(second), "one value for each register");
    }
}
