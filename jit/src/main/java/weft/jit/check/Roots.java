package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The routines that a declaration has whether or not anything uses them: all but those of generics. */
final class Roots {
    private Roots() {}

    static List<Bodies.Use> of(World world, Symbol symbol, Problems problems) {
        List<Bodies.Use> uses = new ArrayList<>();
        problems.attempt(() -> {
            switch (symbol) {
                case Symbol.Function function -> add(world, function, uses);
                case Symbol.Constant constant -> constant.value().get();
                case Symbol.Generic generic
                when generic.parameters().isEmpty() ->
                    ofType(
                            world,
                            world.types.instance(
                                    generic, List.of(), generic.name().span()),
                            uses,
                            problems);
                default -> {}
            }
        });
        return uses;
    }

    static void add(World world, Symbol.Function function, List<Bodies.Use> uses) {
        Span span = function.decl().name().span();
        if (function.decl().typeParameters().isEmpty()) {
            Routine routine = world.routines.instance(function, List.of(), span);
            checkDefaults(world, routine, function.decl());
            if (routine.is(Routine.Trait.EXTERN) && !routine.is(Routine.Trait.LIBRARY)) {
                String missing = world.foreignLibraries.whyMissing(routine.foreignLibrary(), routine.name());
                if (missing != null) {
                    throw new CompileError(span, missing);
                }
            }
            if (!routine.is(Routine.Trait.EXTERN) && !routine.is(Routine.Trait.INTRINSIC)) {
                uses.add(new Bodies.Use(routine, span));
            }
        }
    }

    /** Each call checks the default values that it needs, which leaves those that no call needs. */
    private static void checkDefaults(World world, Routine routine, Decl.Function decl) {
        Scope scope = world.redefinitions.noting(world.routines.origin(routine).scope(), null);
        for (Decl.Parameter parameter : decl.parameters()) {
            if (parameter.fallback() != null) {
                world.defaults
                        .checkAlone(routine, parameter.fallback(), world.types.valueType(parameter.type(), scope))
                        .throwIfAny();
            }
        }
    }

    private static void ofType(World world, Type type, List<Bodies.Use> uses, Problems problems) {
        if (type instanceof EnumType choice) {
            choice.variants();
            return;
        }
        ClassType object = (ClassType) type;
        ClassDefinition definition = ClassDefinition.of(object);
        object.fields();
        problems.attempt(() -> world.behaviour(object));
        for (Symbol.Function method : definition.ownMethods()) {
            problems.attempt(
                    () -> add(world, method, object.kind() == ClassType.Kind.INTERFACE ? new ArrayList<>() : uses));
        }
        if (object.kind() == ClassType.Kind.CLASS) {
            uses.add(new Bodies.Use(
                    world.routines.constructor(object), definition.decl.name().span()));
        }
    }
}
