package weft.jit.lower.data;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.lower.layout.InertTypes;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.symbols.Entity;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Field;
import weft.jit.types.Type;

/**
 * Which types can lead to which, so as to know whether objects can form a cycle at all. A cycle needs a slot that can
 * be stored to: a field, an element or a captured variable that is assigned. Types are added as they get descriptors,
 * so the last one of a cycle to be added sees the whole of it. Nothing is ever removed, which errs on the safe side.
 */
final class TypeGraph {
    /** A search that takes more steps answers that there is a cycle. Generic types can unfold for ever. */
    private static final int MOST_STEPS = 500;

    /**
     * The edges that a type's declaration does not show: its subclasses or implementers, or what its closures capture.
     */
    private final Map<String, Map<String, Edge>> implicitEdges = new HashMap<>();

    /** @param mutable whether the way to the type passes a slot that can be stored to */
    private record Edge(Type type, boolean mutable) {
        String key() {
            return (mutable ? "=" : " ") + type.symbol();
        }
    }

    /** Answers whether the objects that it describes can lie on a cycle. */
    boolean add(Entity.Descriptor descriptor) {
        if (descriptor instanceof Entity.ClosureDescriptor(Body body)) {
            Type type = body.routine().type();
            List<Edge> captures = new ArrayList<>();
            for (Local capture : body.captures()) {
                follow(capture.type(), Shapes.livesInCell(capture), captures);
            }
            for (Edge capture : captures) {
                addImplicitEdge(type, capture);
            }
            return leadsTo(type, captures);
        }
        if (descriptor instanceof Entity.TypeDescriptor(Type type) && !InertTypes.isInert(type)) {
            if (type instanceof ClassType declared) {
                addEdgesFromAncestors(declared);
            }
            return leadsTo(type, slots(type, false));
        }
        return false;
    }

    private void addEdgesFromAncestors(ClassType type) {
        Edge edge = new Edge(type, false);
        for (ClassType level = type.base(); level != null && !level.isRoot(); level = level.base()) {
            addImplicitEdge(level, edge);
        }
        for (ClassType implemented : type.interfaces()) {
            addImplicitEdge(implemented, edge);
        }
    }

    private void addImplicitEdge(Type owner, Edge edge) {
        if (!implicitEdges.containsKey(owner.symbol())) {
            implicitEdges.put(owner.symbol(), new LinkedHashMap<>());
        }
        implicitEdges.getOrDefault(owner.symbol(), Map.of()).put(edge.key(), edge);
    }

    private boolean leadsTo(Type goal, List<Edge> first) {
        String wanted = new Edge(goal, true).key();
        Deque<Edge> pending = new ArrayDeque<>(first);
        Set<String> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Edge edge = pending.remove();
            String key = edge.key();
            if (key.equals(wanted) || seen.size() > MOST_STEPS || isObject(edge.type())) {
                return true;
            }
            if (seen.add(key)) {
                pending.addAll(slots(edge.type(), edge.mutable()));
                for (Edge next : implicitEdges
                        .getOrDefault(edge.type().symbol(), Map.of())
                        .values()) {
                    pending.add(new Edge(next.type(), edge.mutable() || next.mutable()));
                }
            }
        }
        return false;
    }

    private static boolean isObject(Type type) {
        return type instanceof ClassType declared && declared.isRoot();
    }

    private static List<Edge> slots(Type type, boolean mutable) {
        List<Edge> edges = new ArrayList<>();
        if (type instanceof ArrayType array) {
            follow(array.element(), true, edges);
        } else if (type instanceof ClassType declared) {
            for (ClassType level = declared; level != null; level = level.base()) {
                for (Field field : level.fields()) {
                    follow(field.type(), true, edges);
                }
            }
        } else {
            for (Type part : InertTypes.partsOf(type)) {
                follow(part, mutable, edges);
            }
        }
        return edges;
    }

    private static void follow(Type type, boolean mutable, List<Edge> edges) {
        if (!InertTypes.isInert(type)) {
            edges.add(new Edge(type, mutable));
        }
    }
}
