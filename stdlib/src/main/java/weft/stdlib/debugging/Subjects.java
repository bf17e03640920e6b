package weft.stdlib.debugging;

import java.util.List;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Names the arguments whose memory a call of the library may read or write. */
final class Subjects {
    private Subjects() {}

    static Sites.Place of(Term call) {
        List<Term> given = Walk.operands(call);
        // The builder of a `print` or an `f"..."` is the compiler's, and what it is given is the program's.
        List<Term> arguments = given.stream()
                .map(Subjects::unwrapped)
                .filter(argument -> given.size() == 1 || !isCompilers(argument))
                .toList();
        List<Term> mutable = arguments.stream().filter(Subjects::isMutable).toList();
        List<Term> read = mutable.isEmpty() ? arguments.stream().limit(1).toList() : mutable;
        List<Term> written = read.stream()
                .filter(argument ->
                        argument instanceof Term.Reference || !isOpaque(argument.type(), call, read.getFirst()))
                .toList();
        return new Sites.Place(call.span(), names(read), names(written));
    }

    /** A closure's own accesses have their own probes. */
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

    private static boolean isCompilers(Term argument) {
        return argument instanceof Term.Read(Place.OfLocal(Local local), Span _)
                && local.name().isEmpty()
                && local.type().symbol().equals("StringBuilder");
    }

    private static Term unwrapped(Term argument) {
        return switch (argument) {
            case Term.NonNull checked -> unwrapped(checked.operand());
            case Term.Convert converted -> unwrapped(converted.operand());
            default -> argument;
        };
    }
}
