package weft.jit.arm64.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Puts the blocks in the order in which they are allocated and laid out, finds the loops, and estimates frequencies.
 *
 * <p>The hot blocks come first, with each loop in one piece, and then the cold ones. Every block comes after its
 * dominators and after at least one predecessor. Blocks that nothing reaches must have no successors.
 */
public final class BlockOrder {
    private static final double TRIPS = 8;
    private static final double COLD_SHARE = 1e-3;

    private final MachineFunction function;

    /** By a block's index before ordering: when the search entered it, from 1, and the last entry below it. */
    private final int[] entered;

    private final int[] left;

    private BlockOrder(MachineFunction function) {
        this.function = function;
        entered = new int[function.blocks.size()];
        left = new int[function.blocks.size()];
    }

    public static void apply(MachineFunction function) {
        List<MachineBlock> all = new BlockOrder(function).reversePostorder(true);
        BlockOrder hotSearch = new BlockOrder(function);
        function.entry().cold = false;
        List<MachineBlock> hot = hotSearch.reversePostorder(false);
        int rank = 0;
        for (MachineBlock block : all) {
            block.rank = rank++;
            block.cold = hotSearch.entered[block.index] == 0;
        }
        for (int i = hot.size() - 1; i >= 0; i--) {
            hotSearch.findLoopAt(hot.get(i));
        }
        List<MachineBlock> order = hotSearch.gatherLoops(hot);
        for (MachineBlock block : all) {
            if (block.cold) {
                order.add(block);
            }
        }
        for (int i = 0; i < order.size(); i++) {
            MachineBlock block = order.get(i);
            block.index = i;
            for (Loop loop = block.loop; loop != null; loop = loop.parent) {
                loop.last = block;
            }
        }
        function.blocks = order;
        estimateFrequencies(order);
    }

    /** A block's first successor comes straight after it where it can. */
    private List<MachineBlock> reversePostorder(boolean throughCold) {
        List<MachineBlock> order = new ArrayList<>();
        int[] edgesTaken = new int[entered.length];
        Deque<MachineBlock> path = new ArrayDeque<>();
        int clock = 1;
        path.push(function.entry());
        entered[function.entry().index] = clock;
        while (!path.isEmpty()) {
            MachineBlock block = path.getFirst();
            int next = block.successors.size() - ++edgesTaken[block.index];
            if (next < 0) {
                left[block.index] = clock;
                order.add(path.pop());
                continue;
            }
            MachineBlock successor = block.successors.get(next);
            if (entered[successor.index] == 0 && (throughCold || !successor.cold)) {
                entered[successor.index] = ++clock;
                path.push(successor);
            }
        }
        Collections.reverse(order);
        return order;
    }

    /**
     * Walks back from the edges that return to {@code header}. Inner loops have been found already. Keeping below the
     * header in the search tree keeps the walk from leaving by a second entrance to the cycle.
     */
    private void findLoopAt(MachineBlock header) {
        if (header.predecessors.size() < 2) {
            return;
        }
        Loop loop = new Loop(header);
        List<MachineBlock> work = new ArrayList<>(header.predecessors);
        while (!work.isEmpty()) {
            MachineBlock block = work.removeLast();
            if (entered[block.index] < entered[header.index] || entered[block.index] > left[header.index]) {
                continue;
            }
            header.loop = loop;
            Loop outermost = block.loop;
            while (outermost != null && outermost.parent != null) {
                outermost = outermost.parent;
            }
            if (outermost == null) {
                block.loop = loop;
                work.addAll(block.predecessors);
            } else if (outermost != loop) {
                outermost.parent = loop;
                work.addAll(outermost.header.predecessors);
            }
        }
    }

    /** Keeps the order of {@code hot}, except that a loop's blocks all follow its header at once. */
    private List<MachineBlock> gatherLoops(List<MachineBlock> hot) {
        List<MachineBlock> outside = new ArrayList<>();
        List<List<MachineBlock>> members = new ArrayList<>(Collections.nCopies(entered.length, List.of()));
        for (MachineBlock block : hot) {
            Loop around = block.loop;
            if (around != null && around.header == block) {
                members.set(block.index, new ArrayList<>());
                around = around.parent;
            }
            (around == null ? outside : members.get(around.header.index)).add(block);
        }
        List<MachineBlock> order = new ArrayList<>(entered.length);
        Deque<Iterator<MachineBlock>> open = new ArrayDeque<>();
        open.push(outside.iterator());
        while (!open.isEmpty()) {
            if (open.getFirst().hasNext()) {
                MachineBlock block = open.getFirst().next();
                order.add(block);
                open.push(members.get(block.index).iterator());
            } else {
                open.pop();
            }
        }
        return order;
    }

    private static void estimateFrequencies(List<MachineBlock> order) {
        order.get(0).frequency = 1;
        for (MachineBlock block : order) {
            if (block.loop != null && block.loop.header == block) {
                block.frequency *= TRIPS;
            }
            double total = 0;
            for (MachineBlock successor : block.successors) {
                total += weight(block, successor);
            }
            for (MachineBlock successor : block.successors) {
                if (successor.index > block.index) {
                    successor.frequency += block.frequency * weight(block, successor) / total;
                }
            }
        }
    }

    private static double weight(MachineBlock from, MachineBlock to) {
        if (to.cold) {
            return COLD_SHARE;
        }
        return from.loop != null && !from.loop.contains(to) ? 1 / (TRIPS - 1) : 1;
    }
}
