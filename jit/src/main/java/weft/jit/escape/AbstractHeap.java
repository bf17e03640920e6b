package weft.jit.escape;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Referent.Kind;
import weft.jit.tree.Confinement;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * The referents of one analysis, and what loads and stores do to them. Fields are told apart only by their types, a
 * store only ever adds edges (a weak update), and a value of an enum or a struct is just the referents in its parts.
 */
final class AbstractHeap {
    /** How many referents a fine analysis may handle, in all its loads and stores. */
    private static final int MOST_FINE_WORK = 3_000_000;

    final Precision precision;
    final Referent shared = new Referent(Kind.SHARED, Primitive.VOID, null, false);
    final List<Referent> referents = new ArrayList<>(List.of(shared));

    private final Confinement confinement;
    private final List<Type> lentTypes;
    private final Map<Type, Boolean> tracked = new HashMap<>();
    private int edges;
    private long work;

    AbstractHeap(Confinement confinement, Precision precision, List<Type> lentTypes) {
        this.precision = precision;
        this.confinement = confinement;
        this.lentTypes = lentTypes;
    }

    boolean confines(Type type) {
        return precision != Precision.SHALLOW && confinement.confines(type);
    }

    boolean hasLent() {
        return !lentTypes.isEmpty();
    }

    Set<Referent> reachedFrom(Collection<Referent> roots) {
        Set<Referent> reached = Referent.reachedFrom(roots);
        reached.forEach(each -> spend(1 + each.pointsTo.size()));
        return reached;
    }

    private void spend(long amount) {
        work += amount;
        if (precision == Precision.FINE && work > MOST_FINE_WORK) {
            throw new Precision.OverBudget();
        }
    }

    /** It grows with every change, so a pass that leaves it alone has reached the fixed point. */
    int size() {
        return referents.size() + edges;
    }

    /** A referent that is there before the function starts. */
    Referent add(Kind kind, Type type) {
        return add(kind, type, null, true);
    }

    Referent add(Kind kind, Type type, @Nullable Use creatingCall, boolean inOwnText) {
        Referent referent = new Referent(kind, type, creatingCall, inOwnText);
        referents.add(referent);
        return referent;
    }

    /** Stores in variables, or in no field in particular. */
    void store(Collection<Referent> containers, Collection<Referent> values, Use use) {
        store(containers, Primitive.VOID, values, use);
    }

    /** Stores in the fields or elements that are of one type. Each part of a struct counts as a field. */
    void store(Collection<Referent> containers, Type slot, Collection<Referent> values, Use use) {
        if (slot instanceof StructType) {
            for (Type part : parts(slot)) {
                store(containers, part, narrow(values, part), use);
            }
            return;
        }
        spend(1 + (long) containers.size() * values.size());
        for (Referent container : containers) {
            for (Referent value : values) {
                if (container
                        .slots
                        .computeIfAbsent(slot, _ -> new LinkedHashSet<>())
                        .add(value)) {
                    edges++;
                    if (container.pointsTo.putIfAbsent(value, new Referent.Edge(use, edges)) == null) {
                        value.pointedToBy.add(container);
                    }
                }
            }
        }
    }

    Set<Referent> load(Collection<Referent> containers, Type type) {
        Set<Referent> values = new LinkedHashSet<>();
        for (Referent container : Escapes.canEscape(type) ? containers : List.<Referent>of()) {
            switch (container.kind()) {
                case VARIABLE, RESULT -> {
                    Set<Referent> held = container.pointsTo.keySet();
                    values.addAll(container.type() instanceof StructType ? narrow(held, type) : held);
                }
                case OBJECT -> values.addAll(inSlots(container, type));
                case LENT, SHARED -> values.add(shared);
                case UNKNOWN -> values.addAll(narrow(reachedFrom(List.of(container)), type));
                case PARAMETER, GLOBAL, GUARDED -> {
                    values.addAll(narrow(List.of(container), type));
                    values.addAll(inSlots(container, type));
                }
            }
        }
        return values;
    }

