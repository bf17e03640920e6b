package weft.jit.opt.ownership;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Effect;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Memory;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;

/**
 * Cancels a new count against the releases that end it, when the object would have lived without it. No such
 * release can be the last, so every {@code dispose} runs when it did.
 *
 * <p>The count of a {@link Op#RETAIN} is spare while the function's other hold on the object lasts, and only the
 * function's own releases and hand-overs can end that. The count of a {@link Op#LOAD_REF} is spare until anything
 * can free memory, provided that nothing is kept from the object: for that long even a dead object is intact.
 */
public final class Counts {
    /** How many instructions are followed per count, which keeps the pass linear. */
    private static final int REACH = 1000;

    private final Instruction acquisition;
    private final Instruction object;
    private final Instruction holder;
    private final List<Instruction> releases = new ArrayList<>();

    /** For each block that is entered with the count held, by how many edges. */
    private final Map<Block, Integer> entered = new LinkedHashMap<>();

    private final List<Block> work = new ArrayList<>();
    private int steps;

    /** A store earlier in this block that may have put the function's other hold into a slot. */
    private @Nullable Instruction handOver;

    /** That release may check, and then the object may be gone, so nothing but its own release may follow. */
    private boolean displacedIsReleased;

    /** Whether the object is sure to live, so that all that matters is whether the count is passed on. */
    private final boolean lent;

    private Counts(Instruction acquisition, boolean lent) {
        this.acquisition = acquisition;
        this.lent = lent;
        object = acquisition.op() == Op.RETAIN ? acquisition.operand(0) : acquisition;
        holder = holderOf(object);
    }

    public static boolean run(Function function, Program program) {
        if (!function.mayHold(Op.RETAIN) && !function.mayHold(Op.LOAD_REF)) {
            return false;
        }
        // In `a.b.c` the counts overlap: the release of b is in the way of c's count until the first sweep is over.
        boolean changed = sweep(function);
        if (changed) {
            sweep(function);
        }
        return changed;
    }

    private static boolean sweep(Function function) {
        boolean changed = false;
        // Inner counts go first, so that their releases are out of the way of outer ones.
        for (Block block : function.blocks().reversed()) {
            for (int i = block.instructions().size() - 1; i >= 0; i--) {
                Instruction it = block.instructions().get(i);
                if (!it.isRemoved() && (it.op() == Op.RETAIN || it.op() == Op.LOAD_REF)) {
                    changed |= new Counts(it, false).cancel(block, i + 1);
                }
            }
        }
        return changed;
    }

    /** The object whose life implies this one's: an immutable object keeps its fields. */
    private static Instruction holderOf(Instruction value) {
        Instruction holder = value;
        while (Values.isImmutableLoad(holder)) {
            holder = holder.operand(0);
        }
        return holder;
    }

    /** Whether the value arrives with a hold of its own, which depends on no other value of this function. */
    private static boolean isIndependent(Instruction value) {
        return switch (value.op()) {
            case PARAMETER, CALL, CALL_INDIRECT, LOAD_REF, SWAP_REF, NEW, ADOPT, VIEW, ADDRESS, CONSTANT -> true;
            default -> false;
        };
    }

    /** The releases that end the count of a {@link Op#LOAD_REF}; none if it may end in another way. */
    static List<Instruction> releasesUnlessKept(Instruction load) {
        Counts counts = new Counts(load, true);
        boolean ends =
                counts.endsInReleases(load.block(), load.block().instructions().indexOf(load) + 1);
        return ends ? counts.releases : List.of();
    }

    private boolean endsInReleases(Block home, int start) {
        boolean spare =
                (isIndependent(holder) || holder.op() == Op.PHI || holder.op() == Op.MAKE) && follow(home, start);
        while (spare && !work.isEmpty()) {
            Block block = work.removeLast();
            spare = block != home && follow(block, 0);
        }
        if (!spare || releases.isEmpty()) {
            return false;
        }
        for (Map.Entry<Block, Integer> entry : entered.entrySet()) {
            Block block = entry.getKey();
            if (entry.getValue() != block.predecessorCount() && !onlyLeaves(block)) {
                return false;
            }
        }
        return true;
    }

    private boolean cancel(Block home, int start) {
        if (!endsInReleases(home, start)) {
            return false;
        }
        for (Instruction release : releases) {
            release.remove();
        }
        if (acquisition.op() == Op.RETAIN) {
            acquisition.remove();
        } else {
            Alias alias = acquisition.access().alias();
            acquisition.become(Op.LOAD, acquisition.operand(0)).setDetail(Memory.access(Width.REF, alias));
        }
        return true;
    }

    private static boolean onlyLeaves(Block block) {
        return block.instructions().getFirst().op() == Op.UNREACHABLE;
    }

