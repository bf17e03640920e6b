package weft.jit.opt.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Memory;

/**
 * Follows the count of a new object that is used only through its own name, to find the releases that destroy it.
 * That works if the count is the same along every path to a block.
 */
final class Lifetime {
    private final Instruction object;
    private final Map<Block, Integer> countAtStart = new HashMap<>();
    private final List<Block> work = new ArrayList<>();
    private final Set<Instruction> lastReleases = new HashSet<>();

    private Lifetime(Instruction object) {
        this.object = object;
    }

    /**
     * The releases that drop the last count. Null if they cannot be found, or if the program might count the object.
     */
    static @Nullable Set<Instruction> lastReleasesOf(Instruction object) {
        Lifetime lifetime = new Lifetime(object);
        return lifetime.follow() ? lifetime.lastReleases : null;
    }

    private boolean follow() {
        Block home = object.block();
        boolean known = object.handler() != null
                ? reach(home.successor(0), 1)
                : follow(home, home.instructions().indexOf(object) + 1, 1);
        while (known && !work.isEmpty()) {
            Block block = work.removeLast();
            known = block != home && follow(block, 0, Objects.requireNonNull(countAtStart.get(block)));
        }
        return known;
    }

    private boolean follow(Block block, int start, int countBefore) {
        int count = countBefore;
        for (int i = start; i < block.instructions().size(); i++) {
            Instruction it = block.instructions().get(i);
            if (it.op() == Op.RETAIN && it.operand(0) == object) {
                count++;
            } else if (it.op().isRelease() && it.operand(0) == object) {
                if (--count == 0) {
                    lastReleases.add(it);
                    return true;
                }
            } else if (object.shape().declared() && mayCountInstances(it, block)) {
                return false;
            }
        }
        for (Block target : block.successors()) {
            if (!reach(target, count)) {
                return false;
            }
        }
        return true;
    }

    /** A program can ask how many objects of its classes are alive. A call that only panics does not. */
    private static boolean mayCountInstances(Instruction it, Block block) {
        if (it.op().isCall()) {
            Block next = it.handler() != null ? block.successor(0) : block;
            return next.last().op() != Op.UNREACHABLE || !block.isCold();
        }

        return Memory.changesAnything(it)
                || (it.op() == Op.LOAD && it.access().alias().kind() == Alias.Kind.RAW);
    }

    private boolean reach(Block block, int count) {
        Integer earlier = countAtStart.putIfAbsent(block, count);
        if (earlier == null) {
            work.add(block);
        }
        return earlier == null || earlier == count;
    }
}
