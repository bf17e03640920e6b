package weft.jit.opt.ownership;

import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Effect;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Memory;

/**
 * The guarantee for a counted load: even if another processor empties the slot and the object dies, its memory stays as it
 * is until this code runs something that {@link Effect#FREES}. Until then it can be read without a count. But it may be
 * dead, so neither it nor its payload may be retained, and it may not be given a reference to hold.
 */
final class NothingFreed implements Guarantee {
    /** How many empty blocks are passed on the way to a handler's first instruction. */
    private static final int MOST_JUMPS = 100;

    private final Instruction object;

    NothingFreed(Instruction object) {
        this.object = object;
    }

    /** Whether an object that the function does not count could be freed here, or be given a count by another name. */
    static boolean endangersUncounted(Instruction it) {
        return it.has(Effect.FREES)
                || it.has(Effect.COUNTS)
                || Memory.changesAnything(it)
                || it.op().convertsCount();
    }

    @Override
    public boolean endsAt(Instruction it) {
        return switch (it.op()) {
            case RETAIN -> Owners.maySustain(it.operand(0), object);
            case STORE ->
                it.access().width() == Width.REF || it.access().alias().kind() == Alias.Kind.RAW;
            case LOAD_REF -> false;
            case CALL -> !isPanic(it);
            default -> endangersUncounted(it);
        };
    }

    /** Whether a call never returns, is given no object, and unwinds straight into this object's release. */
    private boolean isPanic(Instruction call) {
        Block handler = call.handler();
        if (handler == null || !CountSpan.isDeadEnd(call.block().successor(0))) {
            return false;
        }
        boolean takesNumbers = call.symbol().equals(RuntimeFunction.PANIC_INDEX.symbol());
        for (int i = 0; !takesNumbers && i < call.operandCount(); i++) {
            if (!call.operand(i).op().isFloating()) {
                return false;
            }
        }
        Instruction first = firstIn(handler);
        for (int jumps = 0; first.op() == Op.JUMP && jumps < MOST_JUMPS; jumps++) {
            first = firstIn(first.block().successor(0));
        }
        return first.op().isRelease() && first.operand(0) == object;
    }

    private static Instruction firstIn(Block block) {
        int index = 0;
        while (block.instructions().get(index).isRemoved()) {
            index++;
        }
        return block.instructions().get(index);
    }
}