    private Set<Referent> inSlots(Referent container, Type type) {
        if (type instanceof StructType) {
            Set<Referent> values = new LinkedHashSet<>();
            parts(type).forEach(part -> values.addAll(inSlots(container, part)));
            return values;
        }
        Set<Referent> values = narrow(container.slots.getOrDefault(Primitive.VOID, Set.of()), type);
        values.addAll(container.slots.getOrDefault(type, Set.of()));
        spend(1 + values.size());
        return values;
    }

    /** Those of the candidates that a value of this type may be. */
    Set<Referent> narrow(Collection<Referent> candidates, Type type) {
        Set<Referent> values = new LinkedHashSet<>();
        for (Type object : candidates.isEmpty() ? List.<Type>of() : objectTypes(type)) {
            for (Referent each : candidates) {
                if (each.kind() == Kind.PARAMETER && object instanceof FunctionType && object.equals(each.type())) {
                    values.add(each);
                } else if (each.isSummary() || each == shared) {
                    if (!confines(object)) {
                        values.add(shared);
                    } else if (each != shared) {
                        values.add(each);
                    }
                } else if (each.kind() != Kind.VARIABLE && overlap(each.type(), object)) {
                    values.add(each);
                }
            }
        }
        return values;
    }

    /** Code that is not known may store anything of its own in whatever it reaches. */
    void addUnknownStores() {
        for (Referent unknown : referents) {
            if (unknown == shared || unknown.kind() == Kind.UNKNOWN) {
                Set<Referent> reached = reachedFrom(unknown.pointsTo.keySet());
                reached.remove(shared);
                if (!reached.isEmpty()) {
                    store(
                            reached,
                            List.of(unknown),
                            unknown.pointsTo.values().iterator().next().use());
                }
            }
        }
    }

    /**
     * Whether objects of this type can reach a confined object, a closure or a lent one. All others count as shared.
     */
    boolean tracks(Type type) {
        return precision != Precision.SHALLOW
                && tracked.computeIfAbsent(type, _ -> confines(type) || mayReachTracked(type, new HashSet<>()));
    }

    private boolean mayReachTracked(Type type, Set<Type> seen) {
        if (!Escapes.canEscape(type) || !seen.add(type)) {
            return false;
        }
        return type instanceof FunctionType
                || lentTypes.stream().anyMatch(lent -> overlap(lent, type))
                || parts(type).stream().anyMatch(part -> mayReachTracked(part, seen));
    }

    private static List<Type> parts(Type type) {
        List<Type> parts = new ArrayList<>();
        if (type instanceof ArrayType(Type element)) {
            parts.add(element);
        } else if (type instanceof EnumType choice) {
            choice.variants().forEach(variant -> parts.addAll(variant.payload()));
        } else if (type instanceof StructType struct) {
            struct.parts().forEach(part -> parts.add(part.type()));
        } else if (type instanceof ClassType object) {
            for (ClassType each = object; each != null; each = each.base()) {
                each.fields().forEach(field -> parts.add(field.type()));
            }
        }
        return parts;
    }

    /** Whether one object could be a value of both types, or be a part of those that are enums or structs. */
    private static boolean overlap(Type a, Type b) {
        List<Type> others = objectTypes(b);
        return objectTypes(a).stream().anyMatch(one -> others.stream().anyMatch(other -> related(one, other)));
    }

    /** The types of the objects, arrays and closures that a value is or, if it is an enum or a struct, holds. */
    static List<Type> objectTypes(Type type) {
        List<Type> found = new ArrayList<>();
        addObjectTypes(type, found, new HashSet<>());
        return found;
    }

    private static void addObjectTypes(Type type, List<Type> found, Set<Type> seen) {
        if (!type.holdsReferences() || type == Primitive.STR || !seen.add(type)) {
            return;
        }
        if (type instanceof EnumType || type instanceof StructType) {
            parts(type).forEach(part -> addObjectTypes(part, found, seen));
        } else {
            found.add(type);
        }
    }

    private static boolean related(Type a, Type b) {
        return a instanceof ClassType one && b instanceof ClassType other
                ? one.derivesFrom(other)
                        || other.derivesFrom(one)
                        || one.kind() == ClassType.Kind.INTERFACE
                        || other.kind() == ClassType.Kind.INTERFACE
                : a.equals(b);
    }
}
