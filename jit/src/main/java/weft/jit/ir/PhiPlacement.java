package weft.jit.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds the value that reaches each read of a variable. A phi can be needed only in the iterated dominance frontier of
 * the writes (Cytron and others), and is made only if a read finds it by walking up the dominator tree. So a variable
 * that is merely live across a join costs nothing there.
 *
 * <p>The tables are indexed by block id. An entry is valid if it holds the current variable's stamp.
 */
final class PhiPlacement {
    private final Function function;
    private final List<Block> blocks;
    private final int[] parent;
    private final Frontiers frontiers;
    private final int[] writes;
    private final int[] merges;
    private final int[] known;
    private final Instruction[] atStart;
    private final int[] work;
    private final List<Instruction> emptyPhis = new ArrayList<>();
    private int stamp;

    /** The blocks must be ordered and numbered. */
    PhiPlacement(Function function) {
        this.function = function;
        blocks = function.blocks();
        int count = blocks.size();
        parent = new int[count];
        writes = new int[count];
        merges = new int[count];
        known = new int[count];
        atStart = new Instruction[count];
        work = new int[count];
        Dominators dominators = function.dominators();
        for (Block block : blocks) {
            parent[block.id()] = dominators.parent(block).id();
        }
        frontiers = new Frontiers(blocks, dominators);
    }

    void resolve(Variable variable) {
        stamp++;
        markMerges(variable);
        for (Instruction placeholder : variable.placeholders) {
            Block block = placeholder.block();
            placeholder.replaceWith(
                    isReachable(block) ? valueAtStart(variable, block.id()) : function.constant(variable.type(), 0));
        }
        variable.placeholders.clear();
        while (!emptyPhis.isEmpty()) {
            Instruction phi = emptyPhis.removeLast();
            Instruction[] inputs = new Instruction[phi.block().predecessorCount()];
            for (int i = 0; i < inputs.length; i++) {
                int from = phi.block().predecessor(i).id();
                inputs[i] = writes[from] == stamp ? lastWritten(variable, from) : valueAtStart(variable, from);
            }
            phi.become(Op.PHI, inputs);
        }
    }

    private void markMerges(Variable variable) {
        int pending = 0;
        for (Block writer : variable.writers) {
            if (isReachable(writer) && writes[writer.id()] != stamp) {
                writes[writer.id()] = stamp;
                work[pending++] = writer.id();
            }
        }
        while (pending > 0) {
            for (int join : frontiers.of(blocks.get(work[--pending]))) {
                if (merges[join] != stamp && writes[join] != stamp) {
                    work[pending++] = join;
                }
                merges[join] = stamp;
            }
        }
    }

    private Instruction valueAtStart(Variable variable, int start) {
        int source = start;
        while (known[source] != stamp && merges[source] != stamp && source != 0 && writes[parent[source]] != stamp) {
            source = parent[source];
        }
        Instruction value = known[source] == stamp ? atStart[source] : originIn(variable, source);
        for (int block = start; known[block] != stamp; block = parent[block]) {
            known[block] = stamp;
            atStart[block] = value;
            if (block == source) {
                break;
            }
        }
        return value;
    }

    /** The value at the start of a block that merges writes, follows one, or is the entry. */
    private Instruction originIn(Variable variable, int block) {
        if (merges[block] == stamp) {
            emptyPhis.add(blocks.get(block).addPhi(variable.type()));
            return emptyPhis.getLast();
        }
        return block == 0 ? function.constant(variable.type(), 0) : lastWritten(variable, parent[block]);
    }

    private Instruction lastWritten(Variable variable, int block) {
        return Objects.requireNonNull(variable.values.get(blocks.get(block)));
    }

    private boolean isReachable(Block block) {
        return block.id() < blocks.size() && blocks.get(block.id()) == block;
    }
}
