package weft.jit.escape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Type;

/**
 * A node of a {@link PointsTo} graph, or abstract location. It stands for every variable or object that one place in a
 * program creates.
 */
public final class Referent {
    /** What a referent stands for. */
    public enum Kind {
        VARIABLE,
        /** An object, an array or a closure. */
        OBJECT,
        /** A lent object, without its parts. */
        LENT,
        /** Whatever is not tracked. Any code may reach it. */
        SHARED,
        /** What the function answers. */
        RESULT,
        /** A parameter or a capture, and its confined parts. */
        PARAMETER,
        /** A top-level variable of a confined type, and its confined parts. */
        GLOBAL,
        /** A guarded field, and its confined parts. */
        GUARDED,
        /** What code that is not known was given, and what it makes. */
        UNKNOWN
    }

    /** A pointer from one referent to another: where it was stored, and how many edges were made before it. */
    record Edge(Use use, int order) {
        Edge laterOf(@Nullable Edge other) {
            return other != null && other.order > order ? other : this;
        }
    }

    final Map<Referent, Edge> pointsTo = new LinkedHashMap<>();
    /** What it points to, by the type of the field or element. Under {@code void} is what may be in any of them. */
    final Map<Type, Set<Referent>> slots = new HashMap<>(2);

    final List<Referent> pointedToBy = new ArrayList<>();

    private final Kind kind;
    private final Type type;
    private final @Nullable Use creatingCall;
    private final boolean inOwnText;
    private boolean disposed;

    Referent(Kind kind, Type type, @Nullable Use creatingCall, boolean inOwnText) {
        this.inOwnText = inOwnText;
        this.kind = kind;
        this.type = type;
        this.creatingCall = creatingCall;
    }

    public Kind kind() {
        return kind;
    }

    public Type type() {
        return type;
    }

    /** The call in the analysed function during which it was created. Null if the function created it directly. */
    public @Nullable Use creatingCall() {
        return creatingCall;
    }

    /** Whether it was created by the analysed function's own text, or by a call in one of its closures. */
    public boolean inOwnText() {
        return inOwnText;
    }

    /** Whether it has a {@code dispose}, which the cycle collector may run at any later time. */
    public boolean disposed() {
        return disposed;
    }

    Edge edgeTo(Referent other) {
        return Objects.requireNonNull(pointsTo.get(other));
    }

    void markDisposed() {
        disposed = true;
    }

    /** Whether it is a summary node, which also stands for all the confined objects that it reaches. */
    public boolean isSummary() {
        return switch (kind) {
            case PARAMETER, GLOBAL, GUARDED, UNKNOWN -> true;
            case VARIABLE, OBJECT, LENT, SHARED, RESULT -> false;
        };
    }

    /** Whether what it points to can be used once the function has returned. */
    public boolean outlivesCall() {
        return disposed || (kind != Kind.VARIABLE && kind != Kind.OBJECT);
    }

    /** These, and all that they point to at any depth. What is shared is not looked into. */
    public static Set<Referent> reachedFrom(Collection<Referent> roots) {
        return search(roots, each -> each.kind == Kind.SHARED ? List.of() : each.pointsTo.keySet());
    }

    /** These, and all that points to them at any depth. */
    public static Set<Referent> reaching(Collection<Referent> targets) {
        return search(targets, each -> each.kind == Kind.SHARED ? List.of() : each.pointedToBy);
    }

    private static Set<Referent> search(Collection<Referent> start, Function<Referent, Collection<Referent>> next) {
        Set<Referent> found = new LinkedHashSet<>(start);
        Deque<Referent> work = new ArrayDeque<>(found);
        while (!work.isEmpty()) {
            next.apply(work.poll()).stream().filter(found::add).forEach(work::add);
        }
        return found;
    }

    public static boolean reaches(Collection<Referent> roots, Collection<Referent> targets) {
        return !Collections.disjoint(reachedFrom(roots), targets);
    }
}
