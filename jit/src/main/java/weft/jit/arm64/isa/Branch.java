package weft.jit.arm64.isa;

/** Transfers of control. An offset counts from the branch itself. */
public sealed interface Branch extends Insn {
    /** A jump, or a call that leaves its return address in x30. */
    enum JumpOp implements Operand.Numbered {
        B,
        BL
    }

    /** A jump, call or return through a register. */
    enum RegisterOp implements Operand.Numbered {
        BR,
        BLR,
        RET
    }

    /** Which outcome of a test takes the branch. */
    enum When implements Operand.Numbered {
        ZERO,
        NONZERO;

        public When inverted() {
            return this == ZERO ? NONZERO : ZERO;
        }
    }

    /** b and bl. */
    record Jump(JumpOp op, Imm.Offset26 offset) implements Branch {
        static final Form FORM = new Form("o 00101 iiiiiiiiiiiiiiiiiiiiiiiiii", "oi");

        @Override
        public int encode() {
            return FORM.pack(op, offset);
        }
    }

    /** b.cond. */
    record Conditional(Condition condition, Imm.Offset19 offset) implements Branch {
        static final Form FORM = new Form("01010100 iiiiiiiiiiiiiiiiiii 0 cccc", "ci");

        @Override
        public int encode() {
            return FORM.pack(condition, offset);
        }
    }

    /** cbz and cbnz. */
    record Compare(When when, Width width, GprOrZr rt, Imm.Offset19 offset) implements Branch {
        static final Form FORM = new Form("w 011010 o iiiiiiiiiiiiiiiiiii ttttt", "owti");

        @Override
        public int encode() {
            return FORM.pack(when, width, rt, offset);
        }
    }

    /** tbz and tbnz. */
    record TestBit(When when, GprOrZr rt, Imm.U6 bit, Imm.Offset14 offset) implements Branch {
        static final Form FORM = new Form("b 011011 o bbbbb iiiiiiiiiiiiii ttttt", "otbi");

        @Override
        public int encode() {
            return FORM.pack(when, rt, bit, offset);
        }
    }

    /** br, blr and ret. */
    record Register(RegisterOp op, GprOrZr rn) implements Branch {
        static final Form FORM = new Form("1101011 00 oo 11111 000000 nnnnn 00000", "on");

        @Override
        public int encode() {
            return FORM.pack(op, rn);
        }
    }
}
