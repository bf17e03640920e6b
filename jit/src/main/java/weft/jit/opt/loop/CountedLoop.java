package weft.jit.opt.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Comparison;
import weft.jit.opt.analysis.Memory;

/**
 * What one iteration of a loop proves about the next ones, for as long as the loop makes no check.
 *
 * <p>A <em>steady</em> value would be computed the same again. A <em>bound</em> is a test that every iteration must
 * pass to go on, between a steady value and one that moves with the counter: having passed, it passes again until
 * the counter has covered the distance between them. A <em>carried</em> word is one at a steady address that only the
 * loop's own stores to that very address change.
 */
final class CountedLoop {
    /** The counter's step must be less than this, so that the distances below cannot wrap. */
    static final long STEP_LIMIT = 1L << 32;

    /** The branch holds while the counter has moved by less than high - low; or by no more, if not strict. */
    record Bound(Instruction branch, Instruction low, Instruction high, boolean strict) {}

    private final Loop loop;
    private final Loops loops;
    private final Instruction check;
    private final Set<Instruction> steady = new HashSet<>();
    private final List<Instruction> exits = new ArrayList<>();
    private final List<Bound> bounds = new ArrayList<>();
    private final List<List<Instruction>> carried = new ArrayList<>();
    private @Nullable Instruction counter;

    private CountedLoop(Loop loop, Loops loops, Instruction check) {
        this.loop = loop;
        this.loops = loops;
        this.check = check;
    }

    /**
     * The analysis of a loop whose one latch ends in its check, if it has a counter with a bound or else works on
     * globals and fields that registers could hold. A loop of the second kind is given a counter.
     */
    static @Nullable CountedLoop of(Loop loop, Loops loops, Dominators dominators) {
        Block latch = loop.latches().getFirst();
        List<Instruction> tail = latch.instructions();
        Instruction check = tail.get(Math.max(0, tail.size() - (latch.last().op() == Op.JUMP ? 2 : 1)));
        if (loop.latches().size() > 1 || check.op() != Op.CHECK || latch.successor(0) != loop.header()) {
            return null;
        }
        if (check.handler() != null && loops.contains(loop, latch.successor(1))) {
            return null;
        }
        CountedLoop counted = new CountedLoop(loop, loops, check);
        counted.findSteadyValues(dominators);
        for (Instruction phi : loop.header().phis()) {
            if (counted.bounds.isEmpty() && counted.stepOf(phi) != null) {
                counted.counter = phi;
                counted.findBounds();
            }
        }
        if (counted.bounds.isEmpty()) {
            if (counted.carried.isEmpty()) {
                return null;
            }
            counted.addCounter();
        }
        return counted;
    }

    private void addCounter() {
        Block header = loop.header();
        Function function = header.function();
        Instruction[] inputs = new Instruction[header.predecessorCount()];
        Arrays.fill(inputs, function.constant(0));
        Instruction phi = header.addPhi(ValueType.I64, inputs);
        Instruction next = header.insert(0, function.create(Op.ADD, ValueType.I64, phi, function.constant(1)));
        phi.setOperand(header.predecessors().indexOf(check.block()), next);
        counter = phi;
    }

    /** For each carried word, the loop's loads and stores of it, in order. It is safe to load after any iteration. */
    List<List<Instruction>> carriedWords() {
        return carried;
    }

    Loop loop() {
        return loop;
    }

    Instruction check() {
        return check;
    }

    Instruction counter() {
        return Objects.requireNonNull(counter);
    }

    Instruction step() {
        return Objects.requireNonNull(stepOf(counter()));
    }

    List<Bound> bounds() {
        return bounds;
    }

    /** The steady values that the loop computes. */
    Set<Instruction> steadyValues() {
        return steady;
    }

    /** The branches that cannot leave the loop while the counter is within all its bounds. */
    List<Instruction> passingExits() {
        List<Instruction> passing = new ArrayList<>();
        for (Instruction exit : exits) {
            if (isSteady(exit.operand(0))) {
                passing.add(exit);
            }
        }
        for (Bound bound : bounds) {
            passing.add(bound.branch());
        }
        return passing;
    }

    /** What a phi of the header becomes for the next iteration. */
    Instruction next(Instruction phi) {
        return phi.operand(loop.header().predecessors().indexOf(check.block()));
    }

    boolean staysWhenTrue(Instruction exit) {
        return loops.contains(loop, exit.block().successor(0));
    }

