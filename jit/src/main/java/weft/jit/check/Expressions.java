package weft.jit.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomExpression;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Types an expression, handing each kind to its rules. {@code wanted} is a hint; only {@link #as} enforces it. */
final class Expressions {
    private Expressions() {}

    static Term as(Context cx, Expr expression, Type wanted) {
        return Conversions.convert(cx, check(cx, expression, wanted), wanted);
    }

    static Term condition(Context cx, Expr expression) {
        return Conversions.condition(cx, value(cx, expression, null));
    }

    static Term value(Context cx, Expr expression, @Nullable Type wanted) {
        Term term = check(cx, expression, wanted);
        if (term.type() == Primitive.VOID) {
            throw new CompileError(expression.span(), "expected a value, but this answers nothing");
        }
        return term;
    }

    /** An expression whose value nobody sees. */
    static Term dropped(Context cx, Expr expression) {
        return expression instanceof Expr.Call call ? Calls.check(cx, call, null, true) : check(cx, expression, null);
    }

    static Term check(Context cx, Expr expression, @Nullable Type wanted) {
        Span span = expression.span();
        return switch (expression) {
            case Expr.Int literal ->
                new Term.Constant(
                        literal.value(), literal.value() < 0 && wanted == Primitive.U64 ? wanted : Primitive.I64, span);
            case Expr.Real literal ->
                new Term.Constant(Double.doubleToRawLongBits(literal.value()), Primitive.F64, span);
            case Expr.Bool literal -> Constants.of(literal.value(), span);
            case Expr.Null _ -> new Term.Constant(0, Primitive.NULL, span);
            case Expr.Text literal -> new Term.Text(literal.value(), span);
            case Expr.Interpolation text -> Printing.interpolation(cx, text);
            case Expr.Identifier _, Expr.Member _, Expr.Instantiate _ ->
                Conversions.widen(Names.value(cx, Names.meaning(cx, expression, wanted), wanted, span));
            case Expr.Call call -> Conversions.widen(Calls.check(cx, call, wanted, false));
            case Expr.Ref _ -> throw new CompileError(span, "`ref` goes only before an argument for a ref parameter");
            case Expr.Label _ -> throw new CompileError(span, "a label can only be an operand of an #opcode");
            case Expr.Index index ->
                Conversions.widen(Places.index(cx, value(cx, index.target(), null), index.index(), span));
            case Expr.Unary unary -> Operators.unary(cx, unary);
            case Expr.Binary binary -> Operators.chain(cx, binary);
            case Expr.Conditional choice -> conditional(cx, choice, wanted);
            case Expr.Cast cast -> {
                Type type = cx.world.types.valueType(cast.type(), cx.scope);
                yield Conversions.cast(cx, value(cx, cast.operand(), type), type, span);
            }
            case Expr.Is test -> is(cx, test);
            case Expr.New creation -> Creation.object(cx, creation, wanted);
            case Expr.NewArray array ->
                Creation.array(cx, cx.world.types.valueType(array.element(), cx.scope), array.length(), span);
            case Expr.ArrayLiteral literal -> Creation.literal(cx, literal, wanted);
            case Expr.Lambda lambda -> Closures.check(cx, lambda, wanted);
            case Typed typed -> typed.term();
            case Expr.Extension custom -> check(cx, ((CustomExpression) custom).expand(new HookSite(cx, span)), wanted);
        };
    }

    /** Whether an expression's type comes from where it is used. */
    static boolean needsTarget(Context cx, Expr expression) {
        return switch (expression) {
            case Expr.Lambda _, Expr.Null _ -> true;
            case Expr.ArrayLiteral literal -> literal.elements().isEmpty();
            case Expr.Identifier(Name name) -> {
                Symbol symbol = cx.scope.find(name);
                yield symbol == null
                        || (symbol instanceof Symbol.Function function
                                && !function.decl().typeParameters().isEmpty());
            }
            case Expr.Call call -> call.callee() instanceof Expr.Identifier(Name name) && cx.scope.find(name) == null;
            default -> false;
        };
    }

    /** Whether, of two that must agree, the second is checked first. {@code Some(1)} knows more than {@code None}. */
    static boolean takesTypeFrom(Context cx, Expr first, Expr second) {
        return needsTarget(cx, first) && !(first instanceof Expr.Call && needsTarget(cx, second));
    }

    private static Term conditional(Context cx, Expr.Conditional choice, @Nullable Type wanted) {
        Term condition = condition(cx, choice.condition());
        if (condition instanceof Term.Constant constant
                && choice.span().source().library()) {
            return check(cx, constant.bits() != 0 ? choice.then() : choice.otherwise(), wanted);
        }
        boolean swapped = wanted == null && takesTypeFrom(cx, choice.then(), choice.otherwise());
        Flow before = cx.flow;
        Term first = check(cx, swapped ? choice.otherwise() : choice.then(), wanted);
        Flow afterFirst = cx.flow;
        cx.flow = before;
        Term second = check(cx, swapped ? choice.then() : choice.otherwise(), wanted == null ? first.type() : wanted);
        cx.flow = cx.flow.join(afterFirst);
        Term then = swapped ? second : first;
        Term otherwise = swapped ? first : second;

        Type type = branchType(cx, then, otherwise, wanted);
        if (type == null) {
            throw new CompileError(
                    choice.span(),
                    "the two branches have different types: " + then.type() + " and " + otherwise.type());
        }
        then = branch(cx, then, type);
        otherwise = branch(cx, otherwise, type);
        if (condition instanceof Term.Constant constant
                && then instanceof Term.Constant
                && otherwise instanceof Term.Constant) {
            return constant.bits() != 0 ? then : otherwise;
        }
        return new Term.Conditional(condition, then, otherwise, type, choice.span());
    }

    private static @Nullable Type branchType(Context cx, Term then, Term otherwise, @Nullable Type wanted) {
        if (neverReturns(then) || neverReturns(otherwise)) {
            return neverReturns(then) ? otherwise.type() : then.type();
        }
        if (wanted != null
                && !Conversions.isNumber(wanted)
                && Conversions.tryConvert(cx, then, wanted) != null
                && Conversions.tryConvert(cx, otherwise, wanted) != null) {
            return wanted;
        }
        return Conversions.common(cx.world, then.type(), otherwise.type());
    }

    private static Term branch(Context cx, Term term, Type type) {
        return neverReturns(term) && type != Primitive.VOID
                ? new Term.Sequence(
                        List.of(new Step.Evaluate(term)), new Term.Constant(0, type, term.span()), term.span())
                : Conversions.convert(cx, term, type);
    }

    static boolean neverReturns(Term term) {
        return term instanceof Term.Call call && call.routine().is(Routine.Trait.NORETURN);
    }

    private static Term is(Context cx, Expr.Is test) {
        Term operand = value(cx, test.operand(), null);
        Type type = cx.world.types.resolve(test.type(), cx.scope);
        if (operand.type() instanceof ClassType
                && operand.type().counted()
                && type instanceof ClassType target
                && type.counted()) {
            return new Term.IsInstance(operand, target, test.span());
        }
        throw new CompileError(
                test.span(), "`is` tests an object for a class or interface, not " + operand.type() + " for " + type);
    }
}
