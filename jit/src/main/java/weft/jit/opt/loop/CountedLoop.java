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
 * <ul>
 *   <li>An <em>invariant</em> value would be computed the same again. That includes a load which nothing in the loop
 *       but its check could change.
 *   <li>A <em>bound</em> is a test that every iteration must pass to go on, between an invariant value and one that moves
 *       with the counter. Having passed, it passes again until the counter has covered the distance between them.
 *   <li>A <em>promoted</em> word can be kept in a register: its address is invariant, and only the loop's own stores to
 *       that very address change it.
 * </ul>
 *
 * <p>All of this is settled when the object is made, so its answers hold while the graph is being changed.
 */
final class CountedLoop {
    /** The counter's step must be less than this, so that the distances below cannot wrap. */
    static final long STEP_LIMIT = 1L << 32;

    /** The exit is not taken while the counter has moved by less than high - low; or by no more, if not strict. */
    record Bound(Exit exit, Instruction low, Instruction high, boolean strict) {}

    /** A branch that leaves the loop on one side. */
    record Exit(Instruction branch, boolean staysWhenTrue) {}

    private final Loop loop;
    private final Loops loops;
    private final Instruction check;
    private final Set<Instruction> invariant = new HashSet<>();
    private final List<Exit> exits = new ArrayList<>();
    private final List<Exit> untaken = new ArrayList<>();
    private final List<Bound> bounds = new ArrayList<>();
    private final List<List<Instruction>> promoted = new ArrayList<>();
    private @Nullable Instruction counter;
    private @Nullable Instruction step;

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
        counted.findInvariantValues(dominators);
        for (Instruction phi : loop.header().phis()) {
            Instruction step = counted.bounds.isEmpty() ? counted.stepOf(phi) : null;
            if (step != null) {
                counted.counter = phi;
                counted.step = step;
                counted.findBounds();
            }
        }
        if (counted.bounds.isEmpty()) {
            if (counted.promoted.isEmpty()) {
                return null;
            }
            counted.addCounter();
        }
        counted.findUntakenExits();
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
        step = function.constant(1);
    }

    /** For each promoted word, the loop's loads and stores of it, in order. It is safe to load after any iteration. */
    List<List<Instruction>> promotedWords() {
        return promoted;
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
        return Objects.requireNonNull(step);
    }

    List<Bound> bounds() {
        return bounds;
    }

    /** The invariant values that the loop computes. */
    Set<Instruction> invariantValues() {
        return invariant;
    }

    /** The exits that cannot be taken while the counter is within all its bounds. */
    List<Exit> untakenExits() {
        return untaken;
    }

    private void findUntakenExits() {
        for (Exit exit : exits) {
            if (isInvariant(exit.branch.operand(0))) {
                untaken.add(exit);
            }
        }
        for (Bound bound : bounds) {
            untaken.add(bound.exit);
        }
    }

    /** What a phi of the header becomes for the next iteration. */
    Instruction next(Instruction phi) {
        return phi.operand(loop.header().predecessors().indexOf(check.block()));
    }

    private void findInvariantValues(Dominators dominators) {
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
                if (hasInvariantOperands(it)
                        && (it.op().isPure()
                                || it.op() == Op.LOAD_OR_ZERO
                                || (it.op() == Op.LOAD && survives(it, writers)))) {
                    invariant.add(it);
                }
            }
            if (block.last().op() == Op.BRANCH
                    && loops.contains(loop, block.successor(0)) != loops.contains(loop, block.successor(1))) {
                exits.add(new Exit(block.last(), loops.contains(loop, block.successor(0))));
            }
        }
        findPromotedWords(writers, dominators);
    }

    private void findPromotedWords(List<Instruction> writers, Dominators dominators) {
        Set<Instruction> seen = new HashSet<>();
        for (Instruction store : writers) {
            if (store.op() != Op.STORE || !isInvariant(store.operand(0)) || seen.contains(store)) {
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
                promoted.add(accesses);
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

    private boolean hasInvariantOperands(Instruction it) {
        for (int i = 0; i < it.operandCount(); i++) {
            if (!isInvariant(it.operand(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean isInvariant(Instruction value) {
        return value.op() != Op.CONTEXT && (!loops.defines(loop, value) || invariant.contains(value));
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
        return isInvariant(step) && modest && !step.isConstant(0) ? step : null;
    }

    private void findBounds() {
        Function function = loop.header().function();
        for (Exit exit : exits) {
            Comparison taken = Comparison.of(exit.branch.operand(0), function);
            Comparison stay = exit.staysWhenTrue ? taken : taken.negated();
            Instruction left = stay.left();
            Instruction right = stay.right();
            int leftMoves = isInvariant(right) ? direction(left) : 0;
            int rightMoves = isInvariant(left) ? direction(right) : 0;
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
        if (isInvariant(value)) {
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
        if (isInvariant(value.operand(1))) {
            return direction(value.operand(0));
        }
        return isInvariant(value.operand(0)) ? direction(value.operand(1)) * (value.op() == Op.SUB ? -1 : 1) : 0;
    }
}
