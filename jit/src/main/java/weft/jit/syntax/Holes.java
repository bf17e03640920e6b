package weft.jit.syntax;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** What fills the holes of one expansion, by their spelling with the dollar signs. */
final class Holes {
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private long totalSize;

    void fill(String hole, Node node, long size) {
        nodes.put(hole, node);
        sizes.put(hole, size);
        totalSize += size;
    }

    /** A {@code $$} name is made when it is first met. */
    @Nullable
    Node find(String hole, Grammar grammar, Span at) {
        Node node = nodes.get(hole);
        if (node == null && hole.startsWith("$$") && hole.length() > 2) {
            node = grammar.fresh(hole.substring(2), at);
            nodes.put(hole, node);
        }
        return node;
    }

    boolean holds(Node node) {
        return nodes.containsValue(node);
    }

    long sizeOf(String hole) {
        return sizes.getOrDefault(hole, 1L);
    }

    long totalSize() {
        return totalSize;
    }
}
