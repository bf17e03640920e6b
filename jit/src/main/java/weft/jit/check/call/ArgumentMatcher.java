package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.api.Echo;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.TypeRelations;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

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

    private static void requireCount(String callee, int least, int most, int given, Span span) {
        if (given < least || given > most) {
            String wanted = (least == most ? "" : least + " to ") + Plural.of(most, "argument");
            throw new CompileError(span, callee + " takes " + wanted + ", found " + given);
        }
    }

    public static void requireCount(String callee, Decl.Function decl, int given, Span span) {
        int least = decl.parameters().size();
        while (least > 0 && decl.parameters().get(least - 1).fallback() != null) {
            least--;
        }
        if (!Annotation.has(decl.annotations(), "variadic")) {
            requireCount(callee, least, decl.parameters().size(), given, span);
        } else if (given < least) {
            throw new CompileError(
                    span, callee + " takes at least " + Plural.of(least, "argument") + ", found " + given);
        }
    }

    /** An argument of C code that declares no type for it: a number as it is, and anything else as an address. */
    public Term foreign(FunctionContext cx, Expr argument) {
        Term term = expressions.value(cx, argument, null);
        return TypeRelations.isNumber(term.type()) ? term : expressions.as(cx, new Typed(term), Primitive.UPTR);
    }

    /** The arguments of a declared function after {@code self}, with default values for those left out. */
    public List<Term> of(FunctionContext cx, Routine routine, Decl.Function decl, List<Expr> given, Span span) {
        List<FunctionType.Parameter> slots = routine.type().parameters();
        int first = slots.size() - decl.parameters().size();
        int declared = Math.min(given.size(), decl.parameters().size());
        List<Term> terms = of(cx, slots.subList(first, slots.size()), given.subList(0, declared));
        for (Expr extra : given.subList(declared, given.size())) {
            terms.add(foreign(cx, extra));
        }
        for (int i = given.size(); i < decl.parameters().size(); i++) {
            Expr fallback = Objects.requireNonNull(decl.parameters().get(i).fallback());
            if (cx.defaultDepth() == DEEPEST_DEFAULT) {
                throw new CompileError(
                        span,
                        "the default value of "
                                + decl.parameters().get(i).name().text() + " needs itself");
            }
            FunctionType.Parameter slot = slots.get(first + i);
            if (!slot.ref() && defaults.mustWait(cx, routine, fallback, slot.type())) {
                terms.add(defaults.call(cx, routine, i, slot.type(), span));
                continue;
            }
            Scope written =
                    routines.origin(routine).scope().reportingTo(cx.scope().listener());
            terms.add(cx.inDefaultValue(written, () -> one(cx, slot, fallback)));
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

    private Term one(FunctionContext cx, FunctionType.Parameter slot, Expr argument) {
        boolean byReference = argument instanceof Expr.Ref || argument instanceof Typed(Term.Reference _);
        if (byReference != slot.ref()) {
            throw new CompileError(
                    argument.span(),
                    byReference ? "this parameter is not a ref" : "this parameter is a ref",
                    byReference ? "leave out `ref`" : "write `ref` before the argument");
        }
        if (!byReference) {
            return expressions.as(cx, argument, slot.type());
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
