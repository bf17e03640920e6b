package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Attribute;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Which types convert to which, silently or by a cast. */
public final class Conversions {

    private final Invocations invocations;

    public Conversions(Invocations invocations) {

        this.invocations = invocations;
    }

    public Term convert(FunctionContext cx, Term term, Type to) {
        Term converted = tryConvert(cx, term, to);
        if (converted != null) {
            return converted;
        }
        if (term.type() == Primitive.VOID) {
            throw new CompileError(term.span(), "expected " + to + ", but this answers nothing");
        }
        throw new CompileError(term.span(), "expected " + to + ", found " + term.type(), advice(term.type(), to));
    }

    private static @Nullable String advice(Type from, Type to) {
        if (from.toString().equals(to.toString())) {
            return Suggestions.DECLARED_AGAIN;
        }
        if ((from == Primitive.F64 && TypeRelations.isIntegral(to)) || TypeRelations.isSubtype(to, from)) {
            return "a cast converts it: (" + to + ") x";
        }
        if (from instanceof StructType struct
                && !struct.isTuple()
                && to instanceof ClassType target
                && (target.isRoot() || struct.interfaces().contains(target))) {
            return target.isRoot()
                    ? "a struct is a value, not an object: keep it in a field of a class"
                    : "a struct does not convert to an interface: take it as a T, with `where T : " + to + "`";
        }
        if (from instanceof StructType tuple
                && tuple.isTuple()
                && Types.partsOfTuple(to, tuple.arguments().size()) != null) {
            return "only a tuple that is written out converts, and only if each of its parts does";
        }
        if (from.isInstanceOf(RuntimeClass.RESULT)
                && Types.argumentsOf(from).getFirst().equals(to)) {
            return "take the value out with try, match, unwrap() or or(default)";
        }
        if (to.isInstanceOf(RuntimeClass.RESULT) && !from.isInstanceOf(RuntimeClass.RESULT)) {
            return "write Ok(x) or Err(e)";
        }
        if (from.isInstanceOf(RuntimeClass.OPTION) && Types.argumentsOf(from).contains(to)) {
            return "take the value out with match, unwrap() or or(default)";
        }
        if (to.isInstanceOf(RuntimeClass.OPTION)) {
            return "write Some(x) or None";
        }
        if (from == Primitive.STR && TypeRelations.isNumber(to)) {
            return "to_i64() and to_f64() read a number from a str";
        }
        return to == Primitive.STR && from != Primitive.NULL ? "f\"{x}\" makes a str of any value" : null;
    }

    @Nullable
    Term tryConvert(FunctionContext cx, Term term, Type to) {
        Type from = term.type();
        Span span = term.span();
        if (from.equals(to)) {
            return term;
        }
        if (from == Primitive.VOID && to.equals(StructType.UNIT)) {
            return Units.after(term);
        }
        if (term instanceof Term.MakeStruct made && made.type().isTuple()) {
            return tuple(cx, made, to);
        }
        boolean zero = from == Primitive.I64 && term instanceof Term.Constant constant && constant.bits() == 0;
        if ((zero || from == Primitive.NULL) && (TypeRelations.isReference(to) || to == Primitive.UPTR)) {
            return new Term.Constant(0, to, span);
        }
        if ((TypeRelations.isIntegral(from) && TypeRelations.isNumber(to))
                || TypeRelations.isSubtype(from, to)
                || (TypeRelations.isRaw(from) && to == Primitive.UPTR)) {
            return Coercions.change(term, to);
        }
        if (to == Primitive.UPTR && from == Primitive.STR) {
            return invocations.library(cx, RuntimeFunction.STR_DATA, span, term);
        }
        if (to == Primitive.UPTR && from instanceof ArrayType(Type element) && TypeRelations.isNumber(element)) {
            return invocations.library(cx, Intrinsic.DATA_OF, span, new Term.NonNull(term, span));
        }
        if (term instanceof Term.ArrayOf array
                && to.isInstanceOf(RuntimeClass.LIST)
                && Types.argumentsOf(to).contains(Units.argument(array.type().element()))) {
            return invocations.library(cx, RuntimeFunction.LIST_OF, span, term);
        }
        if (term instanceof Term.Call call
                && call.routine().has(Attribute.DOWNCASTS)
                && to instanceof ClassType target
                && target.counted()) {
            return new Term.Downcast(term, target, span);
        }
        return null;
    }

    /** A tuple that is written out converts part by part. */
    private @Nullable Term tuple(FunctionContext cx, Term.MakeStruct made, Type to) {
        List<Type> targets = Types.partsOfTuple(to, made.parts().size());
        if (targets == null) {
            return null;
        }
        List<Term> parts = new ArrayList<>();
        for (Term part : made.parts()) {
            Term converted = tryConvert(cx, part, targets.get(parts.size()));
            if (converted == null) {
                return null;
            }
            parts.add(converted);
        }
        return new Term.MakeStruct((StructType) to, parts, made.span());
    }

    private static boolean isPlainEnum(Type type) {
        return type instanceof EnumType choice && !choice.hasPayloads();
    }

    Term cast(FunctionContext cx, Term term, Type to, Span span) {
        Type from = term.type();
        boolean address = Primitive.isInteger(to) || TypeRelations.isRaw(to);
        boolean plainEnum = isPlainEnum(from);
        boolean raw = (address && from.counted()) || (Primitive.isInteger(from) && isPlainEnum(to));
        if ((TypeRelations.isNumber(from) && TypeRelations.isNumber(to))
                || (address && (TypeRelations.isRaw(from) || plainEnum || Primitive.isInteger(from)))
                || (raw && span.source().has(Feature.RAW_CASTS))) {
            return Coercions.change(term, to);
        }
        Term converted = tryConvert(cx, term, to);
        if (converted != null) {
            return converted;
        }
        if (to instanceof ClassType target && TypeRelations.mayOverlap(from, target)) {
            return new Term.Downcast(term, target, span);
        }
        String help = advice(from, to);
        throw new CompileError(
                span,
                "cannot cast " + from + " to " + to,
                help == null && raw ? Feature.RAW_CASTS.help(span.source()) : help);
    }

    static Term condition(Term term) {
        if (TypeRelations.isIntegral(term.type()) || TypeRelations.isReference(term.type())) {
            return Coercions.change(term, Primitive.BOOL);
        }
        String help = term.type().isInstanceOf(RuntimeClass.OPTION)
                ? "ask it with is_some()"
                : term.type().isInstanceOf(RuntimeClass.RESULT) ? "ask it with is_ok()" : null;
        throw new CompileError(term.span(), "expected a condition, found " + term.type(), help);
    }
}
