package weft.jit.ir.ownership;

import java.util.function.Predicate;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * Tells which ways control can go. A pass may leave edges that are never taken for the next simplification to remove, and
 * the counts along those need not balance: inlining, for one, gives its handler even to calls that cannot unwind.
 *
 * @param unwinds whether a call of the function with a symbol can end by unwinding
 */
record Edges(Predicate<String> unwinds) {
    boolean mayUnwind(Instruction it) {
        return it.op().mayUnwind() && (it.op() != Op.CALL || unwinds.test(it.symbol()));
    }

    boolean mayBeTaken(Block source, Block target) {
        Instruction last = source.last();
        if (last.op() == Op.BRANCH && last.operand(0).isConstant()) {
            return target == source.successor(last.operand(0).isConstant(0) ? 1 : 0);
        }
        return target != last.handler() || mayUnwind(last);
    }
}
