package weft.jit.check.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import weft.jit.check.call.Defaults;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.error.Problems;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.TypeDefinition;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.ForeignLibraries;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The routines that a declaration has whether or not anything uses them: all but those of generics. */
public final class Roots {

    private final Types types;
    private final ClassTables classTables;
    private final Routines routines;
    private final Recorder recorder;
    private final Defaults defaults;

    private ForeignLibraries foreignLibraries = ForeignLibraries.TRUSTED;

    public Roots(Types types, ClassTables classTables, Routines routines, Recorder recorder, Defaults defaults) {
        this.types = types;
        this.classTables = classTables;
        this.routines = routines;
        this.recorder = recorder;
        this.defaults = defaults;
    }

    public void setForeignLibraries(ForeignLibraries libraries) {
        foreignLibraries = libraries;
    }

    public List<Use> of(Symbol symbol, Problems problems) {
        List<Use> uses = new ArrayList<>();
        problems.attempt(() -> {
            switch (symbol) {
                case Symbol.Function function -> add(function, uses);
                case Symbol.Constant constant -> constant.value().get();
                case Symbol.Alias alias -> alias.type().get();
                case Symbol.Generic generic
                when generic.parameters().isEmpty() ->
                    ofType(types.instance(generic, List.of(), generic.name().span()), uses, problems);
                case Symbol.Generic generic when generic.isStruct() -> StructDefinition.requireEnd(generic);
                default -> {}
            }
        });
        return uses;
    }

    public void add(Symbol.Function function, List<Use> uses) {
        Span span = function.decl().name().span();
        if (function.decl().typeParameters().isEmpty()) {
            Routine routine = routines.instance(function, List.of(), span);
            checkDefaults(routine, function.decl());
            if (routine.is(Routine.Trait.EXTERN) && !routine.is(Routine.Trait.LIBRARY)) {
                String missing = foreignLibraries.whyMissing(routine.foreignLibrary(), routine.name());
                if (missing != null) {
                    throw new CompileError(span, missing);
                }
            }
            if (!routine.is(Routine.Trait.EXTERN) && !routine.is(Routine.Trait.INTRINSIC)) {
                uses.add(new Use(routine, span));
            }
        }
    }

    /** Checks every default value, since a call checks only those that it needs. */
    private void checkDefaults(Routine routine, Decl.Function decl) {
        Scope scope = recorder.recording(routines.origin(routine).scope(), null);
        for (Decl.Parameter parameter : decl.parameters()) {
            if (parameter.fallback() != null) {
                defaults.checkAlone(routine, parameter.fallback(), types.valueType(parameter.type(), scope))
                        .throwIfAny();
            }
        }
    }

    private void ofStruct(StructDefinition definition, List<Use> uses, Problems problems) {
        Symbol.Function builder = definition.builder();
        problems.attempt(() -> checkDefaults(
                routines.instance(builder, List.of(), builder.decl().span()), builder.decl()));
        problems.attempt(() -> classTables.requireMethods(definition));
        for (Symbol.Function method : definition.ownMethods()) {
            problems.attempt(() -> add(method, uses));
        }
    }

    private void ofType(Type type, List<Use> uses, Problems problems) {
        if (type instanceof EnumType choice) {
            choice.variants();
            for (Symbol.Function method :
                    Objects.requireNonNull(TypeDefinition.find(choice)).ownMethods()) {
                problems.attempt(() -> add(method, uses));
            }
            return;
        }
        if (type instanceof StructType struct) {
            ofStruct(StructDefinition.of(struct), uses, problems);
            return;
        }
        ClassType object = (ClassType) type;
        ClassDefinition definition = ClassDefinition.of(object);
        object.fields();
        problems.attempt(() -> classTables.virtualTables(object));
        for (Symbol.Function method : definition.ownMethods()) {
            problems.attempt(() -> add(method, object.kind() == ClassType.Kind.INTERFACE ? new ArrayList<>() : uses));
        }
        if (object.kind() == ClassType.Kind.CLASS) {
            uses.add(
                    new Use(routines.constructor(object), definition.decl.name().span()));
        }
    }
}
