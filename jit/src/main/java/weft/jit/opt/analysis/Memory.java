package weft.jit.opt.analysis;

import weft.jit.ir.Alias;
import weft.jit.ir.Detail;
import weft.jit.ir.Effect;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Order;
import weft.jit.ir.Width;

/** Which instructions can change what a load answers, or make its answer unsafe to use. */
public final class Memory {
    private Memory() {}

    /** Whether the word that {@code access} read or wrote may be stale after {@code writer}. */
    public static boolean invalidates(Instruction writer, Instruction access) {
        Alias alias = access.access().alias();
        if (alias.kind() == Alias.Kind.IMMUTABLE) {
            return false;
        }
        return changesAnything(writer)
                || (writer.has(Effect.COUNTS) && alias.kind() == Alias.Kind.RAW)
                || (writer.has(Effect.FREES) && access.access().width() == Width.REF)
                || (writer.has(Effect.STORES)
                        && writer.access().alias().overlaps(alias)
                        && !(writer.op() == Op.STORE && areDisjoint(writer, access)));
    }

    /** Whether it can invalidate any access at all. */
    public static boolean writes(Instruction it) {
        return it.has(Effect.STORES) || it.has(Effect.COUNTS) || changesAnything(it);
    }

    /** Whether any memory may be read, or be different afterwards. */
    public static boolean changesAnything(Instruction it) {
        return it.has(Effect.RUNS_CODE) || it.has(Effect.SYNCHRONISES);
    }

    /** Whether two accesses are to different bytes from one base. */
    private static boolean areDisjoint(Instruction a, Instruction b) {
        return a.operand(0) == b.operand(0)
                && (a.immediate() + a.access().width().bytes() <= b.immediate()
                        || b.immediate() + b.access().width().bytes() <= a.immediate());
    }

    /** Whether two accesses are to the very same bytes, seen the same way. */
    public static boolean coincide(Instruction a, Instruction b) {
        return a.operand(0) == b.operand(0)
                && a.immediate() == b.immediate()
                && readAlike(a.access().width(), b.access().width())
                && a.access().alias().kind() == b.access().alias().kind()
                && a.access().alias().name().equals(b.access().alias().name());
    }

    public static boolean readAlike(Width a, Width b) {
        return a.bytes() == b.bytes() && a.signed() == b.signed() && a.type() == b.type();
    }

    public static Detail.Access access(Width width, Alias alias) {
        return new Detail.Access(width, alias, Order.RELAXED);
    }
}
