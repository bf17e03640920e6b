package weft.jit.opt.loop;

import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Emitter;

/**
 * Regroups an element's address, in an innermost loop with no calls, as an invariant base plus a scaled index. The base
 * can then be hoisted, and the addressing mode of the access does the rest.
 */
public final class Addressing {
    private final Loop loop;
    private final Loops loops;

    private Addressing(Loop loop, Loops loops) {
        this.loop = loop;
        this.loops = loops;
    }

    public static boolean run(Function function, Program program) {
        if (function.loops().isEmpty()) {
            return false;
        }
        ColdPaths.mark(function, program);
        Dominators dominators = function.dominators();
        Loops loops = function.loops();
        boolean changed = false;
        for (Loop loop : loops.all()) {
            if (loop.isInnermost() && !Costs.makesCalls(loop)) {
                for (Block block : loop.blocks()) {
                    // Each base takes a register, which is worth it only for an access that every iteration makes.
                    changed |= dominators.dominates(block, loop.latches().getFirst())
                            && new Addressing(loop, loops).regroup(block);
                }
            }
        }
        return changed;
    }

    private boolean regroup(Block block) {
        boolean changed = false;
        for (Instruction it : block.takeInstructions()) {
            changed |= (it.op() == Op.LOAD || it.op() == Op.STORE) && regroup(it, new Emitter(block, it.position()));
            block.append(it);
        }
        return changed;
    }

    private boolean regroup(Instruction access, Emitter out) {
        Instruction address = access.operand(0);
        if (address.op() != Op.ADD || !isInvariant(address.operand(0)) || isInvariant(address.operand(1))) {
            return false;
        }
        int scale = Integer.numberOfTrailingZeros(access.access().width().bytes());
        Instruction index = address.operand(1);
        if (scale > 0) {
            if (index.op() != Op.SHL || !index.operand(1).isConstant(scale)) {
                return false;
            }
            index = index.operand(0);
        }
        Instruction base = out.pure(Op.ADD, address.operand(0), access.immediate());
        while (index.op() == Op.ADD && isInvariant(index.operand(0)) != isInvariant(index.operand(1))) {
            int fixed = isInvariant(index.operand(0)) ? 0 : 1;
            base = out.pure(Op.ADD, base, out.pure(Op.SHL, index.operand(fixed), scale));
            index = index.operand(1 - fixed);
        }
        access.setImmediate(0).setOperand(0, out.pure(Op.ADD, base, out.pure(Op.SHL, index, scale)));
        return true;
    }

    private boolean isInvariant(Instruction value) {
        return value.op() != Op.CONTEXT && !loops.defines(loop, value);
    }
}
