package weft.jit.opt.analysis;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;

/** What the branches met so far, in reverse postorder, say about the values that they test. */
public final class Facts {
    /**
     * The ways in which two words can compare: equal, or else less or greater as signed numbers and also below or above
     * as unsigned ones. A set of these is a bit mask.
     */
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
    public record Range(long low, long high) {}

    private static final Range EVERYTHING = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

    /** How many operations deep a range is worked out. */
    private static final int DEPTH = 3;

    private final Function function;
    private final Dominators dominators;
    private final @Nullable Fact[] facts;

    public Facts(Function function) {
        this.function = function;
        dominators = function.dominators();
        facts = new Fact[function.instructionLimit()];
    }

    /** Learns what holds at the start of a block. */
    public void enter(Block block) {
        for (Instruction phi : block.phis()) {
            boolean nonZero = phi.type() != ValueType.F64;
            for (int i = 0; nonZero && i < phi.operandCount(); i++) {
                nonZero = Values.isNonZeroOnEdge(phi.operand(i), block.predecessor(i), block);
            }
            if (nonZero) {
                learn(block, new Comparison(Op.NE, phi, function.constant(0)));
            }
        }
        Block source = dominators.parent(block);
        if (source == block || block.predecessorCount() > 2) {
            return;
        }
        for (int i = 0; i < block.predecessorCount(); i++) {
            if (block.predecessor(i) != source && !dominators.dominates(block, block.predecessor(i))) {
                return;
            }
        }
        Comparison relation = Comparison.onEdge(source, block);
        if (relation != null) {
            learn(block, relation);
        }
    }

    private void learn(Block block, Comparison relation) {
        for (Instruction side : new Instruction[] {relation.left(), relation.right()}) {
            if (!side.op().isFloating()) {
                facts[side.id()] = new Fact(block, relation, facts[side.id()]);
            }
        }
    }

    /** The constant that a comparison answers in a block, if that is known. */
    public @Nullable Instruction decide(Comparison question, Block block) {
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

    public Range range(Instruction value, Block block) {
        return range(value, block, DEPTH);
    }

    private Range range(Instruction value, Block block, int depth) {
        if (value.isConstant()) {
            return new Range(value.immediate(), value.immediate());
        }
        Range computed = depth == 0 ? EVERYTHING : computedRange(value, block, depth - 1);
        long low = computed.low();
        long high = computed.high();
        Fact fact = newestFact(value);
        for (int seen = 0; fact != null && seen < FACT_LIMIT; seen++, fact = fact.older()) {
            Comparison known = fact.relation();
            boolean isLeft = known.left() == value;
            Instruction other = isLeft ? known.right() : known.left();
            if (!other.isConstant() || !dominators.dominates(fact.scope(), block)) {
                continue;
            }
            // This wraps only for a fact that cannot hold, such as x < MIN. The bound is then merely too weak.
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

    private Range computedRange(Instruction value, Block block, int depth) {
        if (value.op() == Op.ADD && value.operand(1).isConstant()) {
            Range range = range(value.operand(0), block, depth);
            long k = value.operand(1).immediate();
            boolean wraps = k > 0 ? range.high() + k < range.high() : range.low() + k > range.low();
            return wraps ? EVERYTHING : new Range(range.low() + k, range.high() + k);
        }
        if (value.op() == Op.UREM
                && value.operand(1).isConstant()
                && value.operand(1).immediate() > 0) {
            return new Range(0, value.operand(1).immediate() - 1);
        }
        Instruction start = startOfCount(value);
        if (start != null) {
            return new Range(range(start, block, depth).low(), Long.MAX_VALUE);
        }
        int bits = Values.significantBits(value);
        return bits < 64 ? new Range(0, (1L << bits) - 1) : EVERYTHING;
    }

    /** For {@code i} in {@code for (i = start; i < n; i += 1)}, the start: the test keeps it from wrapping. */
    public @Nullable Instruction startOfCount(Instruction value) {
        if (value.op() != Op.PHI
                || value.operandCount() != 2
                || value.block().last().op() != Op.BRANCH) {
            return null;
        }
        Block header = value.block();
        Block body = header.successor(0);
        Instruction test = header.last().operand(0);
        boolean guarded = test.op() == Op.LT && test.operand(0) == value && body.predecessorCount() == 1;
        for (int i = 0; guarded && i < 2; i++) {
            Instruction next = value.operand(1 - i);
            if (next.op() == Op.ADD
                    && next.operand(0) == value
                    && next.operand(1).isConstant(1)
                    && dominators.dominates(body, header.predecessor(1 - i))) {
                return value.operand(i);
            }
        }
        return null;
    }
}
