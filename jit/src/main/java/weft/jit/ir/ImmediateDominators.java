package weft.jit.ir;

import java.util.List;

/**
 * Finds each block's nearest dominator by the semi-NCA method of Georgiadis, which stays near-linear where thousands of
 * clean-ups chain into one another. The tables are indexed by a block's number in a depth-first search.
 */
final class ImmediateDominators {
    private final List<Block> blocks;
    private final Block[] numbered;

    /** By block id. */
    private final int[] numbers;

    private final int[] searchParent;

    /** The forest of finished blocks, with its paths compressed, and the least semidominator on the way up each. */
    private final int[] ancestor;

    private final int[] least;
    private final int[] path;

    private ImmediateDominators(List<Block> blocks) {
        this.blocks = blocks;
        numbered = new Block[blocks.size()];
        numbers = new int[blocks.size()];
        searchParent = new int[blocks.size()];
        least = new int[blocks.size()];
        path = new int[blocks.size()];
        search();
        ancestor = searchParent.clone();
    }

    /** By block id, the id of its nearest dominator; for the entry, its own. Every block must be reachable. */
    static int[] of(List<Block> blocks) {
        return new ImmediateDominators(blocks).find();
    }

    private void search() {
        int[] edgesTaken = new int[blocks.size()];
        numbered[0] = blocks.get(0);
        int current = 0;
        for (int count = 1; count < blocks.size(); ) {
            Block block = numbered[current];
            if (edgesTaken[current] == block.successorCount()) {
                if (current == 0) {
                    throw new IllegalStateException(
                            "a block of " + block.function().symbol() + " is unreachable");
                }
                current = searchParent[current];
                continue;
            }
            Block next = block.successor(edgesTaken[current]++);
            if (numbers[next.id()] == 0) {
                numbers[next.id()] = count;
                numbered[count] = next;
                searchParent[count] = current;
                current = count++;
            }
        }
    }

    private int[] find() {
        int[] semi = new int[blocks.size()];
        for (int w = blocks.size() - 1; w > 0; w--) {
            semi[w] = searchParent[w];
            for (int i = 0; i < numbered[w].predecessorCount(); i++) {
                int v = numbers[numbered[w].predecessor(i).id()];
                semi[w] = Math.min(semi[w], v <= w ? v : leastAbove(v, w));
            }
            least[w] = semi[w];
        }
        return climb(semi);
    }

    /**
     * A block's dominator is the first ancestor of its search parent, in the tree so far, that is not after its
     * semidominator. Each block also has a longer jump up that tree (Myers), which makes the climb logarithmic.
     */
    private int[] climb(int[] semi) {
        int[] nearest = new int[blocks.size()];
        int[] jump = new int[blocks.size()];
        int[] depth = new int[blocks.size()];
        int[] byId = new int[blocks.size()];
        for (int w = 1; w < blocks.size(); w++) {
            int up = searchParent[w];
            while (up > semi[w]) {
                up = jump[up] > semi[w] ? jump[up] : nearest[up];
            }
            nearest[w] = up;
            depth[w] = depth[up] + 1;
            boolean doubles = depth[up] - depth[jump[up]] == depth[jump[up]] - depth[jump[jump[up]]];
            jump[w] = doubles ? jump[jump[up]] : up;
            byId[numbered[w].id()] = numbered[nearest[w]].id();
        }
        return byId;
    }

    /** The least semidominator of {@code start} and of those of its ancestors that come after {@code limit}. */
    private int leastAbove(int start, int limit) {
        int depth = 0;
        for (int v = start; ancestor[v] > limit; v = ancestor[v]) {
            path[depth++] = v;
        }
        while (depth > 0) {
            int v = path[--depth];
            least[v] = Math.min(least[v], least[ancestor[v]]);
            ancestor[v] = ancestor[ancestor[v]];
        }
        return least[start];
    }
}
