package weft.jit.check.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.types.DeclaredType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The names visible at a place: its own, then its parents', its namespaces', those it uses, and the library's. */
public final class Scope {
    /** Hygiene: a template's variable and a program's are different variables, even if they are spelt alike. */
    private record Key(String text, boolean library) {}

    private record Declared(Name name, Symbol symbol) {}

    private record Lookup(Key key, Source writtenIn) {}

    public final Namespace namespace;
    private final Namespace library;
    private final Inclusions inclusions;
    private final ForwardReferences forwardReferences;
    private final @Nullable Scope parent;
    private final Map<Key, Declared> names = new LinkedHashMap<>();

    private List<Namespace> used = List.of();
    private List<Annotation> annotations = List.of();
    private @Nullable DeclaredType enclosingType;
    private @Nullable LookupListener listener;

    /** Around a closure that may be checked again, what each name stood for when it first was. */
    private @Nullable Map<Lookup, Optional<Symbol>> memo;

    Scope(Namespace root, Namespace library, Inclusions inclusions, ForwardReferences forwardReferences) {
        this.namespace = root;
        this.library = library;
        this.inclusions = inclusions;
        this.forwardReferences = forwardReferences;
        this.parent = null;
    }

    private Scope(Scope parent, Namespace namespace) {
        this.namespace = namespace;
        this.library = parent.library;
        this.inclusions = parent.inclusions;
        this.forwardReferences = parent.forwardReferences;
        this.parent = parent;
        this.used = parent.used;
        this.annotations = parent.annotations;
        this.enclosingType = parent.enclosingType;
        this.listener = parent.listener;
    }

    public Scope child() {
        return new Scope(this, namespace);
    }

    /** The scope that this one lies in. */
    public Scope outside() {
        return Objects.requireNonNull(parent);
    }

    /** A scope inside a namespace or a type, whose annotations apply to every function in it. */
    public Scope inside(Namespace inner, @Nullable DeclaredType type, List<Annotation> more) {
        Scope scope = new Scope(this, inner);
        scope.enclosingType = type;
        scope.annotations = annotationsWith(more);
        return scope;
    }

    public Scope using(Namespace opened) {
        Scope scope = child();
        scope.used = new ArrayList<>(used);
        scope.used.add(opened);
        return scope;
    }

    /** A scope that tells {@code next} of all that is looked up in it. */
    public Scope reportingTo(@Nullable LookupListener next) {
        Scope scope = child();
        scope.listener = next;
        return scope;
    }

    /**
     * A scope that memoises its look-ups of local variables. A closure that is checked again then finds the same ones,
     * whatever the blocks around it have declared since.
     */
    public Scope memoising() {
        Scope scope = child();
        scope.memo = new HashMap<>();
        return scope;
    }

    public Scope binding(List<Decl.TypeParameter> parameters, List<Type> arguments) {
        Scope scope = child();
        for (int i = 0; i < parameters.size(); i++) {
            scope.declare(parameters.get(i).name(), new Symbol.TypeArgument(arguments.get(i)));
        }
        return scope;
    }

    public List<Annotation> annotationsWith(List<Annotation> own) {
        if (annotations.isEmpty()) {
            return own;
        }
        List<Annotation> all = new ArrayList<>(own);
        all.addAll(annotations);
        return all;
    }

    /** What the library's files, namespaces and classes around here say of a closure or a constructor. */
    public List<Annotation> libraryAnnotations() {
        return namespace.library ? annotations : List.of();
    }

    public @Nullable DeclaredType enclosingType() {
        return enclosingType;
    }

