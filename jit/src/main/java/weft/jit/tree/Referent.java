package weft.jit.tree;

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

/** A node of a {@link PointsTo} graph: it stands for every variable or object that one place in a program makes. */
public final class Referent {
    /** What a referent stands for. */
    public enum Kind {
        VARIABLE,
        /** An object, an array or a closure. */
        OBJECT,
        /** A lent object, without its parts. */
        LENT,
        /** Whatever is not followed. Any code may reach it. */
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

    /** One referent's hold on another: where it was stored, and how many links were made before it. */
    record Link(Use use, int order) {
        Link laterOf(@Nullable Link other) {
            return other != null && other.order > order ? other : this;
        }
    }

    final Map<Referent, Link> held = new LinkedHashMap<>();
    /** What it holds, by the type of the field or element. Under {@code void} is what may be in any of them. */
    final Map<Type, Set<Referent>> slots = new HashMap<>(2);

    final List<Referent> holders = new ArrayList<>();

    private final Kind kind;
    private final Type type;
    private final @Nullable Use maker;
    private final boolean written;
    private boolean disposed;

    Referent(Kind kind, Type type, @Nullable Use maker, boolean written) {
        this.written = written;
        this.kind = kind;
        this.type = type;
        this.maker = maker;
    }

    public Kind kind() {
        return kind;
    }

    public Type type() {
        return type;
    }

    /** The call, of those that the function itself makes, during which it came to be. Null if there is none. */
    public @Nullable Use maker() {
        return maker;
    }

    /** Whether the function's own text made it, or a call in one of its closures did. */
    public boolean written() {
        return written;
    }

    /** Whether it has a {@code dispose}, which the cycle collector may run at any later time. */
    public boolean disposed() {
        return disposed;
    }

    Link linkTo(Referent other) {
        return Objects.requireNonNull(held.get(other));
    }

    void markDisposed() {
        disposed = true;
    }

    /** Whether it also stands for its confined parts, which are not told apart from it. */
    public boolean opaque() {
        return switch (kind) {
            case PARAMETER, GLOBAL, GUARDED, UNKNOWN -> true;
            case VARIABLE, OBJECT, LENT, SHARED, RESULT -> false;
        };
    }

    /** Whether what it holds can be used once the function has returned. */
    public boolean outlivesCall() {
        return disposed || (kind != Kind.VARIABLE && kind != Kind.OBJECT);
    }

    /** These, and all that they hold at any depth. What is shared is not looked into. */
    public static Set<Referent> reachedFrom(Collection<Referent> roots) {
        return search(roots, each -> each.kind == Kind.SHARED ? List.of() : each.held.keySet());
    }

    /** These, and all that holds them at any depth. */
    public static Set<Referent> reaching(Collection<Referent> targets) {
        return search(targets, each -> each.kind == Kind.SHARED ? List.of() : each.holders);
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
