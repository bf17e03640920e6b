package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.List;
import weft.jit.check.scope.Scope;
import weft.jit.source.Span;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * {@code void} as a type argument. The argument and a function's result stay {@link Primitive#VOID}, so that any function
 * with no result is a {@code fn() -> T}. Whatever holds a value of it has the type {@link StructType#UNIT}.
 */
public final class Units {
    private Units() {}

    /** The type of a variable that holds a value of a type argument. */
    public static Type held(Type argument) {
        return argument == Primitive.VOID ? StructType.UNIT : argument;
    }

    /** What an intrinsic or a built-in is told of its type arguments: it asks how their values are held. */
    public static List<Type> held(List<Type> arguments) {
        if (!arguments.contains(Primitive.VOID)) {
            return arguments;
        }
        List<Type> held = new ArrayList<>(arguments);
        held.replaceAll(Units::held);
        return held;
    }

    /** The type argument, or the result, that stands for values of a type. */
    public static Type argument(Type held) {
        return StructType.UNIT.equals(held) ? Primitive.VOID : held;
    }

    static List<Type> arguments(List<Type> held) {
        if (!held.contains(StructType.UNIT)) {
            return held;
        }
        List<Type> arguments = new ArrayList<>(held);
        arguments.replaceAll(Units::argument);
        return arguments;
    }

    /** {@code ()}. */
    public static Term value(Span span) {
        return new Term.Constant(0, StructType.UNIT, span);
    }

    /** Evaluates a term that answers nothing, and gives {@code ()}. */
    public static Term after(Term nothing) {
        return new Term.Sequence(List.of(new Step.Evaluate(nothing)), value(nothing.span()), nothing.span());
    }

    /**
     * Whether a term may answer nothing only because a type argument is {@code void}. It can then be used as a value.
     * Anywhere else, that is a mistake.
     */
    public static boolean comesFromArgument(Term nothing, Scope scope) {
        return scope.bindsVoid()
                || switch (nothing) {
                    case Term.Call call ->
                        call.routine().typeArguments().contains(Primitive.VOID)
                                || isOnInstanceOfVoid(call.routine().type());
                    case Term.Dispatch call -> isOnInstanceOfVoid(call.signature());
                    default -> false;
                };
    }

    private static boolean isOnInstanceOfVoid(FunctionType method) {
        return !method.parameters().isEmpty()
                && Types.argumentsOf(method.parameters().getFirst().type()).contains(Primitive.VOID);
    }
}
