package weft.jit.arm64.isa;

import static weft.jit.arm64.isa.Syntax.line;
import static weft.jit.arm64.isa.Syntax.name;
import static weft.jit.arm64.isa.Syntax.register;
import static weft.jit.arm64.isa.Syntax.w;
import static weft.jit.arm64.isa.Syntax.x;

/** The text of loads, stores and atomic updates. */
final class MemorySyntax {
    private MemorySyntax() {}

    static String text(Memory insn, Disassembler.Targets targets) {
        return switch (insn) {
            case Memory.Scaled(var access, var rt, var base, var offset) ->
                line(mnemonic(access), moved(access, rt), address(base, offset.bytes(access), Indexing.OFFSET));
            case Memory.Unscaled(var access, var rt, var base, var offset) ->
                line(
                        mnemonic(access).replace("r", "ur"),
                        moved(access, rt),
                        address(base, offset.bytes(), Indexing.OFFSET));
            case Memory.Writeback(var access, var rt, var base, var offset, var indexing) ->
                line(mnemonic(access), moved(access, rt), address(base, offset.bytes(), indexing));
            case Memory.Indexed indexed ->
                line(mnemonic(indexed.access()), moved(indexed.access(), indexed.rt()), address(indexed));
            case Memory.Pair(var access, var rt, var rt2, var base, var offset, var indexing) ->
                line(
                        mnemonic(access),
                        moved(access.each(), rt),
                        moved(access.each(), rt2),
                        address(base, offset.bytes(access), indexing));
            case Memory.Literal(var op, var rt, var offset) ->
                line(mnemonic(op), moved(op.access(), rt), targets.name(offset.bytes()));
            case Memory.Prefetch(var op, var base, var offset) ->
                line("prfm", name(op), address(base, offset.bytes(Access.LDR_X), Indexing.OFFSET));
        };
    }

    static String text(Atomic insn) {
        return switch (insn) {
            case Atomic.Update(var op, var size, var ordering, var rs, var rt, var base) ->
                atomic(name(op) + suffix(ordering), size, register(size.width(), rs), rt, base);
            case Atomic.CompareAndSwap(var size, var ordering, var rs, var rt, var base) ->
                atomic("cas" + suffix(ordering), size, register(size.width(), rs), rt, base);
            case Atomic.Ordered(var op, var size, var rt, var base) -> atomic(name(op), size, "", rt, base);
            case Atomic.LoadAcquirePc(var size, var rt, var base) -> atomic("ldapr", size, "", rt, base);
            case Atomic.LoadExclusive(var op, var size, var rt, var base) -> atomic(name(op), size, "", rt, base);
            case Atomic.StoreExclusive(var op, var size, var status, var rt, var base) ->
                atomic(name(op), size, w(status), rt, base);
        };
    }

    private static String atomic(String stem, Size size, String first, GprOrZr rt, GprOrSp base) {
        String suffix =
                switch (size) {
                    case BYTE -> "b";
                    case HALF -> "h";
                    case WORD, DOUBLE -> "";
                };
        return line(stem + suffix, first, register(size.width(), rt), address(base, 0, Indexing.OFFSET));
    }

    private static String suffix(Ordering ordering) {
        return switch (ordering) {
            case RELAXED -> "";
            case RELEASE -> "l";
            case ACQUIRE -> "a";
            case ACQ_REL -> "al";
        };
    }

    private static String mnemonic(Enum<?> access) {
        String name = name(access);
        int suffix = name.indexOf('_');
        return suffix < 0 ? name : name.substring(0, suffix);
    }

    private static String moved(Access access, Transferred register) {
        String name = name(access);
        return switch (register) {
            case V vector -> name.substring(name.length() - 1) + vector.bits();
            case GprOrZr general -> name.endsWith("_x") ? x(general) : w(general);
        };
    }

    private static String address(GprOrSp base, int offset, Indexing indexing) {
        return "[" + x(base)
                + switch (indexing) {
                    case OFFSET -> offset == 0 ? "]" : ", #" + offset + "]";
                    case PRE -> ", #" + offset + "]!";
                    case POST -> "], #" + offset;
                };
    }

    private static String address(Memory.Indexed insn) {
        String index =
                switch (insn.extend()) {
                    case UXTW, SXTW -> w(insn.index());
                    case LSL, SXTX -> x(insn.index());
                };
        String amount =
                insn.scaling() == Memory.Scaling.ELEMENTS ? " #" + insn.access().scale() : "";
        String extend = insn.extend() == Memory.IndexExtend.LSL && amount.isEmpty() ? "" : ", " + name(insn.extend());
        return "[" + x(insn.base()) + ", " + index + extend + amount + "]";
    }
}
