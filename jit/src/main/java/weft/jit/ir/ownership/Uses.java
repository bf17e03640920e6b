package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Effect;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/**
 * Checks that no reference is used after its object may have gone.
 *
 * <p>To be counted, stored, passed to a call or given a reference to hold, an object must be {@linkplain Keepers kept}
 * alive. To have a field read, or a number written, it need only be intact: even a dead object's memory lasts until the
 * next operation that {@link Effect#FREES}. A comparison needs neither, and raw code answers for its own words.
 */
final class Uses {
    /** A value as it is known at the end of a block. */
    private record Trail(Instruction value, Block block) {}

    private final Balance balance;
    private final KnownNulls nulls;
    private final Keepers keepers;

    private Uses(Function function, Balance balance, KnownNulls nulls) {
        this.balance = balance;
        this.nulls = nulls;
        keepers = new Keepers(function, nulls);
    }

    static void check(Function function, Balance balance, KnownNulls nulls) {
        Uses uses = new Uses(function, balance, nulls);
        for (Block block : function.blocks()) {
            for (Instruction it : block.instructions()) {
                uses.check(it);
            }
        }
    }

    private void check(Instruction it) {
        Ledger ledger = balance.before(it);
        for (int i = 0; ledger != null && i < it.operandCount(); i++) {
            Instruction operand = it.operand(i);
            if (i == 0 && (it.op().isAccess() || it.op() == Op.LOAD_OR_ZERO)) {
                checkAccess(it, ledger);
            } else if (operand.type() == ValueType.REF && needsLife(it.op()) && !keepers.isKept(operand, ledger, it)) {
                throw new Miscount(operand, "is used when nothing keeps it alive", it);
            }
        }
    }

    private static boolean needsLife(Op op) {
        return switch (op) {
            case ADD, EQ, NE, BRANCH, BITS, TAKE -> false;
            default -> true;
        };
    }

    private void checkAccess(Instruction access, Ledger ledger) {
        boolean raw = access.op().isAccess() && access.access().alias().kind() == Alias.Kind.RAW;
        Instruction object = raw ? null : objectAt(access.operand(0));
        if (object == null || keepers.isKept(object, ledger, access)) {
            return;
        }
        if (access.has(Effect.STORES) && access.access().width() == Width.REF) {
            throw new Miscount(object, "is given a reference to hold when nothing keeps it alive", access);
        }
        if (!isIntact(object, access)) {
            throw new Miscount(object, "is used after it may have been freed", access);
        }
    }

    private static @Nullable Instruction objectAt(Instruction address) {
        if (address.op() != Op.ADD) {
            return address.type() == ValueType.REF ? address : null;
        }
        Instruction object = objectAt(address.operand(0));
        return object != null ? object : objectAt(address.operand(1));
    }

    /** Whether, on every path, the object was either read after the last operation that frees, or kept through it. */
    private boolean isIntact(Instruction object, Instruction use) {
        List<Trail> work = new ArrayList<>();
        Set<Trail> seen = new HashSet<>();
        boolean intact = followBack(object, use.block(), use.id(), work);
        while (intact && !work.isEmpty()) {
            Trail trail = work.removeLast();
            intact = !seen.add(trail) || followBack(trail.value(), trail.block(), Integer.MAX_VALUE, work);
        }
        return intact;
    }

    /** Looks at a block's instructions with ids below {@code end}. If they settle nothing, adds the edges into it. */
    private boolean followBack(Instruction value, Block block, int end, List<Trail> work) {
        for (Instruction it : block.instructions().reversed()) {
            if (it == value) {
                return true;
            }
            if (it.id() < end && it.has(Effect.FREES)) {
                Ledger ledger = balance.during(it);
                return ledger == null || keepers.isKept(value, ledger, it);
            }
        }
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block source = block.predecessor(i);
            Instruction arriving = Keepers.arriving(value, block, i);
            if (!nulls.carriesNoObject(arriving, source, block)) {
                work.add(new Trail(arriving, source));
            }
        }
        return true;
    }
}
