package weft.jit.check.routine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Field;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Keeps the one routine for each specialisation of a function, and knows how to check each one's body. */
public final class Routines {

    private final Mode mode;
    private final Types types;

    private final Map<String, Routine> bySymbol = new LinkedHashMap<>();
    private final Map<Routine, Origin> origins = new HashMap<>();

    public Routines(Mode mode, Types types) {
        this.mode = mode;
        this.types = types;
    }

    public Origin origin(Routine routine) {
        return Objects.requireNonNull(origins.get(routine), routine.symbol());
    }

    public Symbol.@Nullable Function declared(Routine routine) {
        Origin origin = origins.get(routine);
        return origin == null ? null : origin.function();
    }

    public Routine withSymbol(String symbol) {
        return Objects.requireNonNull(bySymbol.get(symbol), symbol);
    }

    public Collection<Routine> all() {
        return bySymbol.values();
    }

    public Routine instance(Symbol.Function function, List<Type> arguments, Span at) {
        String symbol = Types.symbolOfInstance(function.symbol(), arguments, at);
        Decl.Function decl = function.decl();
        Routine known = bySymbol.get(symbol);
        if (known != null) {
            return known;
        }
        Scope scope = Types.bind(decl.name(), decl.typeParameters(), arguments, function.scope(), at);
        types.checkBounds(decl.typeParameters(), arguments, function.scope(), at);
        FunctionType type = signature(function, scope);
        List<Annotation> annotations = scope.annotationsWith(decl.annotations());
        Set<Routine.Trait> traits = traits(annotations, scope);
        if (mode.canRedirect(function)) {
            traits.add(Routine.Trait.PATCHABLE);
        }
        Routine routine = new Routine(
                symbol,
                decl.name().text(),
                type,
                arguments,
                traits,
                annotations,
                decl.name().span());
        if (routine.is(Routine.Trait.EXTERN)) {
            requireCTypes(routine);
        }
        Type self = function.self();
        if (self != null) {
            routine.markMethodOf(self);
        }
        boolean generic = !arguments.isEmpty()
                || self instanceof ArrayType
                || (self != null && !Types.argumentsOf(self).isEmpty());
        return register(routine, new Origin(new BodySource.Declared(function), scope, generic));
    }

    private FunctionType signature(Symbol.Function function, Scope scope) {
        Decl.Function decl = function.decl();
        List<FunctionType.Parameter> parameters = new ArrayList<>();
        if (decl.takesSelf() && function.self() != null) {
            parameters.add(new FunctionType.Parameter(function.self(), decl.takesRefSelf()));
        }
        for (Decl.Parameter parameter : decl.parameters()) {
            parameters.add(new FunctionType.Parameter(types.valueType(parameter.type(), scope), parameter.ref()));
        }
        return new FunctionType(parameters, types.resultType(decl.result(), scope));
    }

    /** C passes a struct by rules of its own, which neither an extern nor a callback follows. */
    public static void refuseStructsForC(Routine routine, Span at) {
        List<Type> types = new ArrayList<>(List.of(routine.type().result()));
        for (FunctionType.Parameter parameter : routine.type().parameters()) {
            if (!parameter.ref()) {
                types.add(parameter.type());
            }
        }
        for (Type type : types) {
            if (type instanceof StructType) {
                throw new CompileError(
                        at,
                        "a struct or a tuple cannot go to or from C by value, and " + routine.name() + " passes "
                                + type,
                        "declare a uptr and pass &x, or pass the fields one by one");
            }
        }
    }

    private static void requireCTypes(Routine routine) {
        refuseStructsForC(routine, routine.span());
        List<Type> types = new ArrayList<>(List.of(routine.type().result()));
        routine.type().parameters().forEach(parameter -> types.add(parameter.ref() ? Primitive.STR : parameter.type()));
        if (types.stream().anyMatch(Type::counted)) {
            throw new CompileError(
                    routine.span(),
                    "an extern takes and answers only integers, f64 and uptr",
                    "a str or an array of numbers converts to uptr, and &x is one");
        }
    }

    /** The function that makes an object: it sets the fields' initial values, then calls {@code init}. */
    public Routine constructor(ClassType type) {
        return constructor(type, List.of());
    }

    /** @param given the fields that it takes as its parameters, if the class has no {@code init} */
    public Routine constructor(ClassType type, List<Field> given) {
        StringBuilder spelling = new StringBuilder(type.symbol()).append(".new");
        given.forEach(field -> spelling.append('.').append(field.name()));
        String symbol = spelling.toString();
        Routine known = bySymbol.get(symbol);
        if (known != null) {
            return known;
        }
        ClassDefinition definition = ClassDefinition.of(type);
        Routine init = init(type);
        List<FunctionType.Parameter> parameters = new ArrayList<>();
        given.forEach(field -> parameters.add(new FunctionType.Parameter(field.type(), false)));
        if (init != null) {
            parameters.addAll(init.type().parameters());
            parameters.removeFirst();
        }
        Set<Routine.Trait> traits = traits(List.of(), definition.scope);
        traits.add(Routine.Trait.CONSTRUCTOR);
        Routine routine = new Routine(
                symbol,
                "new",
                new FunctionType(parameters, type),
                List.of(),
                traits,
                definition.scope.libraryAnnotations(),
                definition.decl.name().span());
        boolean generic = !type.arguments().isEmpty();
        return register(routine, new Origin(new BodySource.Constructor(given, init), definition.scope, generic));
    }

    /** The nearest {@code init} of a class, if it has one. */
    public @Nullable Routine init(ClassType type) {
        Symbol.Function method = ClassDefinition.of(type).method("init");
        if (method == null) {
            return null;
        }
        Decl.Function decl = method.decl();
        if (!decl.takesSelf() || !decl.typeParameters().isEmpty()) {
            throw new CompileError(decl.name().span(), "init must take self, and cannot be generic");
        }
        return instance(method, List.of(), decl.name().span());
    }

    /** The body of the closure that a named function becomes when it is used as a value. */
    public Routine asValue(Routine target) {
        String symbol = target.symbol() + ".value";
        Routine known = bySymbol.get(symbol);
        if (known != null) {
            return known;
        }
        Scope scope = origin(target).scope();
        Set<Routine.Trait> traits = traits(List.of(), scope);
        traits.add(Routine.Trait.CLOSURE);
        // It is not the program's own code, and has no place in its backtraces.
        traits.add(Routine.Trait.LIBRARY);
        Routine routine =
                new Routine(symbol, target.name(), target.type(), List.of(), traits, List.of(), target.span());
        return register(routine, new Origin(new BodySource.CallOf(target), scope, false));
    }

    public Routine register(Routine routine, Origin origin) {
        bySymbol.put(routine.symbol(), routine);
        origins.put(routine, origin);
        return routine;
    }

    public static Set<Routine.Trait> traits(List<Annotation> annotations, Scope scope) {
        Set<Routine.Trait> traits = EnumSet.noneOf(Routine.Trait.class);
        if (scope.namespace.library) {
            traits.add(Routine.Trait.LIBRARY);
        }
        for (Annotation annotation : annotations) {
            Routine.Trait trait = Routine.Trait.setBy(annotation.name().text());
            if (trait != null) {
                traits.add(trait);
            }
        }
        return traits;
    }
}
