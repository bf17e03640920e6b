package weft.jit.ir;

import java.util.Arrays;
import java.util.List;

/**
 * Dominance frontiers, each found when it is asked for. All of them together can be quadratic in size, as they are for
 * a long chain of clean-ups that each handler enters at a different point.
 *
 * <p>The edges into joins are sorted by their source's place in the dominator tree's preorder, so those that leave a
 * subtree are a range. An edge's key is the place of the join's previous source, or for the first, of the join's
 * dominator. A join is in a block's frontier if an edge in the block's range has a key before the block, and then just
 * one has. A tree of minimum keys finds those.
 */
final class Frontiers {
    private final Dominators dominators;

    /** By place, the first edge from that block or a later one. */
    private final int[] firstEdge;

    private final int[] joins;

    /** Node n has the children 2n and 2n + 1, and the edges' keys are the second half. */
    private final int[] least;

    private final int[] found;
    private int foundCount;

    Frontiers(List<Block> blocks, Dominators dominators) {
        this.dominators = dominators;
        found = new int[blocks.size()];
        firstEdge = new int[blocks.size() + 1];
        for (Block join : blocks) {
            for (int i = 0; i < join.predecessorCount(); i++) {
                firstEdge[dominators.place(join.predecessor(i))]++;
            }
        }
        for (int place = 1; place < firstEdge.length; place++) {
            firstEdge[place] += firstEdge[place - 1];
        }
        joins = new int[firstEdge[blocks.size()]];
        least = new int[2 * joins.length];
        for (Block join : blocks) {
            addEdgesInto(join);
        }
        for (int node = joins.length - 1; node > 0; node--) {
            least[node] = Math.min(least[2 * node], least[2 * node + 1]);
        }
    }

    private void addEdgesInto(Block join) {
        int[] sources = new int[join.predecessorCount()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = dominators.place(join.predecessor(i));
        }
        Arrays.sort(sources);
        int key = dominators.place(dominators.parent(join));
        for (int source : sources) {
            int edge = --firstEdge[source];
            joins[edge] = join.id();
            least[joins.length + edge] = key;
            key = source;
        }
    }

    /** The ids of the joins that the block reaches without strictly dominating them, each once. */
    int[] of(Block block) {
        foundCount = 0;
        int place = dominators.place(block);
        int from = joins.length + firstEdge[place];
        int to = joins.length + firstEdge[place + dominators.subtreeSize(block)];
        for (; from < to; from >>= 1, to >>= 1) {
            if ((from & 1) != 0) {
                collect(from++, place);
            }
            if ((to & 1) != 0) {
                collect(--to, place);
            }
        }
        return Arrays.copyOf(found, foundCount);
    }

    private void collect(int node, int place) {
        if (least[node] >= place) {
            return;
        }
        if (node >= joins.length) {
            found[foundCount++] = joins[node - joins.length];
        } else {
            collect(2 * node, place);
            collect(2 * node + 1, place);
        }
    }
}
