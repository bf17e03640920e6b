package weft.jit.opt.expand;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Emitter;

/** Turns a branch whose sides only compute a value or two into selects, which cannot be mispredicted. */
public final class IfConversion {
    private static final int LARGEST_SIDE = 2;
    private static final int MOST_SELECTS = 2;

    private IfConversion() {}

    public static boolean run(Function function, Program program) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            if (block.last().op() == Op.BRANCH && block.last().hint() == Hint.NONE) {
                changed |= convert(block);
            }
        }
        return changed;
    }

    private static boolean convert(Block block) {
        Block yes = isCheap(block.successor(0)) ? block.successor(0) : block;
        Block no = isCheap(block.successor(1)) ? block.successor(1) : block;
        Block join = yes.successor(0);
        if (join != (no == block ? block.successor(1) : no.successor(0))) {
            return false;
        }
        int fromYes = join.predecessors().indexOf(yes);
        int fromNo = join.predecessors().indexOf(no);
        int selects = 0;
        for (Instruction phi : join.phis()) {
            selects += phi.operand(fromYes) != phi.operand(fromNo) ? 1 : 0;
        }
        if (selects > MOST_SELECTS) {
            return false;
        }
        Instruction branch = block.last();
        Emitter out = Emitter.beforeLast(block, branch.position());
        for (Block side : new Block[] {yes, no}) {
            while (side != block && side.instructions().size() > 1) {
                out.append(side.instructions().removeFirst());
            }
        }
        for (Instruction phi : join.phis()) {
            phi.setOperand(fromYes, out.pure(Op.SELECT, branch.operand(0), phi.operand(fromYes), phi.operand(fromNo)));
        }
        block.keepSuccessor(0);
        return true;
    }

    private static boolean isCheap(Block side) {
        List<Instruction> instructions = side.instructions();
        boolean cheap = side.predecessorCount() == 1
                && side.phis().isEmpty()
                && side.last().op() == Op.JUMP
                && instructions.size() <= LARGEST_SIDE + 1;
        for (int i = 0; cheap && i < instructions.size() - 1; i++) {
            cheap = switch (instructions.get(i).op()) {
                case DIV, UDIV, REM, UREM, FDIV, FSQRT -> false;
                default -> instructions.get(i).op().isPure();
            };
        }
        return cheap;
    }
}
