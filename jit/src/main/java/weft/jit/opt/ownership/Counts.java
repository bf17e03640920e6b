package weft.jit.opt.ownership;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Program;

/**
 * Removes a count together with the releases that end it, when the object would have lived without it. None of those
 * releases can be the last, so every {@code dispose} runs when it did. A retain can go while there is {@linkplain
 * OtherCount another count}, and a counted load becomes a plain one while {@linkplain NothingFreed nothing is freed}.
 */
public final class Counts {
    /** A count that has to stay, with the instruction that needs it if there is one. */
    private record Kept(Instruction acquisition, @Nullable Instruction obstacle) {}

    private final Function function;
    private final List<Kept> kept = new ArrayList<>(0);

    private Counts(Function function) {
        this.function = function;
    }

    public static boolean run(Function function, Program program) {
        if (!function.mayHold(Op.RETAIN) && !function.mayHold(Op.LOAD_REF)) {
            return false;
        }
        Counts pass = new Counts(function);
        // In `a.b.c` the counts overlap: the release of b is in the way of c's count until the first sweep is over.
        boolean changed = pass.sweep();
        if (changed) {
            pass.sweep();
        }
        for (Kept count : pass.kept) {
            CountRemarks.kept(count.acquisition(), count.obstacle());
        }
        return changed;
    }

    /** Inner counts go first, so that their releases are out of the way of outer ones. */
    private boolean sweep() {
        kept.clear();
        boolean changed = false;
        for (Block block : function.blocks().reversed()) {
            for (int i = block.instructions().size() - 1; i >= 0; i--) {
                Instruction it = block.instructions().get(i);
                if (it.op() == Op.RETAIN && !it.isRemoved()) {
                    changed |= removeRetain(it, i);
                } else if (it.op() == Op.LOAD_REF) {
                    changed |= removeCountOfLoad(it, i);
                }
            }
        }
        return changed;
    }

    private boolean removeRetain(Instruction retain, int index) {
        OtherCount other = new OtherCount(retain.operand(0));
        if (!other.applies()) {
            noteKept(retain, null);
            return false;
        }
        if (!removeReleases(retain, index, other)) {
            return false;
        }
        CountRemarks.removed(retain, other.rule());
        retain.remove();
        return true;
    }

    private boolean removeCountOfLoad(Instruction load, int index) {
        if (!removeReleases(load, index, new NothingFreed(load))) {
            return false;
        }
        CountRemarks.removed(load, Rule.NOTHING_FREED);
        load.become(Op.LOAD, load.operand(0));
        return true;
    }

    private boolean removeReleases(Instruction acquisition, int index, Guarantee guarantee) {
        CountSpan span = CountSpan.from(acquisition, index, guarantee);
        for (Instruction release : span.releases()) {
            release.remove();
        }
        if (span.releases().isEmpty()) {
            noteKept(acquisition, span.obstacle());
        }
        return !span.releases().isEmpty();
    }

    private void noteKept(Instruction acquisition, @Nullable Instruction obstacle) {
        if (function.remarks() != null) {
            kept.add(new Kept(acquisition, obstacle));
        }
    }
}
