package weft.jit.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Which types convert to which, silently or by a cast. */
final class Conversions {
    private Conversions() {}

    static boolean isSubtype(Type type, Type of) {
        return type.equals(of) || (type instanceof ClassType a && of instanceof ClassType b && a.derivesFrom(b));
    }

    /** Whether values are compared by identity, and may be null. */
    static boolean isReference(Type type) {
        return type instanceof ClassType
                || type instanceof ArrayType
                || type instanceof FunctionType
                || type == Primitive.NULL;
    }

    static boolean isRaw(Type type) {
        return type instanceof ClassType && !type.counted();
    }

    static boolean isWhole(Type type) {
        return Primitive.isInteger(type) || type == Primitive.BOOL;
    }

    static boolean isNumber(Type type) {
        return isWhole(type) || type == Primitive.F64;
    }

    /** A narrow integer as the {@code i64} that reading it gives. */
    static Term widen(Term term) {
        return Primitive.isInteger(term.type()) && term.type().size() < Type.WORD ? change(term, Primitive.I64) : term;
    }

    /** The type in which arithmetic on two numbers is done. */
    static Primitive arithmetic(Type a, Type b) {
        for (Primitive wide : List.of(Primitive.F64, Primitive.UPTR, Primitive.U64)) {
            if (a == wide || b == wide) {
                return wide;
            }
        }
        return Primitive.I64;
    }

    /** The nearest type that both convert to, if there is one. */
    static @Nullable Type common(World world, Type a, Type b) {
        if (isSubtype(b, a) || (b == Primitive.NULL && isReference(a))) {
            return a;
        }
        if (isSubtype(a, b) || (a == Primitive.NULL && isReference(b))) {
            return b;
        }
        if (isNumber(a) && isNumber(b)) {
            return arithmetic(a, b);
        }
        if (a instanceof ClassType left && b instanceof ClassType right && a.counted() && b.counted()) {
            for (ClassType base = left.base(); base != null; base = base.base()) {
                if (right.derivesFrom(base)) {
                    return base;
                }
            }
            List<ClassType> shared =
                    left.interfaces().stream().filter(right::derivesFrom).toList();
            return shared.size() == 1 ? shared.getFirst() : world.classNamed(RuntimeClass.OBJECT);
        }
        return null;
    }

    static Term convert(Context cx, Term term, Type to) {
        Term converted = tryConvert(cx, term, to);
        if (converted != null) {
            return converted;
        }
        if (term.type() == Primitive.VOID) {
            throw new CompileError(term.span(), "expected " + to + ", but this answers nothing");
        }
        throw new CompileError(term.span(), "expected " + to + ", found " + term.type(), advice(cx, term.type(), to));
    }

    private static @Nullable String advice(Context cx, Type from, Type to) {
        if (from.toString().equals(to.toString())) {
            return "they have the same name, but one of them was declared again";
        }
        if ((from == Primitive.F64 && isWhole(to)) || isSubtype(to, from)) {
            return "a cast converts it: (" + to + ") x";
        }
        if (cx.world.isInstanceOf(from, "Option") && Types.argumentsOf(from).contains(to)) {
            return "take the value out with match, unwrap() or or(default)";
        }
        if (cx.world.isInstanceOf(to, "Option")) {
            return "write Some(x) or None";
        }
        if (from == Primitive.STR && isNumber(to)) {
            return "to_i64() and to_f64() read a number from a str";
        }
        return to == Primitive.STR && from != Primitive.NULL ? "f\"{x}\" makes a str of any value" : null;
    }

    static @Nullable Term tryConvert(Context cx, Term term, Type to) {
        Type from = term.type();
        Span span = term.span();
        if (from.equals(to)) {
            return term;
        }
        boolean zero = from == Primitive.I64 && term instanceof Term.Constant constant && constant.bits() == 0;
        if ((zero || from == Primitive.NULL) && (isReference(to) || to == Primitive.UPTR)) {
            return new Term.Constant(0, to, span);
        }
        if ((isWhole(from) && isNumber(to)) || isSubtype(from, to) || (isRaw(from) && to == Primitive.UPTR)) {
            return change(term, to);
        }
        if (to == Primitive.UPTR && from == Primitive.STR) {
            return Calls.library(cx, RuntimeFunction.STR_DATA, span, term);
        }
        if (to == Primitive.UPTR && from instanceof ArrayType(Type element) && isNumber(element)) {
            return Calls.library(cx, Intrinsic.DATA_OF, span, new Term.NonNull(term, span));
        }
        if (term instanceof Term.ArrayOf array
                && cx.world.isInstanceOf(to, "List")
                && Types.argumentsOf(to).contains(array.type().element())) {
            return Calls.library(cx, RuntimeFunction.LIST_OF, span, term);
        }
        if (term instanceof Term.Call call
                && call.routine().annotation("downcasts") != null
                && to instanceof ClassType target
                && target.counted()) {
            return new Term.Downcast(term, target, span);
        }
        return null;
    }

    static Term cast(Context cx, Term term, Type to, Span span) {
        Type from = term.type();
        boolean library = span.source().library();
        boolean address = Primitive.isInteger(to) || isRaw(to);
        boolean plainEnum = from instanceof EnumType && !from.counted();
        if ((isNumber(from) && isNumber(to))
                || (address && (isRaw(from) || plainEnum || Primitive.isInteger(from) || (library && from.counted())))
                || (library && Primitive.isInteger(from) && to instanceof EnumType && !to.counted())) {
            return change(term, to);
        }
        Term converted = tryConvert(cx, term, to);
        if (converted != null) {
            return converted;
        }
        if (to instanceof ClassType target && mayBe(from, target)) {
            return new Term.Downcast(term, target, span);
        }
        throw new CompileError(span, "cannot cast " + from + " to " + to, advice(cx, from, to));
    }

    /** Whether some object could be of both types. */
    static boolean mayBe(Type type, ClassType target) {
        return type instanceof ClassType source
                && source.counted()
                && target.counted()
                && (source.derivesFrom(target)
                        || target.derivesFrom(source)
                        || source.kind() == ClassType.Kind.INTERFACE
                        || target.kind() == ClassType.Kind.INTERFACE);
    }

    static Term condition(Context cx, Term term) {
        if (isWhole(term.type()) || isReference(term.type())) {
            return change(term, Primitive.BOOL);
        }
        String help = cx.world.isInstanceOf(term.type(), "Option") ? "ask it with is_some()" : null;
        throw new CompileError(term.span(), "expected a condition, found " + term.type(), help);
    }

    /** Converts with no question asked. */
    static Term change(Term term, Type to) {
        if (term.type().equals(to)) {
            return term;
        }
        if (term instanceof Term.Constant constant) {
            return new Term.Constant(Constants.convert(constant, to), to, term.span());
        }
        boolean widened = term instanceof Term.Convert convert
                && convert.type() == Primitive.I64
                && Primitive.isInteger(to)
                && convert.operand().type() == to;
        return widened ? ((Term.Convert) term).operand() : new Term.Convert(term, to, term.span());
    }
}
