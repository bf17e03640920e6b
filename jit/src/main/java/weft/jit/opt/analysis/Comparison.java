package weft.jit.opt.analysis;

import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** A relation between two integers. */
public record Comparison(Op op, Instruction left, Instruction right) {
    /** What holds when a branch on {@code condition} goes to its first successor. */
    public static Comparison of(Instruction condition, Function function) {
        return condition.op().isIntegerComparison()
                ? new Comparison(condition.op(), condition.operand(0), condition.operand(1))
                : new Comparison(Op.NE, condition, function.constant(0));
    }

    /** What holds on an edge out of a block that ends in a branch. */
    static Comparison onEdge(Block source, Block target) {
        Comparison taken = of(source.last().operand(0), source.function());
        return source.successor(0) == target ? taken : taken.negated();
    }

    public Comparison negated() {
        return switch (op) {
            case EQ -> new Comparison(Op.NE, left, right);
            case NE -> new Comparison(Op.EQ, left, right);
            case LT -> new Comparison(Op.LE, right, left);
            case LE -> new Comparison(Op.LT, right, left);
            case ULT -> new Comparison(Op.ULE, right, left);
            case ULE -> new Comparison(Op.ULT, right, left);
            default -> throw new IllegalStateException(op + " is not an integer comparison");
        };
    }

    boolean isOrdering() {
        return op != Op.EQ && op != Op.NE;
    }

    public boolean isStrict() {
        return op == Op.LT || op == Op.ULT;
    }
}
