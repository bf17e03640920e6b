package weft.jit.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.source.ForeignLibraries;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Confinement;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** Everything that is declared, in the library and in the program, and what has been worked out about it. */
final class World implements Program {
    final Teachings teachings = new Teachings();
    final Journal journal = new Journal();
    final Namespace library = new Namespace(true);
    final Namespace program = new Namespace(false);
    final Inclusions inclusions = new Inclusions(library, journal);
    final Types types = new Types(this);
    final Routines routines = new Routines(this);
    final Methods methods = new Methods(this);
    final Bodies bodies = new Bodies(this);
    final Declarations declarations = new Declarations(this);
    final Redefinitions redefinitions = new Redefinitions(this);
    final Defaults defaults = new Defaults(this);
    final Initialisation initialisation = new Initialisation(this);
    final Map<Type, Global> shownValues = new HashMap<>();
    /** Whether later inputs may follow what is being checked. */
    boolean session;

    ForeignLibraries foreignLibraries = ForeignLibraries.TRUSTED;

    private final Map<String, Integer> generations = new HashMap<>();

    /** A symbol for a new declaration. A program may declare a name again, or one that the library has. */
    String newSymbol(Namespace namespace, String name) {
        String qualified = namespace.qualify(name);
        return namespace.library
                ? qualified
                : Symbols.generation(qualified, generations.merge(qualified, 1, Integer::sum));
    }

    /** A library declaration that the compiler knows by name. */
    <T extends Symbol> T known(String name, Class<T> kind) {
        Symbol found = library;
        for (String part : name.split("\\.", -1)) {
            found = found instanceof Namespace space ? space.members.get(part) : null;
        }
        if (!kind.isInstance(found)) {
            throw new IllegalStateException("the library lacks " + name);
        }
        return kind.cast(found);
    }

    Symbol.Function function(LibraryName.OfFunction name) {
        return known(name.symbol(), Symbol.Function.class);
    }

    Type knownType(String name, List<Type> arguments) {
        Symbol.Generic generic = known(name, Symbol.Generic.class);
        return types.instance(generic, arguments, generic.name().span());
    }

    boolean isInstanceOf(Type type, String libraryName) {
        Symbol.Generic generic = Types.genericOf(type);
        return generic != null && generic == library.members.get(libraryName);
    }

    @Override
    public Body body(Routine routine) {
        return bodies.of(routine);
    }

    @Override
    public Behaviour behaviour(ClassType type) {
        return ClassDefinition.of(type).tables.behaviour();
    }

    @Override
    public boolean isConfined(Type type) {
        for (Function<Program, Confinement> rules : teachings.confinements) {
            if (rules.apply(this).confines(type)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Routine routine(LibraryName.OfFunction name) {
        return instance(function(name));
    }

    @Override
    public Routine internalRoutine(Name name) {
        return instance(known(Namespace.INTERNAL + "." + name.text(), Symbol.Function.class));
    }

    private Routine instance(Symbol.Function function) {
        return routines.instance(function, List.of(), function.decl().span());
    }

    @Override
    public ClassType classNamed(LibraryName.OfClass name) {
        return (ClassType) knownType(name.symbol(), List.of());
    }

    @Override
    public long constant(LibraryName.OfConstant name) {
        return ((Term.Constant)
                        known(name.symbol(), Symbol.Constant.class).value().get())
                .bits();
    }

    @Override
    public Decl.@Nullable Function declaration(Routine routine) {
        Symbol.Function function = routines.declared(routine);
        return function == null ? null : function.decl();
    }

    @Override
    public Decl.ClassDecl declaration(ClassType type) {
        return ClassDefinition.of(type).decl;
    }
}
