package weft.jit.opt.edit;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Variables;

/**
 * Copies blocks within a function, and then repairs SSA: a use that an original and its copies can all reach gets
 * a phi. One repair serves many copies, but no block may be copied once it is a copy itself.
 */
public final class Duplication {
    private final Function function;
    private final Variables variables;

    /** By the id of an original, the variable that it and its copies assign. */
    private final @Nullable Variable[] assigned;

    private final Map<Instruction, Instruction> copies = new HashMap<>();

    public Duplication(Function function) {
        this.function = function;
        variables = new Variables(function);
        assigned = new Variable[function.instructionLimit()];
    }

    /** Gives {@code source} a copy of its successor {@code block} that nothing else leads to. */
    public void copyFor(Block source, Block block) {
        int index = block.predecessors().indexOf(source);
        Block copy = copyInstructions(block, Set.of());
        for (Instruction phi : block.phis()) {
            copyOf(phi).addOperand(phi.operand(index));
        }
        source.redirect(source.successorIndex(block), copy);
        for (Block target : block.successors()) {
            copy.addSuccessor(target);
            target.copyPhiInputs(block);
        }
    }

    /**
     * A copy of the block with no edges, whose phis have no operands yet. Operands of the new instructions, and
     * those that the caller adds, may name originals: the repair finds the version that reaches them.
     *
     * @param shared instructions to leave out, because the originals dominate the copy and will serve
     */
    public Block copyInstructions(Block block, Set<Instruction> shared) {
        Block copy = function.addBlock();
        for (Instruction phi : block.phis()) {
            record(phi, copy.addPhi(phi.type()));
        }
        for (Instruction original : block.instructions()) {
            if (!shared.contains(original)) {
                Instruction[] operands = original.operands();
                for (int i = 0; i < operands.length; i++) {
                    Instruction local = copies.get(operands[i]);
                    operands[i] = local != null && local.block() == copy ? local : operands[i];
                }
                record(original, copy.append(function.createLike(original, operands)));
            }
        }
        return copy;
    }

    /** The latest copy of an instruction. */
    public Instruction copyOf(Instruction original) {
        return Objects.requireNonNull(copies.get(original));
    }

    private void record(Instruction original, Instruction copy) {
        copies.put(original, copy);
        if (original.type() == ValueType.VOID) {
            return;
        }
        Variable variable = assigned[original.id()];
        if (variable == null) {
            variable = new Variable(original.type());
            assigned[original.id()] = variable;
            variables.write(variable, original.block(), original);
        }
        variables.write(variable, copy.block(), copy);
    }

    /** Repairs SSA, and answers whether anything was copied. */
    public boolean finish() {
        if (copies.isEmpty()) {
            return false;
        }
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                for (int i = 0; i < phi.operandCount(); i++) {
                    repair(phi, i, block.predecessor(i));
                }
            }
            for (Instruction user : block.instructions()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    repair(user, i, block);
                }
            }
        }
        variables.complete();
        return true;
    }

    private void repair(Instruction user, int index, Block where) {
        int id = user.operand(index).id();
        Variable variable = id < assigned.length ? assigned[id] : null;
        if (variable != null) {
            user.setOperand(index, variables.read(variable, where));
        }
    }
}
