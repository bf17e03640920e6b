package weft.jit.arm64.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * Finds floating arithmetic that is done twice over, to neighbouring words, as on the x and y of a point. The search
 * starts from two adjacent stores, or from the sum of two like values, and follows the operands back to adjacent loads.
 *
 * <p>No lane is ever taken out of a vector: a value that has other users is computed for them as well.
 */
final class Twins {
    /** The allocator never spills a vector, so they must leave it registers for everything else. */
    private static final int MOST_AT_ONCE = 12;

    private static final int DEEPEST = 12;

    /**
     * Two instructions that are done as one, in the place of the one at index {@code at} of the stretch. If they are the
     * same instruction, this is its value in both lanes.
     */
    record Twin(Instruction low, Instruction high, List<Twin> operands, int at) {
        /** Comparing the operands too would walk a shared one once for each path to it. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Twin twin && low == twin.low && high == twin.high;
        }

        @Override
        public int hashCode() {
            return 31 * low.id() + high.id();
        }

        boolean isSpread() {
            return low == high;
        }
    }

    /** The store of both lanes of {@code value} at the address of {@code model}; or, for an addition, their sum. */
    record Use(Instruction model, Twin value, List<Instruction> replaced) {
        Instruction place() {
            return replaced.getLast();
        }
    }

    private final Stretch stretch;
    private final Map<List<Instruction>, @Nullable Twin> tried = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();

    /** Each comes after its operands. */
    private final List<Twin> twins = new ArrayList<>();

    private Twins(Stretch stretch) {
        this.stretch = stretch;
    }

    /** Null unless it takes fewer arithmetic instructions than the stretch has. */
    static @Nullable Twins in(Stretch stretch, Selection selection) {
        Twins found = new Twins(stretch);
        found.findUses();
        return !found.uses.isEmpty() && found.saving(selection) > 0 && found.fitInRegisters() ? found : null;
    }

    List<Use> uses() {
        return uses;
    }

    List<Twin> twins() {
        return twins;
    }

    static boolean isArithmetic(Op op) {
        return op == Op.FADD || op == Op.FSUB || op == Op.FMUL || op == Op.FDIV;
    }

    /** Whether a twin multiplies by a value that is the same in both lanes, which takes no instruction to spread. */
    static boolean scales(Twin twin) {
        return twin.low.op() == Op.FMUL
                && !twin.isSpread()
                && twin.operands.getLast().isSpread();
    }

    private void findUses() {
        for (int at = stretch.start(); at < stretch.size(); at++) {
            Instruction it = stretch.get(at);
            Instruction earlier = stretch.storeBefore(it);
            if (earlier != null) {
                Instruction low = earlier.immediate() < it.immediate() ? earlier : it;
                Instruction high = low == it ? earlier : it;
                addUse(low, match(low.operand(1), high.operand(1), 0), List.of(earlier, it));
            } else if (it.op() == Op.FADD) {
                Twin terms = match(it.operand(0), it.operand(1), 0);
                addUse(it, terms != null ? terms : match(it.operand(1), it.operand(0), 0), List.of(it));
            }
        }
    }

    private void addUse(Instruction model, @Nullable Twin value, List<Instruction> replaced) {
        if (value != null && !value.operands.isEmpty()) {
            uses.add(new Use(model, value, replaced));
            gather(value);
        }
    }

    private void gather(Twin twin) {
        if (!twin.isSpread() && !twins.contains(twin)) {
            twin.operands.forEach(this::gather);
            twins.add(twin);
        }
    }

    private @Nullable Twin match(Instruction low, Instruction high, int depth) {
        if (low == high) {
            return new Twin(low, high, List.of(), -1);
        }
        if (low.op() != high.op() || depth == DEEPEST) {
            return null;
        }
        List<Instruction> key = List.of(low, high);
        if (!tried.containsKey(key)) {
            tried.put(key, low.op() == Op.LOAD ? matchLoads(low, high) : matchArithmetic(low, high, depth));
        }
        return tried.get(key);
    }

    private @Nullable Twin matchLoads(Instruction low, Instruction high) {
        int at = stretch.placeForLoads(low, high);
        return at < 0 ? null : new Twin(low, high, List.of(), at);
    }

    private @Nullable Twin matchArithmetic(Instruction low, Instruction high, int depth) {
        int at = Math.max(stretch.indexOf(low), stretch.indexOf(high));
        if (!isArithmetic(low.op()) || !stretch.has(low) || !stretch.has(high) || at < stretch.start()) {
            return null;
        }
        Twin left = match(low.operand(0), high.operand(0), depth + 1);
        Twin right = left == null ? null : match(low.operand(1), high.operand(1), depth + 1);
        if (left == null || right == null || (left.isSpread() && right.isSpread())) {
            return null;
        }
        return new Twin(
                low, high, low.op() == Op.FMUL && left.isSpread() ? List.of(right, left) : List.of(left, right), at);
    }

    /** The arithmetic that is left with no user, less what takes its place. */
    private int saving(Selection selection) {
        Map<Instruction, Integer> usesGone = new HashMap<>();
        Set<Instruction> replaced = new LinkedHashSet<>();
        uses.forEach(use -> replaced.addAll(use.replaced));
        Set<Instruction> members = new LinkedHashSet<>();
        int saving = 0;
        for (Twin twin : twins) {
            members.add(twin.low);
            members.add(twin.high);
            if (!twin.operands.isEmpty()) {
                saving -= !scales(twin) && twin.operands.stream().anyMatch(Twin::isSpread) ? 2 : 1;
            }
        }
        for (int at = stretch.size() - 1; at >= 0; at--) {
            Instruction it = stretch.get(at);
            boolean unused = members.contains(it) && usesGone.getOrDefault(it, 0) == selection.useCount(it);
            if (unused || replaced.contains(it)) {
                saving += unused && isArithmetic(it.op()) ? 1 : 0;
                for (Instruction operand : it.operands()) {
                    usesGone.merge(operand, 1, Integer::sum);
                }
            }
        }
        return saving;
    }

    private boolean fitInRegisters() {
        Map<Twin, Integer> lastUse = new HashMap<>();
        for (Twin twin : twins) {
            twin.operands.forEach(operand -> lastUse.merge(operand, twin.at, Math::max));
        }
        uses.forEach(use -> lastUse.merge(use.value, stretch.indexOf(use.place()), Math::max));
        int[] live = new int[stretch.size()];
        for (Twin twin : twins) {
            for (int at = twin.at; at <= lastUse.getOrDefault(twin, twin.at); at++) {
                if (++live[at] > MOST_AT_ONCE) {
                    return false;
                }
            }
        }
        return true;
    }
}
