package weft.jit.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.LibraryName;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * A typed expression. Operands are evaluated left to right. A value of a narrow integer type is already extended to a
 * word.
 */
public sealed interface Term {
    Type type();

    Span span();

    /** Whether it is a number, a string, a zero value, or a struct or a tuple of nothing but those. */
    default boolean isConstant() {
        return this instanceof Constant
                || this instanceof Text
                || (this instanceof MakeStruct made && made.parts().stream().allMatch(Term::isConstant));
    }

    /** A number, a boolean, a plain enum's index, or with zero bits any type's zero value, a struct's too. */
    record Constant(long bits, Type type, Span span) implements Term {}

    record Text(String value, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.STR;
        }
    }

    record Read(Place place, Span span) implements Term {
        @Override
        public Type type() {
            return place.type();
        }
    }

    /** An argument for a {@code ref} parameter. What holds the place stays alive for the call. */
    record Reference(Place place, Span span) implements Term {
        @Override
        public Type type() {
            return place.type();
        }
    }

    /** {@code &place}. */
    record Address(Place place, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.UPTR;
        }
    }

    /** A routine's address: its bare entry, or with {@code callback} one that C may call. */
    record Entry(Routine routine, boolean callback, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.UPTR;
        }
    }

    /** Negation of a number, complement of an integer, or the opposite of a boolean. */
    record Unary(Expr.Prefix operator, Term operand, Type type, Span span) implements Term {}

    /**
     * Arithmetic or a comparison, never {@code &&} or {@code ||}. The left operand's type chooses the operation:
     * floating for {@code f64}, unsigned for {@code u64} and {@code uptr}, otherwise signed; references compare by
     * identity. Chains lean left and may be of any length.
     */
    record Binary(Operator operator, Term left, Term right, Type type, Span span) implements Term {}

    /** Booleans joined by {@code &&} if {@code all}, else by {@code ||}. */
    record Logical(boolean all, List<Term> operands, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.BOOL;
        }
    }

    record Conditional(Term condition, Term then, Term otherwise, Type type, Span span) implements Term {}

    /**
     * A conversion that cannot fail. Between numbers it truncates, or from {@code f64} saturates at the target's range.
     * To {@code bool} it tests for non-zero. From a counted type to an uncounted one it gives the object's address,
     * valid until the end of the statement. Any other keeps the word.
     */
    record Convert(Term operand, Type type, Span span) implements Term {}

    /** A checked cast, which lets null through. */
    record Downcast(Term operand, ClassType type, Span span) implements Term {}

    /** False for null. */
    record IsInstance(Term operand, ClassType target, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.BOOL;
        }
    }

    /** Its operand, or a panic if that is null. It wraps the receiver of a method of a counted class or an array. */
    record NonNull(Term operand, Span span) implements Term {
        @Override
        public Type type() {
            return operand.type();
        }
    }

    /** A direct call, perhaps of an extern or an intrinsic. */
    record Call(Routine routine, List<Term> arguments, Span span) implements Term {
        /** The intrinsic that it calls, if it calls one. */
        public @Nullable Intrinsic intrinsic() {
            return routine.is(Routine.Trait.INTRINSIC) ? Intrinsic.named(routine.name()) : null;
        }

        /** Whether it calls a function that is not generic. */
        public boolean calls(LibraryName.OfFunction function) {
            return routine.symbol().equals(function.symbol());
        }

        @Override
        public Type type() {
            return routine.type().result();
        }
    }

    /** A call through the first argument's virtual table or, if {@code owner} is an interface, its table for that. */
    record Dispatch(ClassType owner, int slot, FunctionType signature, List<Term> arguments, Span span)
            implements Term {
        @Override
        public Type type() {
            return signature.result();
        }

        /** The method that it runs on an instance of a class that derives from its owner. */
        public Routine target(ClassType type, Program program) {
            Program.VirtualTables tables = program.virtualTables(type);
            return owner.kind() == ClassType.Kind.INTERFACE
                    ? tables.interfaces().get(type.interfaces().indexOf(owner)).get(slot)
                    : tables.virtuals().get(slot);
        }
    }

    /** A call of a function value, which panics if that is null. */
    record CallValue(Term callee, List<Term> arguments, Type type, Span span) implements Term {}

    /** A call of a raw address: of C code, like an extern, if {@code foreign}, else of compiled code. */
    record CallAddress(Term address, List<Term> arguments, boolean foreign, Type type, Span span) implements Term {}

    /** A zeroed object. */
    record New(ClassType type, Span span) implements Term {}

    /** A zeroed array. */
    record NewArray(ArrayType type, Term length, Span span) implements Term {}

    record ArrayOf(ArrayType type, List<Term> elements, Span span) implements Term {}

    record MakeVariant(EnumType.Variant variant, List<Term> payload, Span span) implements Term {
        @Override
        public Type type() {
            return variant.owner();
        }
    }

    /** The operand is not null unless its enum has a null variant. */
    record IsVariant(Term operand, EnumType.Variant variant, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.BOOL;
        }
    }

    /** A field of a value that is known to be that variant. */
    record Payload(Term operand, EnumType.Variant variant, int index, Span span) implements Term {
        @Override
        public Type type() {
            return variant.payload().get(index);
        }
    }

    /** A struct or a tuple, from a value for each of its parts, in their order. */
    record MakeStruct(StructType type, List<Term> parts, Span span) implements Term {}

    /** A part of a struct or a tuple that is in no place, such as a call's result. */
    record Part(Term operand, StructType.Part part, Span span) implements Term {
        /** Reads a part of any value. Of a value in a place, it reads no other part. */
        public static Term of(Term whole, StructType.Part part, Span span) {
            return switch (whole) {
                case Read read -> new Read(new Place.OfPart(read.place(), part), span);
                case Constant _ -> new Constant(0, part.type(), span);
                default -> new Part(whole, part, span);
            };
        }

        @Override
        public Type type() {
            return part.type();
        }
    }

    /** A function value. Its body's captures are variables of the function that holds this term. */
    record Closure(Body body, Span span) implements Term {
        @Override
        public Type type() {
            return body.routine().type();
        }
    }

    /**
     * Steps, which are usually declarations, assignments and evaluations, then a value. What they declare and their
     * temporaries last until the end of the enclosing statement. A step may be an {@code if}, as for a {@code match},
     * and may return from the function, as for a {@code try}.
     */
    record Sequence(List<Step> steps, Term value, Span span) implements Term {
        @Override
        public Type type() {
            return value.type();
        }
    }

    /** An instruction word; with a {@code target}, a {@code b} or {@code bl} to it. */
    record Word(int word, @Nullable Routine target, Span span) implements Term {
        @Override
        public Type type() {
            return Primitive.VOID;
        }
    }
}
