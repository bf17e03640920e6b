package weft.stdlib.debugging;

import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Names, for a race's report, the arguments whose memory a call of the library may read or write. */
final class AccessedArguments {
    private AccessedArguments() {}

    static Sites.Place of(Term call, Program program) {
        List<Term> given = Walk.operands(call);
        // The program never sees the builder of a `print` or an `f"..."`, so the report names what is added to it.
        List<Term> arguments = given.stream()
                .map(AccessedArguments::unwrapped)
                .filter(argument -> given.size() == 1 || !isHiddenBuilder(argument, program))
                .toList();
        List<Term> mutable =
                arguments.stream().filter(AccessedArguments::isMutable).toList();
        List<Term> read = mutable.isEmpty() ? arguments.stream().limit(1).toList() : mutable;
        List<Term> written = read.stream()
                .filter(argument ->
                        argument instanceof Term.Reference || !isOpaque(argument.type(), call, read.getFirst()))
                .toList();
        return new Sites.Place(call.span(), names(read), names(written));
    }

    /** A closure does not count, since its body has probes of its own. */
    private static boolean isMutable(Term argument) {
        Type type = argument.type();
        return argument instanceof Term.Reference
                || (type.counted() && type != Primitive.STR && !(type instanceof FunctionType));
    }

    /** The library may show or compare a value whose type is a type argument, but cannot change it. */
    private static boolean isOpaque(Type type, Term call, Term receiver) {
        return (call instanceof Term.Call direct
                        && direct.routine().typeArguments().contains(type))
                || (receiver.type() instanceof ClassType owner
                        && owner.arguments().contains(type))
                || receiver.type().equals(new ArrayType(type));
    }

    private static List<String> names(List<Term> arguments) {
        return arguments.stream().map(Probes::nameOf).distinct().toList();
    }

    private static boolean isHiddenBuilder(Term argument, Program program) {
        return argument instanceof Term.Read(Place.OfLocal(Local local), Span _)
                && local.name().isEmpty()
                && local.type()
                        .equals(program.routine(RuntimeFunction.NEW_BUILDER)
                                .type()
                                .result());
    }

    private static Term unwrapped(Term argument) {
        return switch (argument) {
            case Term.NonNull checked -> unwrapped(checked.operand());
            case Term.Convert converted -> unwrapped(converted.operand());
            default -> argument;
        };
    }
}
