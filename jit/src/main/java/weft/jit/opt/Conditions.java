package weft.jit.opt;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Decides comparisons from the branches that dominate them. This is what removes repeated null and bounds tests. */
final class Conditions {
    /** How two words can compare: equal, or else by sign and then without. A set of these is a bit mask. */
    private static final int EQUAL = 1;

    private static final int LESS_BELOW = 2;
    private static final int LESS_ABOVE = 4;
    private static final int GREATER_BELOW = 8;
    private static final int GREATER_ABOVE = 16;
    private static final int ANY = 31;

    /** How many of a value's facts are consulted, newest first, which keeps the pass linear. */
    private static final int FACT_LIMIT = 24;

    /** A relation that holds in every block that {@code scope} dominates. */
    private record Fact(
            Block scope, Comparison relation, @Nullable Fact older) {}

    /** The signed values from low to high, both included. */
    private record Range(long low, long high) {}

    private final Function function;
    private final Dominators dominators;
    private final @Nullable Fact[] facts;
    private boolean changed;

    private Conditions(Function function) {
        this.function = function;
        dominators = new Dominators(function);
        facts = new Fact[function.instructionLimit()];
    }

    static boolean run(Function function, Program program) {
        if (function.blocks().size() == 1) {
            return false;
        }
        Conditions pass = new Conditions(function);
        for (Block block : function.blocks()) {
            if (block.predecessorCount() == 1 && block.predecessor(0).last().op() == Op.BRANCH) {
                pass.learn(block, Comparison.onEdge(block.predecessor(0), block));
            }
            for (int i = 0; i < block.instructions().size(); i++) {
                pass.apply(block.instructions().get(i), block);
            }
        }
        return pass.changed;
    }

    private void learn(Block scope, Comparison relation) {
        for (Instruction side : new Instruction[] {relation.left(), relation.right()}) {
            if (!side.op().isFloating()) {
                facts[side.id()] = new Fact(scope, relation, facts[side.id()]);
            }
        }
    }

    private void apply(Instruction it, Block block) {
        Op op = it.op();
        if (op.isIntegerComparison() || op == Op.BRANCH) {
            Instruction answer = decide(Comparison.of(op == Op.BRANCH ? it.operand(0) : it, function), block);
            if (answer != null && op == Op.BRANCH) {
                it.setOperand(0, answer);
            } else if (answer != null) {
                it.replaceWith(answer);
            }
            changed |= answer != null;
        } else if (op == Op.RETAIN || op.isRelease()) {
            Instruction zero = function.constant(0);
            if (outcomes(it.operand(0), zero, block) == EQUAL) {
                it.setOperand(0, zero);
                changed = true;
            }
        } else if ((op == Op.DIV || op == Op.REM)
                && range(it.operand(1), block).low() > 0
                && range(it.operand(0), block).low() >= 0) {
            it.become(op == Op.DIV ? Op.UDIV : Op.UREM, it.operands());
            changed = true;
        }
    }

    private @Nullable Instruction decide(Comparison question, Block block) {
        int possible = outcomes(question.left(), question.right(), block);
        int holding = possible & satisfying(question.op());
        return holding == 0 ? function.constant(0) : holding == possible ? function.constant(1) : null;
    }

    private int outcomes(Instruction a, Instruction b, Block block) {
        int possible = ANY;
        Fact fact = newestFact(a.op().isFloating() ? b : a);
        for (int seen = 0; fact != null && seen < FACT_LIMIT; seen++, fact = fact.older()) {
            Comparison known = fact.relation();
            if (dominators.dominates(fact.scope(), block)) {
                if (known.left() == a && known.right() == b) {
                    possible &= satisfying(known.op());
                } else if (known.left() == b && known.right() == a) {
                    possible &= mirrored(satisfying(known.op()));
                }
            }
        }
        Range left = range(a, block);
        Range right = range(b, block);
        return possible & (whenLess(left, right) | mirrored(whenLess(right, left)) | whenEqual(left, right));
    }

