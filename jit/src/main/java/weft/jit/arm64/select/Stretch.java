package weft.jit.arm64.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * Consecutive instructions that only compute, load and store, and how accesses to neighbouring doubles may be moved
 * together among them. Those before {@link #start} end the block's only predecessor, where a null test often leaves the
 * first of two loads.
 */
final class Stretch {
    /** Bounds the searches, which are quadratic. */
    private static final int LONGEST = 200;

    private final List<Instruction> instructions;
    private final int start;
    private final Map<Instruction, Integer> indexes = new HashMap<>();

    /** For a store, the earlier one that can be put off and made with it. */
    private final Map<Instruction, Instruction> partners = new HashMap<>();

    private Stretch(List<Instruction> before, List<Instruction> own) {
        instructions = new ArrayList<>(before);
        instructions.addAll(own);
        start = before.size();
        for (Instruction it : instructions) {
            indexes.put(it, indexes.size());
        }
        for (int at = start; at < size(); at++) {
            if (isFloatStore(get(at)) && !partners.containsKey(get(at))) {
                findPartner(at);
            }
        }
    }

    /** The stretches of a block that have enough floating arithmetic to be worth a search. */
    static List<Stretch> of(Block block) {
        List<Stretch> stretches = new ArrayList<>(0);
        List<Instruction> all = block.instructions();
        int first = 0;
        int arithmetic = 0;
        for (int end = 0; end < all.size(); end++) {
            if (isPlain(all.get(end)) && end - first < LONGEST) {
                arithmetic += Twins.isArithmetic(all.get(end).op()) ? 1 : 0;
                continue;
            }
            if (arithmetic > 1) {
                stretches.add(new Stretch(first == 0 ? leadingInto(block) : List.of(), all.subList(first, end)));
            }
            first = end + 1;
            arithmetic = 0;
        }
        return stretches;
    }

    private static List<Instruction> leadingInto(Block block) {
        if (block.predecessorCount() != 1 || block.predecessor(0).last().op() != Op.BRANCH) {
            return List.of();
        }
        List<Instruction> all = block.predecessor(0).instructions();
        int end = all.size() - 1;
        int first = end;
        while (first > 0 && end - first < LONGEST && isPlain(all.get(first - 1))) {
            first--;
        }
        return all.subList(first, end);
    }

    private static boolean isPlain(Instruction it) {
        return it.op().isPure() || it.op() == Op.LOAD || it.op() == Op.STORE;
    }

    int start() {
        return start;
    }

    int size() {
        return instructions.size();
    }

    Instruction get(int index) {
        return instructions.get(index);
    }

    boolean has(Instruction it) {
        return indexes.containsKey(it);
    }

    /** -1 for one that is elsewhere. */
    int indexOf(Instruction it) {
        return indexes.getOrDefault(it, -1);
    }

    @Nullable
    Instruction storeBefore(Instruction store) {
        return partners.get(store);
    }

    /** An index before which one load could read both words, or -1. */
    int placeForLoads(Instruction low, Instruction high) {
        if (!has(low) || !has(high) || !isNextWord(low, high)) {
            return -1;
        }
        int first = Math.min(indexOf(low), indexOf(high));
        int last = Math.max(indexOf(low), indexOf(high));
        if (last < start) {
            return -1;
        }
        int early = Math.max(first, start);
        if (!isWrittenBetween(get(first), first, early) && !isWrittenBetween(get(last), early, last)) {
            return early;
        }
        return isWrittenBetween(get(first), first, last) ? -1 : last;
    }

    private boolean isWrittenBetween(Instruction load, int from, int to) {
        for (Instruction it : instructions.subList(from, to)) {
            Instruction putOff = partners.get(it);
            if (it.op() == Op.STORE && (mayOverlap(it, load) || (putOff != null && mayOverlap(putOff, load)))) {
                return true;
            }
        }
        return false;
    }

    private void findPartner(int at) {
        Instruction store = get(at);
        for (Instruction it : instructions.subList(at + 1, size())) {
            if (isFloatStore(it) && !partners.containsKey(it) && (isNextWord(store, it) || isNextWord(it, store))) {
                partners.put(it, store);
                return;
            }
            if (!it.op().isPure() && mayOverlap(store, it)) {
                return;
            }
        }
    }

    private static boolean isFloatStore(Instruction it) {
        return it.op() == Op.STORE && Selection.isFloat(it.operand(1));
    }

    private static boolean isNextWord(Instruction low, Instruction high) {
        return low.operand(0) == high.operand(0) && high.immediate() == low.immediate() + Double.BYTES;
    }

    /** Immutable memory is written once, when its object is made. */
    private static boolean mayOverlap(Instruction a, Instruction b) {
        Alias alias = a.access().alias();
        return (alias.equals(b.access().alias()) || alias.overlaps(b.access().alias())) && !a.isApartFrom(b);
    }
}