    /** Whether a type parameter around here stands for {@code void}. */
    public boolean bindsVoid() {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            for (Declared each : scope.names.values()) {
                if (each.symbol() instanceof Symbol.TypeArgument(Type type) && type == Primitive.VOID) {
                    return true;
                }
            }
        }
        return false;
    }

    public @Nullable LookupListener listener() {
        return listener;
    }

    public void declare(Name name, Symbol symbol) {
        if (!add(name, symbol) && !name.text().equals("_")) {
            throw new CompileError(name.span(), name.text() + " is already declared in this block");
        }
    }

    public void declareErroneous(Name name) {
        add(name, new Symbol.Erroneous());
    }

    private boolean add(Name name, Symbol symbol) {
        return names.putIfAbsent(new Key(name.text(), name.library()), new Declared(name, symbol)) == null;
    }

    /** Whether the program declared this very variable here or further out. */
    public boolean sees(Symbol.Variable variable) {
        Key key = new Key(variable.local().name(), false);
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Declared declared = scope.names.get(key);
            if (declared != null && variable.equals(declared.symbol())) {
                return true;
            }
        }
        return false;
    }

    public @Nullable Symbol find(Name name) {
        Symbol found = findEvenIfErroneous(name);
        if (found instanceof Symbol.Erroneous) {
            throw CompileError.alreadyReported();
        }
        return used(name, found);
    }

    private @Nullable Symbol used(Name name, @Nullable Symbol found) {
        if (listener != null && !name.library()) {
            listener.resolved(found);
        }
        return found;
    }

    private @Nullable Symbol findLocal(Name name) {
        Key key = new Key(name.text(), name.library());
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Declared found = scope.names.get(key);
            Scope outer = scope.parent;
            if (found != null
                    && !inclusions.prefersLibraryToLocal(found.name().span().writtenIn(), name)) {
                return found.symbol();
            } else if (scope.memo != null && outer != null) {
                return scope.memo
                        .computeIfAbsent(
                                new Lookup(key, name.span().writtenIn()),
                                _ -> Optional.ofNullable(outer.findLocal(name)))
                        .orElse(null);
            }
        }
        return null;
    }

    private @Nullable Symbol findEvenIfErroneous(Name name) {
        Symbol local = findLocal(name);
        if (local != null) {
            return local;
        }
        if (name.library() == namespace.library) {
            for (Namespace space = namespace; space != null; space = space.parent) {
                Symbol found = isSkipped(space, name) ? null : lookUp(space, name);
                if (found != null) {
                    return found;
                }
            }
            Symbol found = findUsed(name);
            if (found != null) {
                return found;
            }
        }
        Symbol found = lookUp(library, name);
        if (found == null && name.library() && library.members.get(Namespace.INTERNAL) instanceof Namespace internal) {
            return lookUp(internal, name);
        }
        return found;
    }

    private boolean isSkipped(Namespace space, Name name) {
        Namespace own = space.privatePartFor(name);
        boolean isOwn = own != null && own.members.containsKey(name.text());
        return !isOwn
                && !(space.members.get(name.text()) instanceof Symbol.Erroneous)
                && inclusions.prefersLibrary(space, name);
    }

    private @Nullable Symbol findUsed(Name name) {
        Namespace home = null;
        for (Namespace space : used) {
            if (space != home && !isSkipped(space, name) && lookUp(space, name) != null) {
                if (home != null) {
                    throw new CompileError(
                            name.span(),
                            name.text() + " is ambiguous",
                            "write " + home.qualify(name.text()) + " or " + space.qualify(name.text()));
                }
                home = space;
            }
        }
        return home == null ? null : lookUp(home, name);
    }

    public @Nullable Symbol member(Namespace space, Name name) {
        return used(name, lookUp(space, name));
    }

    /** A miss is reported too: the name may be defined later, and shadow what was found further out. */
    private @Nullable Symbol lookUp(Namespace space, Name name) {
        if (space == library && !name.library() && name.text().equals(Namespace.INTERNAL)) {
            return null;
        }
        Namespace own = space.privatePartFor(name);
        Symbol hiding = own == null ? null : lookUp(own, name);
        if (hiding != null) {
            return hiding;
        }
        if (listener != null && !space.library) {
            listener.searched(space, name.text());
        }
        Symbol found = space.members.get(name.text());
        if (found == null) {
            forwardReferences.missed(space, name);
        }
        return found;
    }

    /** What a dotted path of namespaces ends in, or null if its last name is unknown. */
    public @Nullable Symbol findPath(List<Name> path) {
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

    /** The help for a name that is unknown here, if another file has it as a private declaration. */
    public @Nullable String privacyOf(Name name) {
        for (Namespace space : namespacesInReach()) {
            String help = space.privacyOf(name);
            if (help != null) {
                return help;
            }
        }
        return null;
    }

    /** The private declarations that could be named where this name is written. */
    public Map<String, Symbol> privateBeside(Name name) {
        Map<String, Symbol> all = new LinkedHashMap<>();
        for (Namespace space : namespacesInReach()) {
            Namespace own = space.privatePartFor(name);
            if (own != null) {
                own.addVisible(Integer.MAX_VALUE, all);
            }
        }
        return all;
    }

    /** Whether a namespace in reach has this name. Unlike {@link #find}, it makes no code depend on the answer. */
    boolean namespacesDeclare(Name name) {
        for (Namespace space : namespacesInReach()) {
            Namespace own = space.privatePartFor(name);
            if (space.members.containsKey(name.text()) || (own != null && own.members.containsKey(name.text()))) {
                return true;
            }
        }
        return false;
    }

    private List<Namespace> namespacesInReach() {
        List<Namespace> all = new ArrayList<>();
        for (Namespace space = namespace; space != null; space = space.parent) {
            all.add(space);
        }
        all.addAll(used);
        return all;
    }

    /** Every name that a program could write here, nearest first, with what it stands for. */
    public Map<String, Symbol> visible() {
        return visible(Integer.MAX_VALUE);
    }

    /** The same, with only the {@code most} newest members of each of the program's namespaces around this place. */
    public Map<String, Symbol> visible(int most) {
        Map<String, Symbol> all = new LinkedHashMap<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            for (Declared each : scope.names.values()) {
                if (each.name().isWrittenByProgram()) {
                    all.putIfAbsent(each.name().text(), each.symbol());
                }
            }
        }
        for (Namespace space = namespace; space != null; space = space.parent) {
            space.addVisible(most, all);
        }
        for (Namespace space : used) {
            space.addVisible(Integer.MAX_VALUE, all);
        }
        library.addVisible(Integer.MAX_VALUE, all);
        all.remove(Namespace.INTERNAL, library.members.get(Namespace.INTERNAL));

        return all;
    }
}