    private void findSteadyValues(Dominators dominators) {
        List<Instruction> writers = new ArrayList<>();
        for (Block block : loop.blocks()) {
            for (Instruction it : block.instructions()) {
                if (it != check && Memory.writes(it)) {
                    writers.add(it);
                }
            }
        }
        for (Block block : loop.blocks()) {
            if (!dominators.dominates(block, check.block())) {
                continue;
            }
            for (Instruction it : block.instructions()) {
                if (hasSteadyOperands(it)
                        && (it.op().isPure()
                                || it.op() == Op.LOAD_OR_ZERO
                                || (it.op() == Op.LOAD && survives(it, writers)))) {
                    steady.add(it);
                }
            }
            if (block.last().op() == Op.BRANCH
                    && loops.contains(loop, block.successor(0)) != loops.contains(loop, block.successor(1))) {
                exits.add(block.last());
            }
        }
        findCarriedWords(writers, dominators);
    }

    private void findCarriedWords(List<Instruction> writers, Dominators dominators) {
        Set<Instruction> seen = new HashSet<>();
        for (Instruction store : writers) {
            if (store.op() != Op.STORE || !isSteady(store.operand(0)) || seen.contains(store)) {
                continue;
            }
            List<Instruction> accesses = accessesLike(store);
            seen.addAll(accesses);
            boolean safe = store.operand(0).op() == Op.ADDRESS;
            boolean loaded = false;
            for (Instruction access : accesses) {
                safe |= dominators.dominates(access.block(), check.block());
                loaded |= access.op() == Op.LOAD;
            }
            List<Instruction> others = new ArrayList<>(writers);
            others.removeAll(accesses);
            Width width = store.access().width();
            if (safe
                    && loaded
                    && width != Width.REF
                    && store.access().alias().kind() != Alias.Kind.RAW
                    && survives(store, others)) {
                carried.add(accesses);
            }
        }
    }

    private List<Instruction> accessesLike(Instruction store) {
        List<Instruction> accesses = new ArrayList<>();
        for (Block block : loop.blocks()) {
            for (Instruction it : block.instructions()) {
                if ((it.op() == Op.LOAD || it.op() == Op.STORE) && Memory.coincide(it, store)) {
                    accesses.add(it);
                }
            }
        }
        return accesses;
    }

    private boolean hasSteadyOperands(Instruction it) {
        for (int i = 0; i < it.operandCount(); i++) {
            if (!isSteady(it.operand(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean isSteady(Instruction value) {
        return value.op() != Op.CONTEXT && (!loops.defines(loop, value) || steady.contains(value));
    }

    private static boolean survives(Instruction load, List<Instruction> writers) {
        for (Instruction writer : writers) {
            if (Memory.invalidates(writer, load)) {
                return false;
            }
        }
        return true;
    }

    /** What each iteration adds to a phi of the header. A step that is not constant is used only if positive. */
    private @Nullable Instruction stepOf(Instruction phi) {
        Instruction next = next(phi);
        if (next.op() != Op.ADD || (next.operand(0) != phi && next.operand(1) != phi)) {
            return null;
        }
        Instruction step = next.operand(next.operand(0) == phi ? 1 : 0);
        boolean modest = !step.isConstant() || (step.immediate() > -STEP_LIMIT && step.immediate() < STEP_LIMIT);
        return isSteady(step) && modest && !step.isConstant(0) ? step : null;
    }

    private void findBounds() {
        Function function = loop.header().function();
        for (Instruction exit : exits) {
            Comparison taken = Comparison.of(exit.operand(0), function);
            Comparison stay = staysWhenTrue(exit) ? taken : taken.negated();
            Instruction left = stay.left();
            Instruction right = stay.right();
            int leftMoves = isSteady(right) ? direction(left) : 0;
            int rightMoves = isSteady(left) ? direction(right) : 0;
            if (stay.op() == Op.NE && (leftMoves < 0 || rightMoves > 0)) {
                bounds.add(new Bound(exit, right, left, true));
            } else if (stay.op() != Op.EQ && (leftMoves > 0 || rightMoves < 0)) {
                bounds.add(new Bound(exit, left, right, stay.isStrict() || stay.op() == Op.NE));
            } else if (leftMoves < 0 && (stay.op() == Op.ULT || stay.op() == Op.ULE)) {
                bounds.add(new Bound(exit, function.constant(0), left, false));
            }
        }
    }

    /** 1 if the value rises exactly as fast as the counter moves, -1 if it falls so, and otherwise 0. */
    private int direction(Instruction value) {
        if (isSteady(value)) {
            return 0;
        }
        if (value.op() == Op.PHI && value.block() == loop.header()) {
            Instruction step = stepOf(value);
            if (step == null || !step.isConstant() || !step().isConstant()) {
                return step == step() ? 1 : 0;
            }
            return Math.abs(step.immediate()) == Math.abs(step().immediate()) ? Long.signum(step.immediate()) : 0;
        }
        if (value.op() != Op.ADD && value.op() != Op.SUB) {
            return 0;
        }
        if (isSteady(value.operand(1))) {
            return direction(value.operand(0));
        }
        return isSteady(value.operand(0)) ? direction(value.operand(1)) * (value.op() == Op.SUB ? -1 : 1) : 0;
    }
}
