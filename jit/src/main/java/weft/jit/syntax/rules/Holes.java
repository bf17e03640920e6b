package weft.jit.syntax.rules;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Node;

/** What fills the holes of one expansion, by their spelling with the dollar signs. */
public final class Holes {
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private long totalSize;

    public void fill(String hole, Node node, long size) {
        nodes.put(hole, node);
        sizes.put(hole, size);
        totalSize += size;
    }

    /** A {@code $$} name is made when it is first met. */
    @Nullable
    public Node find(String hole, FreshNames names, Span at) {
        Node node = nodes.get(hole);
        if (node == null && hole.startsWith("$$") && hole.length() > 2) {
            node = names.fresh(hole.substring(2), at);
            nodes.put(hole, node);
        }
        return node;
    }

    public boolean holds(Node node) {
        return nodes.containsValue(node);
    }

    public long sizeOf(String hole) {
        return sizes.getOrDefault(hole, 1L);
    }

    public long totalSize() {
        return totalSize;
    }
}
