package weft.jit.opt.analysis;

import org.jspecify.annotations.Nullable;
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

    /** What holds on an edge out of a branch, or on the edge for a case of a switch. Null for any other edge. */
    static @Nullable Comparison onEdge(Block source, Block target) {
        Instruction last = source.last();
        int edge = source.successorIndex(target);
        if (last.op() == Op.BRANCH) {
            Comparison taken = of(last.operand(0), source.function());
            return edge == 0 ? taken : taken.negated();
        }
        if (last.op() == Op.SWITCH && edge < last.cases().values().size()) {
            return new Comparison(
                    Op.EQ,
                    last.operand(0),
                    source.function().constant(last.cases().values().get(edge)));
        }
        return null;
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
