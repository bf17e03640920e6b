package weft.jit.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.syntax.Annotation;
import weft.jit.syntax.Decl;
import weft.jit.syntax.Name;
import weft.jit.types.ClassType;
import weft.jit.types.Type;

/** The names visible at a place: its own, then its parents', its namespaces', those it uses, and the library's. */
final class Scope {
    final Namespace namespace;
    private final Namespace library;
    private final Inclusions inclusions;
    private final @Nullable Scope parent;
    private final Map<String, Symbol> names = new LinkedHashMap<>();
    private List<Namespace> used = List.of();
    private List<Annotation> annotations = List.of();
    private @Nullable ClassType enclosingClass;
    private @Nullable Set<String> mentions;

    /** The outermost scope of a file. */
    Scope(Namespace root, World world) {
        this.namespace = root;
        this.library = world.library;
        this.inclusions = world.inclusions;
        this.parent = null;
    }

    private Scope(Scope parent, Namespace namespace) {
        this.namespace = namespace;
        this.library = parent.library;
        this.inclusions = parent.inclusions;
        this.parent = parent;
        this.used = parent.used;
        this.annotations = parent.annotations;
        this.enclosingClass = parent.enclosingClass;
        this.mentions = parent.mentions;
    }

    Scope child() {
        return new Scope(this, namespace);
    }

    /** A scope inside a namespace or a class, whose annotations apply to every function in it. */
    Scope inside(Namespace inner, @Nullable ClassType type, List<Annotation> more) {
        Scope scope = new Scope(this, inner);
        scope.enclosingClass = type;
        scope.annotations = annotationsWith(more);
        return scope;
    }

    Scope using(Namespace opened) {
        Scope scope = child();
        scope.used = new ArrayList<>(used);
        scope.used.add(opened);
        return scope;
    }

    /** A scope that notes which of the program's declarations are looked up from it. */
    Scope noting() {
        Scope scope = child();
        scope.mentions = new HashSet<>();
        return scope;
    }

    Scope binding(List<Decl.TypeParameter> parameters, List<Type> arguments) {
        Scope scope = child();
        for (int i = 0; i < parameters.size(); i++) {
            scope.declare(parameters.get(i).name(), new Symbol.TypeArgument(arguments.get(i)));
        }
        return scope;
    }

    List<Annotation> annotationsWith(List<Annotation> own) {
        if (annotations.isEmpty()) {
            return own;
        }
        List<Annotation> all = new ArrayList<>(own);
        all.addAll(annotations);
        return all;
    }

    @Nullable
    ClassType enclosingClass() {
        return enclosingClass;
    }

    Set<String> mentions() {
        return mentions == null ? Set.of() : mentions;
    }

    /** A template's variables and a program's never meet, even if they are spelt alike. */
    private static String key(Name name) {
        return name.library() ? "$" + name.text() : name.text();
    }

    void declare(Name name, Symbol symbol) {
        if (names.putIfAbsent(key(name), symbol) != null && !name.text().equals("_")) {
            throw new CompileError(name.span(), name.text() + " is already declared in this block");
        }
    }

    void declareBroken(Name name) {
        names.putIfAbsent(key(name), new Symbol.Broken());
    }

    /** Whether the program declared this very variable here or further out. */
    boolean sees(Symbol.Variable variable) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            if (variable.equals(scope.names.get(variable.local().name()))) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Symbol find(Name name) {
        Symbol found = findEvenIfBroken(name);
        if (found instanceof Symbol.Broken) {
            throw CompileError.alreadyReported();
        }
        return found;
    }

    private @Nullable Symbol findEvenIfBroken(Name name) {
        String key = key(name);
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Symbol found = scope.names.get(key);
            if (found != null) {
                return found;
            }
        }
        if (name.library() == namespace.library) {
            for (Namespace space = namespace; space != null; space = space.parent) {
                Symbol found = isPassedOver(space, name) ? null : member(space, name);
                if (found != null) {
                    return found;
                }
            }
            Symbol found = findUsed(name);
            if (found != null) {
                return found;
            }
        }
        Symbol found = member(library, name);
        if (found == null && name.library() && library.members.get(Namespace.INTERNAL) instanceof Namespace internal) {
            return member(internal, name);
        }
        return found;
    }

    private boolean isPassedOver(Namespace space, Name name) {
        return !(space.members.get(name.text()) instanceof Symbol.Broken) && inclusions.passesOver(space, name);
    }

    private @Nullable Symbol findUsed(Name name) {
        Namespace home = null;
        for (Namespace space : used) {
            if (space != home && space.members.containsKey(name.text()) && !isPassedOver(space, name)) {
                if (home != null) {
                    throw new CompileError(
                            name.span(),
                            name.text() + " is ambiguous",
                            "write " + home.qualify(name.text()) + " or " + space.qualify(name.text()));
                }
                home = space;
            }
        }
        return home == null ? null : member(home, name);
    }

    @Nullable
    Symbol member(Namespace space, Name name) {
        if (space == library && !name.library() && name.text().equals(Namespace.INTERNAL)) {
            return null;
        }
        Symbol found = space.members.get(name.text());
        if (found != null && mentions != null && !space.library) {
            mentions.add(space.qualify(name.text()));
        }
        return found;
    }

    /** What a dotted path of namespaces ends in, or null if its last name is unknown. */
    @Nullable
    Symbol findPath(List<Name> path) {
        Symbol found = find(path.getFirst());
        for (int i = 1; i < path.size(); i++) {
            if (!(found instanceof Namespace space)) {
                throw new CompileError(
                        path.get(i - 1).span(),
                        "unknown namespace: " + path.get(i - 1).text());
            }
            found = member(space, path.get(i));
        }
        return found;
    }

    /** Every name that a program could write here, nearest first, with what it stands for. */
    Map<String, Symbol> visible() {
        Map<String, Symbol> all = new LinkedHashMap<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            scope.names.forEach(all::putIfAbsent);
        }
        for (Namespace space = namespace; space != null; space = space.parent) {
            space.members.forEach(all::putIfAbsent);
        }
        for (Namespace space : used) {
            space.members.forEach(all::putIfAbsent);
        }
        library.members.forEach(all::putIfAbsent);
        all.remove(Namespace.INTERNAL, library.members.get(Namespace.INTERNAL));
        all.keySet().removeIf(name -> name.contains("$"));
        return all;
    }
}