    private static int whenLess(Range a, Range b) {
        if (a.low() >= b.high()) {
            return 0;
        }
        // Signed and unsigned order disagree exactly when the signs differ.
        return LESS_BELOW | (a.low() < 0 && b.high() >= 0 ? LESS_ABOVE : 0);
    }

    private static int whenEqual(Range a, Range b) {
        return a.low() <= b.high() && b.low() <= a.high() ? EQUAL : 0;
    }

    private @Nullable Fact newestFact(Instruction value) {
        return value.op().isFloating() ? null : facts[value.id()];
    }

    private static int satisfying(Op op) {
        return switch (op) {
            case EQ -> EQUAL;
            case NE -> ANY & ~EQUAL;
            case LT -> LESS_BELOW | LESS_ABOVE;
            case LE -> LESS_BELOW | LESS_ABOVE | EQUAL;
            case ULT -> LESS_BELOW | GREATER_BELOW;
            default -> LESS_BELOW | GREATER_BELOW | EQUAL;
        };
    }

    private static int mirrored(int outcomes) {
        return (outcomes & EQUAL)
                | ((outcomes & LESS_BELOW) != 0 ? GREATER_ABOVE : 0)
                | ((outcomes & GREATER_ABOVE) != 0 ? LESS_BELOW : 0)
                | ((outcomes & LESS_ABOVE) != 0 ? GREATER_BELOW : 0)
                | ((outcomes & GREATER_BELOW) != 0 ? LESS_ABOVE : 0);
    }

    private Range range(Instruction value, Block block) {
        if (value.isConstant()) {
            return new Range(value.immediate(), value.immediate());
        }
        int bits = Values.significantBits(value);
        long low = bits < 64 ? 0 : lowestCount(value);
        long high = bits < 64 ? (1L << bits) - 1 : Long.MAX_VALUE;
        Fact fact = newestFact(value);
        for (int seen = 0; fact != null && seen < FACT_LIMIT; seen++, fact = fact.older()) {
            Comparison known = fact.relation();
            boolean isLeft = known.left() == value;
            Instruction other = isLeft ? known.right() : known.left();
            if (!other.isConstant() || !dominators.dominates(fact.scope(), block)) {
                continue;
            }
            // A bound that wraps here belongs to a fact that cannot hold, and merely says nothing.
            long bound = other.immediate() + (!known.isStrict() ? 0 : isLeft ? -1 : 1);
            boolean unsigned = known.op() == Op.ULT || known.op() == Op.ULE;
            if (known.op() == Op.EQ) {
                return new Range(bound, bound);
            } else if (known.isOrdering() && !unsigned) {
                low = isLeft ? low : Math.max(low, bound);
                high = isLeft ? Math.min(high, bound) : high;
            } else if (unsigned && isLeft && bound >= 0) {
                low = Math.max(low, 0);
                high = Math.min(high, bound);
            }
        }
        return new Range(low, high);
    }

    /** For {@code i} in {@code for (i = constant; i < n; i += 1)}, that constant: the test keeps it from wrapping. */
    private long lowestCount(Instruction value) {
        if (value.op() != Op.PHI
                || value.operandCount() != 2
                || value.block().last().op() != Op.BRANCH) {
            return Long.MIN_VALUE;
        }
        Block body = value.block().successor(0);
        Instruction test = value.block().last().operand(0);
        boolean guarded = test.op() == Op.LT && test.operand(0) == value && body.predecessorCount() == 1;
        for (int i = 0; guarded && i < 2; i++) {
            Instruction next = value.operand(1 - i);
            if (value.operand(i).isConstant()
                    && next.op() == Op.ADD
                    && next.operand(0) == value
                    && next.operand(1).isConstant(1)
                    && dominators.dominates(body, value.block().predecessor(1 - i))) {
                return value.operand(i).immediate();
            }
        }
        return Long.MIN_VALUE;
    }
}
