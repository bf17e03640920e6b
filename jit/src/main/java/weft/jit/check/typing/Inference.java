package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Works out the arguments of type parameters from what is passed, and from what is wanted. */
public final class Inference {
    private final Types types;
    private final List<Decl.TypeParameter> parameters;
    private final Scope outer;
    private final @Nullable Type[] fixed;
    /**
     * For a type parameter that is only ever the whole type of an argument, the common type of those arguments so far.
     */
    private final @Nullable Type[] guessed;

    /** The type parameter that is the whole result, or -1, and the type that the result should have. */
    private int resultIndex = -1;

    private @Nullable Type wantedResult;

    public Inference(Types types, List<Decl.TypeParameter> parameters, Scope outer) {
        this.types = types;
        this.parameters = parameters;
        this.outer = outer;
        this.fixed = new Type[parameters.size()];
        this.guessed = new Type[parameters.size()];
    }

    public void give(List<Type> leading) {
        for (int i = 0; i < leading.size(); i++) {
            fixed[i] = leading.get(i);
        }
    }

    /** Takes this argument for a parameter if nothing has been learnt of it. */
    public void fallBackOn(int index, Type argument) {
        guessed[index] = guessed[index] == null ? argument : guessed[index];
    }

    /**
     * Unifies the result with the type that it should have. A result that is just a type parameter waits for {@link
     * #finish}, so that the arguments are not narrowed to the wanted type.
     */
    public void wantEarly(@Nullable TypeExpr result, @Nullable Type wanted) {
        if (result != null && wanted != null) {
            resultIndex = indexOf(result);
            wantedResult = wanted;
            if (resultIndex < 0) {
                unify(result, wanted);
            }
        }
    }

    /** As {@link #settle}, for an argument that has no type of its own: the result's wanted type need wait no longer. */
    public @Nullable Type settleFromTarget(TypeExpr pattern) {
        if (resultIndex >= 0 && wantedResult != null && mentions(pattern, resultIndex)) {
            fallBackOn(resultIndex, Units.argument(wantedResult));
        }
        return settle(pattern);
    }

    public Expr learn(TypeExpr slot, Term argument) {
        int index = indexOf(slot);
        Type type = Units.argument(argument.type());
        if (index >= 0 && !(argument instanceof Term.Reference)) {
            Type earlier = guessed[index];
            Type common = earlier == null ? type : types.common(earlier, type);
            guessed[index] = type == Primitive.NULL || common == null ? earlier : common;
        } else if (argument instanceof Term.ArrayOf array && slot instanceof TypeExpr.Named) {
            unify(
                    slot,
                    types.libraryType(RuntimeClass.LIST, List.of(array.type().element())));
        } else {
            unify(slot, type);
        }
        return new Typed(argument);
    }

    public void unify(TypeExpr pattern, Type actual) {
        int index = indexOf(pattern);
        if (index >= 0) {
            fixed[index] = fixed[index] == null ? Units.argument(actual) : fixed[index];
        } else if (pattern instanceof TypeExpr.Array array && actual instanceof ArrayType(Type element)) {
            unify(array.element(), element);
        } else if (pattern instanceof TypeExpr.Tuple tuple) {
            List<Type> parts = Types.partsOfTuple(actual, tuple.parts().size());
            for (int i = 0; parts != null && i < parts.size(); i++) {
                unify(tuple.parts().get(i), parts.get(i));
            }
        } else if (pattern instanceof TypeExpr.Function function && actual instanceof FunctionType type) {
            for (int i = 0;
                    i < Math.min(function.parameters().size(), type.parameters().size());
                    i++) {
                unify(
                        function.parameters().get(i).type(),
                        type.parameters().get(i).type());
            }
            if (function.result() != null) {
                unify(function.result(), type.result());
            }
        } else if (pattern instanceof TypeExpr.Named named && !named.arguments().isEmpty()) {
            List<Type> arguments = argumentsAs(outer.findPath(named.path()), actual);
            for (int i = 0; i < Math.min(arguments.size(), named.arguments().size()); i++) {
                unify(named.arguments().get(i), arguments.get(i));
            }
        }
    }

    /** The type arguments of a type, or of whichever of its ancestors is an instance of {@code generic}. */
    static List<Type> argumentsAs(@Nullable Symbol generic, Type type) {
        List<Type> lineage = new ArrayList<>(List.of(type));
        if (type instanceof ClassType object) {
            for (ClassType base = object.base(); base != null; base = base.base()) {
                lineage.add(base);
            }
            lineage.addAll(object.interfaces());
        }
        for (Type each : lineage) {
            if (Types.genericOf(each) == generic) {
                return Types.argumentsOf(each);
            }
        }
        return List.of();
    }

    /** The type, or null if it names a parameter that is still unknown. */
    public @Nullable Type resolve(TypeExpr pattern) {
        return isOpen(pattern) ? null : types.resolve(pattern, scope());
    }

    public @Nullable Type settle(TypeExpr pattern) {
        for (int i = 0; i < fixed.length; i++) {
            if (fixed[i] == null && mentions(pattern, i)) {
                fixed[i] = guessed[i];
            }
        }
        return resolve(pattern);
    }

    /** The scope in which each parameter known so far stands for its argument. */
    Scope scope() {
        Scope scope = outer.child();
        for (int i = 0; i < fixed.length; i++) {
            Type type = fixed[i];
            if (type != null) {
                scope.declare(parameters.get(i).name(), new Symbol.TypeArgument(type));
            }
        }
        return scope;
    }

    public List<Type> finish(@Nullable TypeExpr result, @Nullable Type wanted, String what, Span at) {
        for (int i = 0; i < fixed.length; i++) {
            fixed[i] = fixed[i] == null ? guessed[i] : fixed[i];
        }
        if (result != null && wanted != null) {
            unify(result, wanted);
        }
        List<Type> arguments = new ArrayList<>();
        for (int i = 0; i < fixed.length; i++) {
            Type type = fixed[i];
            if (type == null) {
                throw new CompileError(
                        at,
                        "cannot tell what " + parameters.get(i).name().text() + " is in " + what,
                        "write it out, as in " + what + "<...>");
            }
            arguments.add(type);
        }
        return arguments;
    }

    public boolean isOpen(TypeExpr pattern) {
        for (int i = 0; i < fixed.length; i++) {
            if (fixed[i] == null && mentions(pattern, i)) {
                return true;
            }
        }
        return false;
    }

    private boolean mentions(TypeExpr pattern, int index) {
        return switch (pattern) {
            case TypeExpr.Named named ->
                indexOf(named) == index || named.arguments().stream().anyMatch(each -> mentions(each, index));
            case TypeExpr.Array array -> mentions(array.element(), index);
            case TypeExpr.Tuple tuple -> tuple.parts().stream().anyMatch(each -> mentions(each, index));
            case TypeExpr.Function function ->
                function.parameters().stream().anyMatch(each -> mentions(each.type(), index))
                        || (function.result() != null && mentions(function.result(), index));
            case TypeExpr.Constant _ -> parameters.get(index).constant();
            case TypeExpr.Extension _ -> false;
        };
    }

    private int indexOf(TypeExpr pattern) {
        if (pattern instanceof TypeExpr.Named named && named.path().size() == 1) {
            for (int i = 0; i < parameters.size(); i++) {
                if (parameters
                        .get(i)
                        .name()
                        .text()
                        .equals(named.path().getFirst().text())) {
                    return i;
                }
            }
        }
        return -1;
    }
}
