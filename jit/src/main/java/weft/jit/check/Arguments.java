package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
final class Arguments {
    /** A default value may call a function with defaults, but not without end. */
    private static final int DEEPEST_DEFAULT = 64;

    private Arguments() {}

    /** An argument whose parameter's type is not yet known. */
    static Term alone(Context cx, Expr argument) {
        return argument instanceof Expr.Ref ref ? Places.reference(cx, ref) : Expressions.value(cx, argument, null);
    }

    static void requireCount(String callee, int wanted, int given, Span span) {
        requireCount(callee, wanted, wanted, given, span);
    }

    private static void requireCount(String callee, int least, int most, int given, Span span) {
        if (given < least || given > most) {
            String wanted = (least == most ? "" : least + " to ") + Plural.of(most, "argument");
            throw new CompileError(span, callee + " takes " + wanted + ", found " + given);
        }
    }

    static void requireCount(String callee, Decl.Function decl, int given, Span span) {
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
    static Term foreign(Context cx, Expr argument) {
        Term term = Expressions.value(cx, argument, null);
        return Conversions.isNumber(term.type()) ? term : Conversions.convert(cx, term, Primitive.UPTR);
    }

    /** The arguments of a declared function after {@code self}, with default values for those left out. */
    static List<Term> of(Context cx, Routine routine, Decl.Function decl, List<Expr> given, Span span) {
        List<FunctionType.Parameter> slots = routine.type().parameters();
        int first = slots.size() - decl.parameters().size();
        int declared = Math.min(given.size(), decl.parameters().size());
        List<Term> terms = of(cx, slots.subList(first, slots.size()), given.subList(0, declared));
        for (Expr extra : given.subList(declared, given.size())) {
            terms.add(foreign(cx, extra));
        }
        for (int i = given.size(); i < decl.parameters().size(); i++) {
            Expr fallback = Objects.requireNonNull(decl.parameters().get(i).fallback());
            if (cx.defaultDepth == DEEPEST_DEFAULT) {
                throw new CompileError(
                        span,
                        "the default value of "
                                + decl.parameters().get(i).name().text() + " needs itself");
            }
            FunctionType.Parameter slot = slots.get(first + i);
            if (!slot.ref() && cx.world.defaults.mustWait(cx, routine, fallback, slot.type())) {
                terms.add(cx.world.defaults.call(cx, routine, fallback, slot.type(), span));
                continue;
            }
            Scope caller = cx.scope;
            cx.scope = cx.world.routines.origin(routine).scope().noting(caller.dependent());
            cx.defaultDepth++;
            try {
                terms.add(one(cx, slot, fallback));
            } finally {
                cx.defaultDepth--;
                cx.scope = caller;
            }
        }
        return terms;
    }

    static List<Term> of(Context cx, List<FunctionType.Parameter> slots, List<Expr> given) {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            terms.add(one(cx, slots.get(i), given.get(i)));
        }
        return terms;
    }

    private static Term one(Context cx, FunctionType.Parameter slot, Expr argument) {
        boolean byReference = argument instanceof Expr.Ref || argument instanceof Typed(Term.Reference _);
        if (byReference != slot.ref()) {
            throw new CompileError(
                    argument.span(),
                    byReference ? "this parameter is not a ref" : "this parameter is a ref",
                    byReference ? "leave out `ref`" : "write `ref` before the argument");
        }
        if (!byReference) {
            return Expressions.as(cx, argument, slot.type());
        }
        Term reference = alone(cx, argument);
        if (!reference.type().equals(slot.type())) {
            throw new CompileError(argument.span(), "expected ref " + slot.type() + ", found ref " + reference.type());
        }
        return reference;
    }
}
