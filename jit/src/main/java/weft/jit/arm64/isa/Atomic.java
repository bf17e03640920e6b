package weft.jit.arm64.isa;

/** Ordered accesses and atomic updates. */
public sealed interface Atomic extends Insn {
    /** How the old value and the operand combine. LDCLR clears the bits of the operand; LDSET sets them. */
    enum UpdateOp implements Operand.Numbered {
        LDADD,
        LDCLR,
        LDEOR,
        LDSET,
        LDSMAX,
        LDSMIN,
        LDUMAX,
        LDUMIN,
        SWP
    }

    /** A releasing store or an acquiring load. */
    enum OrderedOp implements Operand.Numbered {
        STLR,
        LDAR
    }

    /** A load that opens an exclusive pair, plain or acquiring. */
    enum ExclusiveLoadOp implements Operand.Numbered {
        LDXR,
        LDAXR
    }

    /** A store that closes an exclusive pair, plain or releasing. */
    enum ExclusiveStoreOp implements Operand.Numbered {
        STXR,
        STLXR
    }

    /** Combines rs into memory and leaves the old value in rt. */
    record Update(UpdateOp op, Size size, Ordering ordering, GprOrZr rs, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 111000 rr 1 sssss oooo 00 nnnnn ttttt", "ozrstn");

        @Override
        public int encode() {
            return FORM.pack(op, size, ordering, rs, rt, base);
        }
    }

    /** Stores rt if memory holds rs, and leaves the old value in rs. */
    record CompareAndSwap(Size size, Ordering ordering, GprOrZr rs, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 0010001 r 1 sssss r 11111 nnnnn ttttt", "zrstn");

        @Override
        public int encode() {
            return FORM.pack(size, ordering, rs, rt, base);
        }
    }

    /** ldar and stlr. */
    record Ordered(OrderedOp op, Size size, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 0010001 o 0 11111 1 11111 nnnnn ttttt", "oztn");

        @Override
        public int encode() {
            return FORM.pack(op, size, rt, base);
        }
    }

    /** ldapr: an acquiring load that may pass an earlier releasing store. */
    record LoadAcquirePc(Size size, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 111000 10 1 11111 1100 00 nnnnn ttttt", "ztn");

        @Override
        public int encode() {
            return FORM.pack(size, rt, base);
        }
    }

    /** ldxr and ldaxr. */
    record LoadExclusive(ExclusiveLoadOp op, Size size, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 0010000 1 0 11111 o 11111 nnnnn ttttt", "oztn");

        @Override
        public int encode() {
            return FORM.pack(op, size, rt, base);
        }
    }

    /** stxr and stlxr. The status is 0 if the store was made. */
    record StoreExclusive(ExclusiveStoreOp op, Size size, GprOrZr status, GprOrZr rt, GprOrSp base) implements Atomic {
        static final Form FORM = new Form("zz 0010000 0 0 sssss o 11111 nnnnn ttttt", "ozstn");

        public StoreExclusive {
            Form.require(!status.equals(rt) && !status.equals(base), "a status register of its own");
        }

        @Override
        public int encode() {
            return FORM.pack(op, size, status, rt, base);
        }
    }
}
