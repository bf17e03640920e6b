package weft.jit.arm64.isa;

/** Hints, barriers, traps, cache maintenance and system registers. */
public sealed interface Control extends Insn {
    /** An instruction with no effect on registers or memory. */
    enum HintOp implements Operand.Numbered {
        NOP,
        YIELD,
        WFE,
        WFI,
        SEV,
        SEVL
    }

    /** A barrier that waits for completion, or one that only orders. */
    enum BarrierOp implements Operand.Numbered {
        DSB,
        DMB
    }

    /** Who must observe a barrier (the inner shareable domain, or the system), and for which accesses. */
    enum Domain implements Operand {
        ISHLD(0b1001),
        ISHST(0b1010),
        ISH(0b1011),
        LD(0b1101),
        ST(0b1110),
        SY(0b1111);

        private final int bits;

        Domain(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** An operation on the cache line at an address. */
    enum CacheOp implements Operand {
        DC_ZVA(0b0100),
        IC_IVAU(0b0101),
        DC_CVAC(0b1010),
        DC_CVAU(0b1011),
        DC_CIVAC(0b1110);

        private final int bits;

        CacheOp(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }
    }

    /** A register that user code may read. */
    enum SystemRegister implements Operand {
        CTR_EL0(0b0000_0000_001),
        DCZID_EL0(0b0000_0000_111),
        NZCV(0b0100_0010_000),
        FPCR(0b0100_0100_000),
        FPSR(0b0100_0100_001),
        TPIDR_EL0(0b1101_0000_010),
        CNTFRQ_EL0(0b1110_0000_000),
        CNTVCT_EL0(0b1110_0000_010);

        private final int bits;

        SystemRegister(int bits) {
            this.bits = bits;
        }

        @Override
        public int bits() {
            return bits;
        }

        public boolean isWritable() {
            return this == NZCV || this == FPCR || this == FPSR || this == TPIDR_EL0;
        }
    }

    /** nop, yield and the event hints. */
    record Hint(HintOp op) implements Control {
        static final Form FORM = new Form("11010101000000110010 0000 ooo 11111", "o");

        @Override
        public int encode() {
            return FORM.pack(op);
        }
    }

    /** dmb and dsb. */
    record Barrier(BarrierOp op, Domain domain) implements Control {
        static final Form FORM = new Form("11010101000000110011 dddd 10 o 11111", "od");

        @Override
        public int encode() {
            return FORM.pack(op, domain);
        }
    }

    /** isb: later instructions are fetched afresh. */
    record InstructionBarrier() implements Control {
        static final Form FORM = new Form("11010101000000110011 1111 110 11111", "");

        @Override
        public int encode() {
            return FORM.pack();
        }
    }

    /** clrex. */
    record ClearExclusive() implements Control {
        static final Form FORM = new Form("11010101000000110011 1111 010 11111", "");

        @Override
        public int encode() {
            return FORM.pack();
        }
    }

    /** brk. */
    record Breakpoint(Imm.U16 imm) implements Control {
        static final Form FORM = new Form("11010100001 iiiiiiiiiiiiiiii 00000", "i");

        @Override
        public int encode() {
            return FORM.pack(imm);
        }
    }

    /** udf: a word that will never be an instruction. */
    record Undefined(Imm.U16 imm) implements Control {
        static final Form FORM = new Form("0000000000000000 iiiiiiiiiiiiiiii", "i");

        @Override
        public int encode() {
            return FORM.pack(imm);
        }
    }

    /** dc and ic. */
    record Cache(CacheOp op, GprOrZr rt) implements Control {
        static final Form FORM = new Form("1101010100001 011 0111 oooo 001 ttttt", "ot");

        @Override
        public int encode() {
            return FORM.pack(op, rt);
        }
    }

    /** mrs. */
    record ReadSystem(GprOrZr rt, SystemRegister register) implements Control {
        static final Form FORM = new Form("1101010100111 011 rrrrrrrrrrr ttttt", "tr");

        @Override
        public int encode() {
            return FORM.pack(rt, register);
        }
    }

    /** msr. */
    record WriteSystem(SystemRegister register, GprOrZr rt) implements Control {
        static final Form FORM = new Form("1101010100011 011 rrrrrrrrrrr ttttt", "rt");

        public WriteSystem {
            Form.require(register.isWritable(), "a writable register");
        }

        @Override
        public int encode() {
            return FORM.pack(register, rt);
        }
    }
}
