package weft.jit.opt.simplify;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Memory;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;
import weft.jit.opt.edit.Loads;

/**
 * Replaces a load by the word that an earlier access read or wrote there, and drops a store that is overwritten
 * before anything can look. Nothing is carried into a loop: strip-mining does that for the loops where it is allowed.
 */
public final class LoadForwarding {
    /** How many accesses are remembered at once, which keeps the pass linear. */
    private static final int CAPACITY = 24;

    private boolean changed;

    private LoadForwarding() {}

    public static boolean run(Function function, Program program) {
        if (!function.mayHold(Op.LOAD) && !function.mayHold(Op.STORE)) {
            return false;
        }
        LoadForwarding pass = new LoadForwarding();
        List<List<Instruction>> atEnd = new ArrayList<>(function.blocks().size());
        for (Block block : function.blocks()) {
            List<Instruction> known = knownAtStart(block, atEnd);
            pass.forward(block, known);
            pass.dropOverwrittenStores(block);
            atEnd.add(known);
        }
        return pass.changed;
    }

    /** An access that is known on every incoming edge dominates the block. */
    private static List<Instruction> knownAtStart(Block block, List<List<Instruction>> atEnd) {
        List<Instruction> known = new ArrayList<>();
        for (int i = 0; i < block.predecessorCount(); i++) {
            int source = block.predecessor(i).id();
            if (source >= block.id()) {
                return new ArrayList<>();
            } else if (i == 0) {
                known.addAll(atEnd.get(source));
            } else {
                known.retainAll(atEnd.get(source));
            }
        }
        return known;
    }

    private void forward(Block block, List<Instruction> known) {
        for (int i = 0; i < block.instructions().size(); i++) {
            Instruction it = block.instructions().get(i);
            Op op = it.op();
            if (op == Op.LOAD && (Values.isImmutableLoad(it) || forward(it, known))) {
                continue;
            }
            for (int k = Memory.writes(it) ? known.size() - 1 : -1; k >= 0; k--) {
                if (Memory.invalidates(it, known.get(k))) {
                    known.remove(k);
                }
            }
            if (op.isAccess() && it.access().alias().kind() != Alias.Kind.IMMUTABLE) {
                if (known.size() == CAPACITY) {
                    known.removeFirst();
                }
                known.add(it);
            }
        }
    }

    private boolean forward(Instruction load, List<Instruction> known) {
        for (int k = known.size() - 1; k >= 0; k--) {
            Instruction earlier = known.get(k);
            if (Memory.coincide(earlier, load)) {
                if (earlier.op() == Op.LOAD || earlier.op() == Op.LOAD_REF) {
                    load.replaceWith(earlier);
                } else {
                    Loads.forward(earlier.operand(1), load);
                }
                changed = true;
                return true;
            }
        }
        return false;
    }

    private void dropOverwrittenStores(Block block) {
        List<Instruction> later = new ArrayList<>(0);
        for (int i = block.instructions().size() - 1; i >= 0; i--) {
            Instruction it = block.instructions().get(i);
            if (it.op() != Op.STORE) {
                if (!it.op().isPure() && !it.isRemoved()) {
                    later.clear();
                }
            } else if (isCovered(it, later)) {
                it.remove();
                changed = true;
            } else if (later.size() < CAPACITY) {
                later.add(it);
            }
        }
    }

    private static boolean isCovered(Instruction store, List<Instruction> later) {
        for (Instruction other : later) {
            if (other.operand(0) == store.operand(0)
                    && other.immediate() == store.immediate()
                    && other.access().width().bytes() >= store.access().width().bytes()) {
                return true;
            }
        }
        return false;
    }
}
