package weft.jit.check.scope;

import java.util.List;
import weft.jit.abi.LibraryName;
import weft.jit.syntax.ast.Name;

/** The root namespaces of the library and of the program, and the scopes in which their files begin. */
public final class Namespaces {
    private final Namespace library = new Namespace(true);
    private final Namespace program = new Namespace(false);
    private final Inclusions inclusions;
    private final ForwardReferences forwardReferences;

    public Namespaces(UndoLog undoLog, ForwardReferences forwardReferences) {
        this.inclusions = new Inclusions(library, undoLog);
        this.forwardReferences = forwardReferences;
        Namespace internal = new Namespace(library, Namespace.INTERNAL);
        library.members.put(Namespace.INTERNAL, internal);
        for (Builtin builtin : Builtin.values()) {
            (builtin.isInternal() ? internal : library).members.put(builtin.spelling, builtin);
        }
    }

    public Namespace library() {
        return library;
    }

    public Namespace program() {
        return program;
    }

    public Inclusions inclusions() {
        return inclusions;
    }

    /** The outermost scope of a file whose declarations go into {@code root}. */
    public Scope fileScope(Namespace root) {
        return new Scope(root, library, inclusions, forwardReferences);
    }

    /** A scope that sees what code in one of the program's namespaces would, with no {@code using}. */
    public Scope programScope(Namespace namespace) {
        return fileScope(program).inside(namespace, null, List.of());
    }

    /** A library declaration that the compiler knows by its qualified name. */
    private <T extends Symbol> T known(String name, Class<T> kind) {
        Symbol found = library;
        for (String part : name.split("\\.", -1)) {
            found = found instanceof Namespace space ? space.members.get(part) : null;
        }
        if (!kind.isInstance(found)) {
            throw new IllegalStateException("the library lacks " + name);
        }
        return kind.cast(found);
    }

    public Symbol.Function function(LibraryName.OfFunction name) {
        return known(name.symbol(), Symbol.Function.class);
    }

    public Symbol.Generic type(LibraryName.OfClass name) {
        return known(name.symbol(), Symbol.Generic.class);
    }

    public Symbol.Constant constant(LibraryName.OfConstant name) {
        return known(name.symbol(), Symbol.Constant.class);
    }

    /** A function in the library's internal namespace. */
    public Symbol.Function internalFunction(Name name) {
        return known(Namespace.INTERNAL + "." + name.text(), Symbol.Function.class);
    }
}
