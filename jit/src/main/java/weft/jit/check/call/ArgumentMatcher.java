package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.api.Echo;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.TypeRelations;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Matches a call's arguments with its parameters. */
public final class ArgumentMatcher {
    /** A default value may call a function with defaults, but not without end. */
    private static final int DEEPEST_DEFAULT = 64;

    private final Namespaces namespaces;
    private final Routines routines;
    private final ExpressionChecker expressions;
    private final CallTargets callTargets;
    private final Defaults defaults;

    public ArgumentMatcher(
            Namespaces namespaces,
            Routines routines,
            ExpressionChecker expressions,
            CallTargets callTargets,
            Defaults defaults) {
        this.namespaces = namespaces;
        this.routines = routines;
        this.expressions = expressions;
        this.callTargets = callTargets;
        this.defaults = defaults;
    }

    /** An argument whose parameter's type is not yet known. */
    Term withoutTarget(FunctionContext cx, Expr argument) {
        return argument instanceof Expr.Ref ref
                ? expressions.reference(cx, ref)
                : expressions.value(cx, argument, null);
    }

    public static void requireCount(String callee, int wanted, int given, Span span) {
        requireCount(callee, wanted, wanted, given, span);
    }

    static void requireCount(String callee, int least, int most, int given, Span span) {
        if (given < least || given > most) {
            String wanted = (least == most ? "" : least + " to ") + Plural.of(most, "argument");
            throw new CompileError(span, callee + " takes " + wanted + ", found " + given);
        }
    }

    /** An argument of C code that declares no type for it: a number as it is, and anything else as an address. */
    public Term foreign(FunctionContext cx, Expr argument) {
        Term term = expressions.value(cx, argument, null);
        return TypeRelations.isNumber(term.type()) ? term : expressions.as(cx, new Typed(term), Primitive.UPTR);
    }

    /**
     * The arguments of a declared function after {@code self}, in the order of its parameters, with default values for
     * those left out.
     */
    public List<Term> of(FunctionContext cx, Routine routine, Decl.Function decl, Arguments given, Span span) {
        List<FunctionType.Parameter> slots = routine.type().parameters();
        int first = slots.size() - decl.parameters().size();
        List<Term> terms = of(cx, slots.subList(first, slots.size()), given);
        for (int i = 0; i < decl.parameters().size(); i++) {
            if (given.gives(i)) {
                continue;
            }
            Expr fallback = Objects.requireNonNull(decl.parameters().get(i).fallback());
            if (cx.defaultDepth() == DEEPEST_DEFAULT) {
                throw new CompileError(
                        span,
                        "the default value of "
                                + decl.parameters().get(i).name().text() + " needs itself");
            }
            FunctionType.Parameter slot = slots.get(first + i);
            if (!slot.ref() && defaults.mustWait(cx, routine, fallback, slot.type())) {
                terms.add(i, defaults.call(cx, routine, i, slot.type(), span));
                continue;
            }
            Scope written =
                    routines.origin(routine).scope().reportingTo(cx.scope().listener());
            int earlierUses = cx.uses().size();
            terms.add(i, cx.inDefaultValue(written, () -> one(cx, slot, fallback)));
            if (routine.is(Routine.Trait.LIBRARY)) {
                // An error in a generic that the default value calls belongs at this call.
                cx.uses().subList(earlierUses, cx.uses().size()).replaceAll(use -> new Use(use.routine(), span));
            }
        }
        return terms;
    }

    /** The arguments that are given, in the order of their parameters. Any beyond those are a variadic function's. */
    public List<Term> of(FunctionContext cx, List<FunctionType.Parameter> slots, Arguments given) {
        @Nullable Term[] byParameter = new Term[Math.max(slots.size(), given.size())];
        for (int i = 0; i < given.size(); i++) {
            int parameter = given.parameter(i);
            byParameter[parameter] = parameter < slots.size()
                    ? one(cx, slots.get(parameter), given.value(i))
                    : foreign(cx, given.value(i));
        }
        List<Term> terms = new ArrayList<>();
        for (Term term : byParameter) {
            if (term != null) {
                terms.add(term);
            }
        }
        return terms;
    }

    public List<Term> of(FunctionContext cx, List<FunctionType.Parameter> slots, List<Expr> given) {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            terms.add(one(cx, slots.get(i), given.get(i)));
        }
        return terms;
    }

    private static boolean isLiteral(Expr argument) {
        return (argument instanceof Expr.Unary signed ? signed.operand() : argument) instanceof Expr.Int;
    }

    private Term one(FunctionContext cx, FunctionType.Parameter slot, Expr argument) {
        boolean byReference = argument instanceof Expr.Ref || argument instanceof Typed(Term.Reference _);
        if (byReference != slot.ref()) {
            throw new CompileError(
                    argument.span(),
                    byReference ? "this parameter is not a ref" : "this parameter is a ref",
                    byReference ? "leave out `ref`" : "write `ref` before the argument");
        }
        if (!byReference) {
            // Passing truncates a literal as it does any other integer, so the parameter is not its target.
            boolean truncates =
                    Primitive.isInteger(slot.type()) && slot.type().size() < Type.WORD && isLiteral(argument);
            return expressions.as(
                    cx, truncates ? new Typed(expressions.value(cx, argument, null)) : argument, slot.type());
        }
        Term reference = withoutTarget(cx, argument);
        if (!reference.type().equals(slot.type())) {
            throw new CompileError(argument.span(), "expected ref " + slot.type() + ", found ref " + reference.type());
        }
        return reference;
    }

    /** In a benchmark, a call is not worked out at compile time for having constant numbers as its arguments. */
    public void hideConstants(FunctionContext cx, Routine callee, List<Term> arguments) {
        if (cx.echo() == Echo.BENCHMARK && !callee.is(Routine.Trait.INTRINSIC)) {
            arguments.replaceAll(
                    argument -> argument instanceof Term.Constant && TypeRelations.isNumber(argument.type())
                            ? hidden(cx, argument)
                            : argument);
        }
    }

    private Term hidden(FunctionContext cx, Term constant) {
        Span span = constant.span();
        Symbol.Function hide = namespaces.function(RuntimeFunction.HIDE_VALUE);
        return new Term.Call(callTargets.routine(cx, hide, List.of(constant.type()), span), List.of(constant), span);
    }
}
