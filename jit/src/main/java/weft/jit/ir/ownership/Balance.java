package weft.jit.ir.ownership;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Effect;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.ownership.Conventions.Change;

/**
 * Checks that every count is given up exactly once.
 *
 * <p>It works backwards from the ways out of the function, where no count may be left, to the counts that must be
 * held before each instruction. Where paths part, they must all need the same. Where a value is defined, it must need
 * just what it comes with.
 *
 * <p>That also gives each phi its convention, so passes need not keep one up to date. A phi takes over from its input,
 * on every edge alike, as many counts as the code after it gives up. If that is none, it borrows its input.
 *
 * <p>Code that never leaves the function, because it ends the process or loops for ever, has no ledger and is not checked.
 */
final class Balance {
    private final Ledger empty;
    private final KnownNulls nulls;
    private final Edges edges;

    /** By instruction id. */
    private final @Nullable Ledger[] before;

    /** By block id: the ledger of its first instruction, less the counts of its phis. */
    private final @Nullable Ledger[] withoutPhis;

    private Balance(Function function, Ledger empty, KnownNulls nulls, Edges edges) {
        this.empty = empty;
        this.nulls = nulls;
        this.edges = edges;
        before = new Ledger[function.instructionLimit()];
        withoutPhis = new Ledger[function.blockLimit()];
    }

    static Balance check(Function function, Ledger empty, KnownNulls nulls, Edges edges) {
        Balance balance = new Balance(function, empty, nulls, edges);
        // The blocks are in reverse postorder, so only what a loop's header learns needs another sweep.
        boolean again = true;
        while (again) {
            again = false;
            for (Block block : function.blocks().reversed()) {
                again |= nulls.isReached(block) && balance.update(block) && isLoopHeader(block);
            }
        }
        return balance;
    }

    /** The counts that are held as it starts; null if control never gets there, or never leaves the function. */
    @Nullable
    Ledger before(Instruction it) {
        return before[it.id()];
    }

    /** The counts that are held while it frees objects. */
    @Nullable
    Ledger during(Instruction it) {
        Ledger ledger = before(it);
        return ledger == null ? null : apply(ledger, Conventions.onStarting(it), 1);
    }

    private static boolean isLoopHeader(Block block) {
        return block.predecessors().stream().anyMatch(source -> source.id() >= block.id());
    }

    /** Answers whether the block's first ledger has changed. */
    private boolean update(Block block) {
        Ledger known = before(block.instructions().getFirst());
        Ledger ledger = atEnd(block);
        for (Instruction it : block.instructions().reversed()) {
            ledger = ledger == null ? null : undo(it, ledger);
            ledger = edges.mayUnwind(it) ? withUnwinding(it, ledger) : ledger;
            before[it.id()] = ledger;
            Ledger during = it.has(Effect.FREES) ? during(it) : null;
            // Only `make` borrows a count against a later retain, and nothing is freed in between.
            Instruction overdrawn = during == null ? null : during.firstOverdrawn();
            if (overdrawn != null) {
                throw new Miscount(overdrawn, "has given up a count that it does not have yet", it);
            }
        }
        if (ledger == null || (known != null && known.differencesFrom(ledger).isEmpty())) {
            return false;
        }
        for (Instruction phi : block.phis()) {
            ledger = ledger.with(phi, 0);
        }
        withoutPhis[block.id()] = ledger;
        return true;
    }

    /** What is needed after the last instruction, if that does not unwind. */
    private @Nullable Ledger atEnd(Block block) {
        Instruction last = block.last();
        if (last.op() == Op.RETURN || last.op() == Op.UNWIND) {
            return onLeaving(block);
        }
        Ledger ledger = null;
        for (Block target : block.successors()) {
            if (target != last.handler()) {
                ledger = agree(ledger, onEdge(block, target), last);
            }
        }
        return ledger;
    }

    private Ledger onLeaving(Block block) {
        return excuse(empty, nulls.in(block));
    }

    private @Nullable Ledger onEdge(Block source, Block target) {
        Ledger inside = before(target.instructions().getFirst());
        if (inside == null || !nulls.isTaken(source, target)) {
            return null;
        }
        Ledger ledger = Objects.requireNonNull(withoutPhis[target.id()]);
        int edge = target.phis().isEmpty() ? -1 : target.predecessors().indexOf(source);
        for (Instruction phi : target.phis()) {
            if (phi.type() == ValueType.REF) {
                ledger = ledger.plus(phi.operand(edge), inside.countOf(phi));
            }
        }
        return excuse(ledger, nulls.onEdge(source, target));
    }

    private static Ledger excuse(Ledger ledger, Iterable<Instruction> nulls) {
        Ledger excused = ledger;
        for (Instruction value : nulls) {
            excused = excused.with(value, Ledger.ANY);
        }
        return excused;
    }

    private static Ledger undo(Instruction it, Ledger after) {
        int needed = after.countOf(it);
        int given = Conventions.answersOwned(it) ? 1 : 0;
        if (needed != given && needed != Ledger.ANY) {
            throw new Miscount(it, needed < given ? "leaks" : "is given up more often than it is counted", it);
        }
        return apply(after.with(it, 0), Conventions.onCompleting(it), -1);
    }

    /** Adds what is needed if it unwinds, to a handler or out of the function, to what is needed if it completes. */
    private @Nullable Ledger withUnwinding(Instruction it, @Nullable Ledger completing) {
        Block handler = it.handler();
        Ledger after = handler == null ? onLeaving(it.block()) : onEdge(it.block(), handler);
        if (after == null) {
            return completing;
        }
        return agree(completing, apply(after, Conventions.onStarting(it), -1), it);
    }

    private static Ledger apply(Ledger ledger, List<Change> changes, int direction) {
        Ledger result = ledger;
        for (Change change : changes) {
            result = result.plus(change.value(), direction * change.counts());
        }
        return result;
    }

    /** The one ledger that serves both ways on from {@code fork}. */
    private static @Nullable Ledger agree(@Nullable Ledger first, @Nullable Ledger second, Instruction fork) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        Ledger agreed = first;
        for (Instruction value : first.differencesFrom(second)) {
            int one = first.countOf(value);
            int other = second.countOf(value);
            if (one == Ledger.ANY) {
                agreed = agreed.with(value, other);
            } else if (other != Ledger.ANY && Math.min(one, other) < 0) {
                throw new Miscount(value, "gains a count on one path that it never gives up", fork);
            } else if (other != Ledger.ANY) {
                String ways = fork.op().mayUnwind()
                        ? " to go on but of " + other + " to unwind"
                        : " on one path but of " + other + " on another";
                throw new Miscount(value, "needs a count of " + one + ways, fork);
            }
        }
        return agreed;
    }
}
