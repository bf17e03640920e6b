package weft.jit.ir;

import java.util.Arrays;
import java.util.List;

/** The dominator tree of a {@linkplain Function#tidy tidy} function, after Cooper, Harvey and Kennedy. */
public final class Dominators {
    private final List<Block> blocks;
    private final int[] parent;

    /** Each subtree is an interval of preorder numbers, so that a query is two comparisons. */
    private final int[] first;

    private final int[] size;

    public Dominators(Function function) {
        blocks = function.blocks();
        int count = blocks.size();
        parent = new int[count];
        Arrays.fill(parent, 1, count, -1);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int b = 1; b < count; b++) {
                int common = commonDominatorOfPredecessors(blocks.get(b));
                changed |= parent[b] != common;
                parent[b] = common;
            }
        }
        size = new int[count];
        for (int b = count - 1; b > 0; b--) {
            size[parent[b]] += ++size[b];
        }
        size[0]++;
        first = new int[count];
        int[] used = new int[count];
        for (int b = 1; b < count; b++) {
            first[b] = first[parent[b]] + 1 + used[parent[b]];
            used[parent[b]] += size[b];
        }
    }

    private int commonDominatorOfPredecessors(Block block) {
        int common = -1;
        for (int i = block.predecessorCount() - 1; i >= 0; i--) {
            int other = block.predecessor(i).id();
            if (parent[other] < 0) {
                continue;
            }
            while (common >= 0 && common != other) {
                if (common > other) {
                    common = parent[common];
                } else {
                    other = parent[other];
                }
            }
            common = other;
        }
        return common;
    }

    /** The nearest other block that dominates {@code block}; for the entry, itself. */
    public Block parent(Block block) {
        return blocks.get(parent[block.id()]);
    }

    /** Whether every path to {@code b} passes {@code a}. A block dominates itself. */
    public boolean dominates(Block a, Block b) {
        int distance = first[b.id()] - first[a.id()];
        return distance >= 0 && distance < size[a.id()];
    }
}