    /** Answers whether the count is spare through the rest of this block. */
    private boolean follow(Block block, int start) {
        for (int i = start; i < block.instructions().size(); i++) {
            Instruction it = block.instructions().get(i);
            if (it.isRemoved()) {
                continue;
            }
            if (it.op().isRelease() && it.operand(0) == object) {
                releases.add(it);
                handOver = null;
                displacedIsReleased = false;
                return true;
            }
            if (it.op() == Op.JUMP && handOver != null && block.successor(0).predecessorCount() == 1) {
                // An inner release that has been cancelled leaves such a jump, between a constructor's stores and this
                // one.
                return ++steps <= REACH && follow(block.successor(0), 0);
            }
            boolean needed = lent ? keeps(it) : acquisition.op() == Op.RETAIN ? endsHold(it) : needsLoadedCount(it);
            if (needed || it.op() == Op.RETURN || it.op() == Op.UNWIND || ++steps > REACH) {
                return false;
            }
        }
        if (handOver != null) {
            // The state is not kept per path, so it must not outlive its block.
            return false;
        }
        for (Block target : block.successors()) {
            if (lent && leavesOnNull(block, target)) {
                continue;
            }
            Integer edges = entered.get(target);
            entered.put(target, edges == null ? 1 : edges + 1);
            if (edges == null) {
                work.add(target);
            }
        }
        return true;
    }

    /** Null has no count to end, so a failed test of it need not release it. */
    private boolean leavesOnNull(Block from, Block target) {
        Instruction test = from.last();
        return test.op() == Op.BRANCH
                && test.operand(0) == object
                && target != from.successor(0)
                && target.last().op() == Op.UNREACHABLE;
    }

    private boolean keeps(Instruction it) {
        return switch (it.op()) {
            case RETAIN, GIVE, ADOPT, VIEW, MAKE ->
                Arrays.stream(it.operands()).anyMatch(each -> each.withoutBits() == object);
            case STORE, SWAP_REF -> it.operand(1).withoutBits() == object;
            default -> false;
        };
    }

    private boolean endsHold(Instruction it) {
        if (it.op() == Op.RETAIN && it.operand(0) == object) {
            // The next release may be this one's.
            return true;
        }
        if (holder.op() == Op.PARAMETER) {
            return false;
        }
        if (it.op() == Op.SWAP_REF || (it.op() == Op.STORE && it.access().width() == Width.REF)) {
            boolean replacesHold = displacedIsReleased || (handOver != null && it.op() == Op.SWAP_REF);
            handOver = handOver == null && mayHold(it.operand(1)) ? it : handOver;
            return replacesHold;
        }
        if (handOver != null) {
            return disturbsSlot(it);
        }
        return (it.op().isRelease() || it.op().convertsCount()) && mayHold(it.operand(0));
    }

    /** Whether a count on the value may be all that keeps the object alive. */
    private boolean mayHold(Instruction value) {
        Instruction other = holderOf(value);
        return other == holder || !isIndependent(other) || !isIndependent(holder);
    }

    /** Once its hold has gone into a slot, the object is as safe as one that was read from there without a count. */
    private boolean disturbsSlot(Instruction it) {
        if (displacedIsReleased) {
            return true;
        }
        return switch (it.op()) {
            case RETAIN -> mayHold(it.operand(0));
            case RELEASE_INERT -> {
                displacedIsReleased = true;
                yield it.operand(0) != handOver;
            }
            default -> endangersUncounted(it);
        };
    }

    private boolean needsLoadedCount(Instruction it) {
        return switch (it.op()) {
            case RETAIN -> {
                Instruction kept = holderOf(it.operand(0));
                yield kept == object || !isIndependent(kept);
            }
            case STORE ->
                it.access().width() == Width.REF || it.access().alias().kind() == Alias.Kind.RAW;
            case LOAD_REF -> false;
            case CALL -> !isPanic(it);
            default -> endangersUncounted(it);
        };
    }

    /** Whether an object that the function does not count could be freed here, or be given a count by another name. */
    private static boolean endangersUncounted(Instruction it) {
        return it.has(Effect.FREES)
                || it.has(Effect.COUNTS)
                || Memory.changesAnything(it)
                || it.op().convertsCount();
    }

    /** Whether a call never returns, is given no object, and unwinds straight into this one's release. */
    private boolean isPanic(Instruction call) {
        Block handler = call.handler();
        if (handler == null || !onlyLeaves(call.block().successor(0))) {
            return false;
        }
        for (int i = 0; i < call.operandCount(); i++) {
            if (!call.operand(i).op().isFloating() && !call.symbol().equals(RuntimeFunction.PANIC_INDEX.symbol())) {
                return false;
            }
        }
        Instruction first = firstIn(handler);
        while (first.op() == Op.JUMP && ++steps < REACH) {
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
