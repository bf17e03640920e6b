package weft.jit.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * SSA construction, with no sealing of blocks.
 *
 * <p>Report the reads and writes within each block in their order; the blocks may come in any order, and edges may
 * be added until {@link #complete}. A variable that was never written reads as zero.
 */
public final class Variables {
    private final Function function;
    private final List<Variable> unresolved = new ArrayList<>();

    public Variables(Function function) {
        this.function = function;
    }

    public void write(Variable variable, Block block, Instruction value) {
        variable.values.put(block, value);
        variable.writers.add(block);
    }

    /** The value after the writes reported so far in this block. It may be a phi that is later replaced. */
    public Instruction read(Variable variable, Block block) {
        Instruction value = variable.values.get(block);
        if (value == null) {
            // This placeholder is not added to the block's phis, so the block's edges may still be changed.
            value = function.create(Op.PHI, variable.type());
            value.setBlock(block);
            if (variable.placeholders.isEmpty()) {
                unresolved.add(variable);
            }
            variable.placeholders.add(value);
            variable.values.put(block, value);
        }
        return value;
    }

    /** Places the phis that the reads need. This also orders and numbers the blocks, and drops the unreachable ones. */
    public void complete() {
        function.numberBlocks();
        if (!unresolved.isEmpty()) {
            PhiPlacement placement = new PhiPlacement(function);
            for (Variable variable : unresolved) {
                placement.resolve(variable);
            }
            unresolved.clear();
        }
        function.removeTrivialPhis();
    }
}
