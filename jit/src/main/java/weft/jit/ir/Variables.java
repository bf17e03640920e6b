package weft.jit.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * SSA construction, after Braun and others, with a work list in place of recursion and no sealing of blocks.
 *
 * <p>Report the reads and writes within each block in their order; the blocks may come in any order, and edges may
 * be added until {@link #complete}. A variable that was never written reads as zero.
 */
public final class Variables {
    private record Pending(Variable variable, Instruction phi) {}

    private final Function function;
    private final List<Pending> pending = new ArrayList<>();

    public Variables(Function function) {
        this.function = function;
    }

    public void write(Variable variable, Block block, Instruction value) {
        variable.values.put(block, value);
    }

    /** The value after the writes reported so far in this block. It may be a phi that is later replaced. */
    public Instruction read(Variable variable, Block block) {
        Instruction value = variable.values.get(block);
        if (value == null) {
            // The phi joins its block only once it has operands, so that edges can be edited until then.
            value = function.create(Op.PHI, variable.type());
            value.setBlock(block);
            pending.add(new Pending(variable, value));
            variable.values.put(block, value);
        }
        return value;
    }

    /** Places the phis that the reads need. This also orders the blocks and drops the unreachable ones. */
    public void complete() {
        function.orderBlocks();
        for (int next = 0; next < pending.size(); next++) {
            Variable variable = pending.get(next).variable();
            Instruction phi = pending.get(next).phi();
            Block block = phi.block();
            Instruction[] inputs = new Instruction[block.predecessorCount()];
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = valueAtEnd(variable, block.predecessor(i));
            }
            if (inputs.length == 0) {
                phi.replaceWith(function.constant(variable.type(), 0));
            } else {
                block.append(phi.become(Op.PHI, inputs));
            }
        }
        pending.clear();
        function.removeTrivialPhis();
    }

    private Instruction valueAtEnd(Variable variable, Block block) {
        Block source = block;
        while (source.predecessorCount() == 1 && !variable.values.containsKey(source)) {
            source = source.predecessor(0);
        }
        Instruction value = read(variable, source);
        for (Block step = block; step != source; step = step.predecessor(0)) {
            variable.values.put(step, value);
        }
        return value;
    }
}
