package weft.jit.opt;

import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Effect;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Order;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/** Which instructions can change what a load answers, or make its answer unsafe to use. */
final class Memory {
    private Memory() {}

    /** Whether the word that {@code access} read or wrote may be stale after {@code writer}. */
    static boolean invalidates(Instruction writer, Instruction access) {
        Alias alias = access.access().alias();
        if (alias.kind() == Alias.Kind.IMMUTABLE) {
            return false;
        }
        return changesAnything(writer)
                || (writer.has(Effect.COUNTS) && alias.kind() == Alias.Kind.RAW)
                || (writer.has(Effect.FREES) && holdsReference(access))
                || (writer.has(Effect.STORES)
                        && writer.access().alias().overlaps(alias)
                        && !(writer.op() == Op.STORE && writer.isApartFrom(access)));
    }

    /** Whether it can invalidate any access at all. */
    static boolean writes(Instruction it) {
        return it.has(Effect.STORES) || it.has(Effect.COUNTS) || changesAnything(it);
    }

    /** Whether any memory may be read, or be different afterwards. */
    static boolean changesAnything(Instruction it) {
        return it.has(Effect.RUNS_CODE) || it.has(Effect.SYNCHRONISES);
    }

    private static boolean holdsReference(Instruction access) {
        return access.op() == Op.LOAD_REF
                || access.op() == Op.SWAP_REF
                || access.access().width() == Width.REF;
    }

    /** Whether two accesses are to the very same bytes, seen the same way. */
    static boolean coincide(Instruction a, Instruction b) {
        return a.operand(0) == b.operand(0)
                && a.immediate() == b.immediate()
                && readAlike(a.access().width(), b.access().width())
                && a.access().alias().kind() == b.access().alias().kind()
                && a.access().alias().name().equals(b.access().alias().name());
    }

    static boolean readAlike(Width a, Width b) {
        return a.bytes() == b.bytes() && a.signed() == b.signed() && a.type() == b.type();
    }

    /** Makes a load answer what it would read from where {@code stored} was written. */
    static void forward(Instruction stored, Instruction load) {
        Width width = load.access().width();
        if (width.bytes() == 8) {
            load.replaceWith(stored);
        } else {
            load.become(width.signed() ? Op.SIGN_EXTEND : Op.ZERO_EXTEND, stored);
            load.setImmediate(width.bytes() * 8L).setDetail(null);
        }
    }

    /** Makes a {@link Op#LOAD_REF} answer {@code stored}, on which the function holds a count. */
    static void forwardCounted(Instruction stored, Instruction load, int index) {
        Block block = load.block();
        block.insert(
                index,
                block.function().create(Op.RETAIN, ValueType.VOID, stored).setPosition(load.position()));
        load.replaceWith(stored);
    }

    /** Replaces a load by a branch: the same load from {@code base}, or {@code otherwise} if that is null. */
    static void loadUnlessNull(Instruction load, Instruction base, Instruction otherwise) {
        Block block = load.block();
        Block join = block.splitAt(block.instructions().lastIndexOf(load));
        Block present = block.function().addBlock();
        new Emitter(block, load.position()).branch(base, present, join);
        Instruction loaded = present.append(block.function().createLike(load, base));
        present.appendJump(join);
        load.replaceWith(join.addPhi(load.type(), otherwise, loaded));
    }

    static Detail.Access access(Width width, Alias alias) {
        return new Detail.Access(width, alias, Order.RELAXED);
    }
}
