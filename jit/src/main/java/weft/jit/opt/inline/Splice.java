package weft.jit.opt.inline;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Position;
import weft.jit.ir.ValueType;
import weft.jit.opt.simplify.ControlFlow;
import weft.jit.opt.simplify.DeadCode;

/** Replaces one call by a copy of a function's body. */
public final class Splice {
    private final Instruction call;
    private final Function caller;
    private final Function callee;
    private final Instruction[] values;

    /** A block's copy is cut wherever an instruction gains the call's handler, so it has a first and a last part. */
    private final Block[] heads;

    private final Block[] tails;
    private final Block after;
    private final @Nullable Block handler;
    private final IdentityHashMap<Position, Position> positions = new IdentityHashMap<>();
    private final List<Instruction> results;

    /** The callee's returns, in the order of the edges into {@link #after}. */
    private final List<Instruction> returns = new ArrayList<>();

    private Splice(Instruction call, Function callee) {
        this.call = call;
        this.callee = callee;
        results = call.results();
        Block block = call.block();
        caller = block.function();
        values = new Instruction[callee.instructionLimit()];
        heads = new Block[callee.blockLimit()];
        tails = new Block[callee.blockLimit()];
        if (call.handler() != null) {
            // Splitting both edges first leaves the phis of the two successors as they are.
            after = block.splitEdge(0);
            handler = block.splitEdge(1);
            block.removeSuccessor(1);
            block.removeSuccessor(0);
        } else {
            after = block.splitAt(block.instructions().lastIndexOf(call) + 1);
            handler = null;
        }
    }

    /** The callee must be tidy, and is not changed. For speed, take a block's calls from last to first. */
    static void inline(Instruction call, Function callee) {
        new Splice(call, callee).run();
    }

    /** An equal function that shares nothing with a tidy original. */
    public static Function copyOf(Function original) {
        Function copy = new Function(original.symbol(), original.parameterTypes(), original.resultTypes());
        copy.flags().addAll(original.flags());
        copy.setPosition(original.position());
        Builder builder = new Builder(copy);
        Instruction[] arguments = new Instruction[original.parameterTypes().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = builder.parameter(i);
        }
        inline(copy.appendSelfCall(copy.entry(), arguments), original);
        DeadCode.run(copy);
        ControlFlow.straighten(copy);
        copy.tidy();
        return copy;
    }

    private void run() {
        for (Block block : callee.blocks()) {
            heads[block.id()] = caller.addBlock();
        }
        call.block().appendJump(heads[callee.entry().id()]);
        for (Block block : callee.blocks()) {
            copy(block);
        }
        for (Block block : callee.blocks()) {
            fillPhis(block);
        }
        for (Instruction result : results) {
            result.replaceWith(returned(call.indexOfResult(result), result.type()));
        }
        if (!call.isRemoved()) {
            call.remove();
        }
    }

    private Instruction returned(int index, ValueType type) {
        Instruction[] inputs = new Instruction[returns.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = mapped(returns.get(i).operand(index));
        }
        if (inputs.length > 1) {
            return after.addPhi(type, inputs);
        }
        return inputs.length == 0 ? caller.constant(type, 0) : inputs[0];
    }

    private void copy(Block block) {
        Block target = heads[block.id()];
        for (Instruction phi : block.phis()) {
            values[phi.id()] = target.addPhi(phi.type());
        }
        for (Instruction original : block.instructions()) {
            Op op = original.op();
            if (op == Op.PARAMETER) {
                values[original.id()] = call.operand((int) original.immediate());
            } else if (op == Op.FRAME_SLOT) {
                values[original.id()] = caller.addFrameSlot(original.immediate());
            } else if (op == Op.RETURN) {
                returns.add(original);
                target.appendJump(after);
            } else if (op == Op.UNWIND && handler != null) {
                target.appendJump(handler);
            } else {
                values[original.id()] = target.append(copy(original));
                if (handler != null && op.mayUnwind() && original.handler() == null) {
                    Block next = caller.addBlock();
                    target.addSuccessor(next);
                    target.addSuccessor(handler);
                    target = next;
                }
            }
        }
        tails[block.id()] = target;
        for (int i = 0; i < block.successorCount(); i++) {
            target.addSuccessor(heads[block.successor(i).id()]);
        }
    }

    private Instruction copy(Instruction original) {
        Instruction[] operands = new Instruction[original.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = mapped(original.operand(i));
        }
        Position position = positions.get(original.position());
        if (position == null) {
            position = original.position().within(call.position());
            positions.put(original.position(), position);
        }
        return caller.createLike(original, operands)
                .setPosition(position)
                .setInterruption(original.interruption().limitedTo(call.interruption()));
    }

    private void fillPhis(Block block) {
        List<Block> sources = heads[block.id()].predecessors();
        for (Instruction phi : block.phis()) {
            Instruction[] inputs = new Instruction[phi.operandCount()];
            for (int i = 0; i < inputs.length; i++) {
                inputs[sources.indexOf(tails[block.predecessor(i).id()])] = mapped(phi.operand(i));
            }
            values[phi.id()].become(Op.PHI, inputs);
        }
    }

    private Instruction mapped(Instruction value) {
        return value.op().isFloating() ? caller.floatingLike(value) : values[value.id()];
    }
}
