package weft.jit.check.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.IntegerLiterals;
import weft.jit.check.typing.Types;
import weft.jit.hooks.CustomExpression;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Hands each kind of expression to its rules. */
public final class Expressions implements ExpressionChecker {

    private final Types types;
    private final StatementChecker statements;
    private final Branches branches;
    private final Calls calls;
    private final Closures closures;
    private final Conversions conversions;
    private final Creations creations;
    private final EarlyReturns earlyReturns;
    private final Matches matches;
    private final PatternTests patternTests;
    private final Members members;
    private final Names names;
    private final Operators operators;
    private final Places places;
    private final Printing printing;
    private final StructValues structValues;

    public Expressions(
            Types types,
            StatementChecker statements,
            Branches branches,
            Calls calls,
            Closures closures,
            Conversions conversions,
            Creations creations,
            EarlyReturns earlyReturns,
            Matches matches,
            PatternTests patternTests,
            Members members,
            Names names,
            Operators operators,
            Places places,
            Printing printing,
            StructValues structValues) {
        this.types = types;
        this.statements = statements;
        this.branches = branches;
        this.calls = calls;
        this.closures = closures;
        this.conversions = conversions;
        this.creations = creations;
        this.earlyReturns = earlyReturns;
        this.matches = matches;
        this.patternTests = patternTests;
        this.members = members;
        this.names = names;
        this.operators = operators;
        this.places = places;
        this.printing = printing;
        this.structValues = structValues;
    }

    @Override
    public Term as(FunctionContext cx, Expr expression, Type type) {
        return conversions.convert(cx, check(cx, expression, type), type);
    }

    /** An expression whose value nobody sees. */
    public Term dropped(FunctionContext cx, Expr expression) {
        return expression instanceof Expr.Call call ? calls.check(cx, call, null, true) : check(cx, expression, null);
    }

    @Override
    public Term check(FunctionContext cx, Expr expression, @Nullable Type wanted) {
        Span span = expression.span();
        IntegerLiterals.requireFit(expression, wanted);
        return switch (expression) {
            case Expr.Int literal ->
                new Term.Constant(
                        literal.value(), literal.value() < 0 && wanted == Primitive.U64 ? wanted : Primitive.I64, span);
            case Expr.Real literal ->
                new Term.Constant(Double.doubleToRawLongBits(literal.value()), Primitive.F64, span);
            case Expr.Bool literal -> Constants.of(literal.value(), span);
            case Expr.Null _ -> new Term.Constant(0, Primitive.NULL, span);
            case Expr.Text literal -> new Term.Text(literal.value(), span);
            case Expr.Interpolation text -> printing.interpolation(cx, text);
            case Expr.Identifier _, Expr.Member _, Expr.Instantiate _ ->
                Coercions.widen(Constants.folded(names.value(cx, meaning(cx, expression, wanted), wanted, span)));
            case Expr.Call call -> Coercions.widen(calls.check(cx, call, wanted, false));
            case Expr.Ref _ -> throw new CompileError(span, "`ref` goes only before an argument for a ref parameter");
            case Expr.Named named ->
                throw new CompileError(
                        named.name().span(),
                        "this argument cannot have a name",
                        "only the parameters of a declared function have names: leave out `"
                                + named.name().text() + ":`");
            case Expr.Label _ -> throw new CompileError(span, "a label can only be an operand of an #opcode");
            case Expr.Index index ->
                Coercions.widen(places.index(cx, value(cx, index.target(), null), index.index(), span));
            case Expr.Unary unary -> operators.unary(cx, unary);
            case Expr.Binary binary ->
                PatternTests.bindsNames(binary) ? patternTests.chain(cx, binary) : operators.chain(cx, binary);
            case Expr.Conditional choice -> branches.conditional(cx, choice, wanted);
            case Expr.Cast cast -> {
                Type type = types.valueType(cast.type(), cx.scope());
                boolean truncates = Primitive.isInteger(type) && type.size() < Long.BYTES;
                yield conversions.cast(cx, value(cx, cast.operand(), truncates ? Primitive.I64 : type), type, span);
            }
            case Expr.Is test -> patternTests.is(cx, test);
            case Expr.Matches test -> patternTests.matches(cx, test);
            case Expr.Match match -> matches.expression(cx, match, wanted);
            case Expr.Try attempt -> earlyReturns.check(cx, attempt);
            case Expr.New creation -> creations.object(cx, creation, wanted);
            case Expr.NewArray array ->
                creations.array(cx, types.valueType(array.element(), cx.scope()), array.length(), span);
            case Expr.ArrayLiteral literal -> creations.literal(cx, literal, wanted);
            case Expr.Tuple tuple -> structValues.tuple(cx, tuple, wanted);
            case Expr.Lambda lambda -> closures.check(cx, lambda, wanted);
            case Typed typed -> typed.term();
            case Expr.Extension custom ->
                check(cx, ((CustomExpression) custom).expand(statements.site(cx, span)), wanted);
        };
    }

    @Override
    public Meaning meaning(FunctionContext cx, Expr expression, @Nullable Type wanted) {
        return switch (expression) {
            case Expr.Identifier(Name name) -> names.identifier(cx, name, wanted);
            case Expr.Member member -> members.of(cx, member);
            case Expr.Instantiate instance -> names.instantiate(cx, instance);
            default -> new Meaning.Value(value(cx, expression, null));
        };
    }

    /** A condition, or a stand-in for one with an error, so that what it guards is still checked. */
    public Term condition(FunctionContext cx, Expr condition) {
        try {
            return Conversions.condition(value(cx, condition, null));
        } catch (CompileError error) {
            cx.problems().add(error);
            return Local.temporary(Primitive.BOOL, condition.span()).read(condition.span());
        }
    }

    @Override
    public Term reference(FunctionContext cx, Expr.Ref ref) {
        return places.reference(cx, ref);
    }

    @Override
    public Term closure(
            FunctionContext cx,
            Expr.Lambda lambda,
            List<@Nullable Type> parameters,
            List<Boolean> refs,
            @Nullable Type result) {
        return closures.check(cx, lambda, parameters, refs, result);
    }
}
