package weft.jit.ir;

import java.util.Arrays;
import java.util.List;

/** A dominator tree, from {@link Function#dominators}. */
public final class Dominators {
    private final Analyses analyses;
    private final List<Block> blocks;
    private final int[] parent;

    /** Each subtree is an interval of preorder numbers, so that a query is two comparisons. */
    private final int[] first;

    private final int[] size;

    Dominators(Function function) {
        analyses = function.analyses();
        blocks = function.blocks();
        int count = blocks.size();
        parent = ImmediateDominators.of(blocks);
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

    /** The nearest other block that dominates {@code block}; for the entry, itself. */
    public Block parent(Block block) {
        analyses.requireCurrent(this);
        return blocks.get(parent[block.id()]);
    }

    /** The block's number in the tree's preorder. */
    int place(Block block) {
        return first[block.id()];
    }

    /** How many blocks it dominates. */
    int subtreeSize(Block block) {
        return size[block.id()];
    }

    /** Whether every path to {@code b} passes {@code a}. A block dominates itself. */
    public boolean dominates(Block a, Block b) {
        analyses.requireCurrent(this);
        int distance = first[b.id()] - first[a.id()];
        return distance >= 0 && distance < size[a.id()];
    }

    boolean isSameAs(Dominators other) {
        return Arrays.equals(parent, other.parent);
    }
}
