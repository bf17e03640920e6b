package weft.jit.opt.ownership;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * The code between the instruction that takes a count and the releases that give it up. The count can be removed if every
 * path ends in such a release, no other path leads to one of them, and a {@link Guarantee} lasts all the way.
 */
final class CountSpan {
    /** How many instructions are followed per count, which keeps a pass linear. */
    private static final int REACH = 1000;

    private final Instruction object;
    private final Guarantee guarantee;
    private final List<Instruction> releases = new ArrayList<>();

    /** For each block that is entered with the count held, by how many edges. */
    private final Map<Block, Integer> entered = new LinkedHashMap<>();

    private final List<Block> work = new ArrayList<>();
    private int steps;
    private @Nullable Instruction obstacle;

    private CountSpan(Instruction object, Guarantee guarantee) {
        this.object = object;
        this.guarantee = guarantee;
    }

    /**
     * @param acquisition a {@link Op#RETAIN} or a {@link Op#LOAD_REF}
     * @param index where that is in its block
     */
    static CountSpan from(Instruction acquisition, int index, Guarantee guarantee) {
        CountSpan span = new CountSpan(objectOf(acquisition), guarantee);
        if (!span.search(acquisition.block(), index + 1)) {
            span.releases.clear();
        }
        return span;
    }

    static Instruction objectOf(Instruction acquisition) {
        return acquisition.op() == Op.RETAIN ? acquisition.operand(0) : acquisition;
    }

    /** The releases that end the count, or none if it must stay. */
    List<Instruction> releases() {
        return releases;
    }

    /** The instruction at which the guarantee ended, if that is why the count must stay. */
    @Nullable
    Instruction obstacle() {
        return obstacle;
    }

    private boolean search(Block home, int start) {
        boolean removable = follow(home, start);
        while (removable && !work.isEmpty()) {
            Block block = work.removeLast();
            removable = block != home && follow(block, 0);
        }
        return removable && hasNoOtherEntry();
    }

    /** A path that joins from outside would bring a count of its own to the same releases. */
    private boolean hasNoOtherEntry() {
        for (Map.Entry<Block, Integer> entry : entered.entrySet()) {
            Block block = entry.getKey();
            if (entry.getValue() != block.predecessorCount() && !isDeadEnd(block)) {
                return false;
            }
        }
        return true;
    }

    static boolean isDeadEnd(Block block) {
        return block.instructions().getFirst().op() == Op.UNREACHABLE;
    }

    /** Answers whether the guarantee lasts to the count's release, or else to the end of this block. */
    private boolean follow(Block block, int start) {
        for (int i = start; i < block.instructions().size(); i++) {
            Instruction it = block.instructions().get(i);
            if (it.isRemoved()) {
                continue;
            }
            if (it.op().isRelease() && it.operand(0) == object) {
                releases.add(it);
                guarantee.endPath();
                return true;
            }
            if (it.op() == Op.JUMP
                    && guarantee.dependsOnPath()
                    && block.successor(0).predecessorCount() == 1) {
                // Removing a release that had a handler leaves such a jump, in what is really straight code.
                return ++steps <= REACH && follow(block.successor(0), 0);
            }
            if (guarantee.endsAt(it)) {
                obstacle = it;
                return false;
            }
            if (it.op() == Op.RETURN || it.op() == Op.UNWIND || ++steps > REACH) {
                return false;
            }
        }
        if (guarantee.dependsOnPath()) {
            return false;
        }
        for (Block target : block.successors()) {
            Integer edges = entered.get(target);
            entered.put(target, edges == null ? 1 : edges + 1);
            if (edges == null) {
                work.add(target);
            }
        }
        return true;
    }
}
