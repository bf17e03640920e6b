package weft.stdlib.concurrency;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Annotation;
import weft.jit.tree.Confinement;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.FunctionType;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Knows which types are or reach a {@code local class}. Those are the confined ones. */
final class LocalClasses implements Confinement {
    static final String LOCAL = "local";
    static final String GUARDS = "guards";

    /**
     * A generic class may have a field of a larger instance of itself, and so on for ever. So an instance that is
     * nested more deeply than this is taken to hold just its type arguments.
     */
    private static final int DEEPEST = 8;

    private final Program program;
    private final Map<Type, Optional<String>> paths = new HashMap<>();
    private final Map<ClassType, Boolean> guarding = new HashMap<>();
    private final Map<Type, Boolean> reachingGuard = new HashMap<>();

    LocalClasses(Program program) {
        this.program = program;
    }

    @Override
    public boolean confines(Type type) {
        return pathToLocalClass(type) != null;
    }

    @Override
    public boolean guards(Field field) {
        return isGuarded(field) && confines(field.type());
    }

    @Override
    public boolean hasGuardedField(Type type) {
        if (!(type instanceof ClassType object)) {
            return false;
        }
        Boolean has = guarding.get(object);
        if (has == null) {
            has = object.fields().stream().anyMatch(this::guards)
                    || (object.base() != null && hasGuardedField(object.base()));
            guarding.put(object, has);
        }
        return has;
    }

    /** Whether a type is confined, or is of a function that takes or answers one that is. */
    boolean carries(Type type) {
        return type instanceof FunctionType function
                ? carries(function.result()) || function.parameters().stream().anyMatch(slot -> carries(slot.type()))
                : confines(type);
    }

    /** Whether a type is, or leads to, a class that guards a local one. */
    boolean reachesGuard(Type type) {
        if (!type.holdsReferences()) {
            return false;
        }
        Set<Type> seen = new HashSet<>();
        boolean reaches = searchForGuard(type, seen);
        (reaches ? Set.of(type) : seen).forEach(each -> reachingGuard.put(each, reaches));
        return reaches;
    }

    private boolean searchForGuard(Type type, Set<Type> seen) {
        Boolean known = reachingGuard.get(type);
        if (known != null) {
            return known;
        }
        return type.holdsReferences()
                && seen.add(type)
                && (hasGuardedField(type)
                        || parts(type).values().stream().anyMatch(part -> searchForGuard(part, seen)));
    }

    @Override
    public List<Term> shared(Term.Call call) {
        return Annotations.arguments(call, CrossingCheck.CROSSING, program);
    }

    /** The path from a type to a local class, in words; null if there is none. */
    @Nullable
    String pathToLocalClass(Type type) {
        if (!type.holdsReferences()) {
            return null;
        }
        Optional<String> known = paths.get(type);
        if (known == null) {
            Set<Type> seen = new HashSet<>();
            known = Optional.ofNullable(search(type, type.toString(), seen));
            // If this type leads to no local class, nor does any that it leads to.
            for (Type each : known.isEmpty() ? seen : Set.of(type)) {
                paths.put(each, known);
            }
        }
        return known.orElse(null);
    }

    private boolean isLocal(Type type) {
        return type instanceof ClassType object
                && (Annotation.has(program.declaration(object).annotations(), LOCAL)
                        || (object.base() != null && isLocal(object.base())));
    }

    private static List<Type> argumentsOf(Type type) {
        return switch (type) {
            case ClassType object -> object.arguments();
            case EnumType choice -> choice.arguments();
            case StructType struct -> struct.arguments();
            case ArrayType(Type element) -> List.of(element);
            default -> List.of();
        };
    }

    private static int nesting(Type type) {
        int deepest = 0;
        for (Type argument : argumentsOf(type)) {
            deepest = Math.max(deepest, 1 + nesting(argument));
        }
        return deepest;
    }

    /** Anyone could read a field that is not private, so it guards nothing. */
    private boolean isGuarded(Field field) {
        Annotation guards = Annotation.find(program.declaration(field.owner()).annotations(), GUARDS);
        return Annotations.names(guards, field.name())
                && program.declaration(field.owner()).fields().stream()
                        .anyMatch(written -> written.name().text().equals(field.name())
                                && Annotation.has(written.annotations(), "private"));
    }

    /** The types that a value holds directly and unguarded, by the text that selects each. */
    private Map<String, Type> parts(Type type) {
        Map<String, Type> parts = new LinkedHashMap<>();
        if (type instanceof ArrayType(Type element)) {
            parts.put("[i]", element);
        } else if (nesting(type) > DEEPEST) {
            argumentsOf(type).forEach(argument -> parts.put("<" + argument + ">", argument));
        } else if (type instanceof EnumType choice) {
            choice.variants()
                    .forEach(variant -> variant.payload()
                            .forEach(part -> parts.put("." + variant.name() + "(" + part + ")", part)));
        } else if (type instanceof StructType struct) {
            struct.parts().forEach(part -> parts.put("." + part.name(), part.type()));
        } else if (type instanceof ClassType object) {
            for (ClassType each = object; each != null; each = each.base()) {
                for (Field field : each.fields()) {
                    if (!isGuarded(field)) {
                        parts.putIfAbsent("." + field.name(), field.type());
                    }
                }
            }
        }
        return parts;
    }

    private @Nullable String search(Type type, String path, Set<Type> seen) {
        if (!type.holdsReferences() || Optional.empty().equals(paths.get(type)) || !seen.add(type)) {
            return null;
        }
        if (isLocal(type)) {
            return path + (path.equals(type.toString()) ? " is" : " is a " + type + ", which is") + " a local class";
        }
        for (Map.Entry<String, Type> part : parts(type).entrySet()) {
            String found = search(part.getValue(), path + part.getKey(), seen);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
