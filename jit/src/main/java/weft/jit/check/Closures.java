package weft.jit.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules of closures, and of named functions used as values. */
final class Closures {
    /** What it takes to check a closure's text again in a session, when objects of the closure may be anywhere. */
    record Lambda(Context outer, Scope scope, List<Name> parameters, Stmt body, List<Local> captures) {
        /** The new body runs on those objects, so it has their type and their captures. */
        void checkAgain(Routine revision) {
            World world = outer.world;
            Context inner = new Context(outer, world.redefinitions.noting(scope, null), revision);
            for (int i = 0; i < parameters.size(); i++) {
                inner.parameter(parameters.get(i), revision.type().parameters().get(i));
            }
            checkBody(inner, body, revision.span());
            inner.problems.throwIfAny();
            Body checked = inner.finish(revision);
            if (!captures.containsAll(checked.captures())) {
                throw new CompileError(revision.span(), "this closure would need a variable that it did not capture");
            }
            world.bodies.add(new Body(revision, checked.parameters(), captures, checked.block()), inner.uses);
            world.redefinitions.checkedClosure(revision, inner.scope, this);
        }
    }

    private Closures() {}

    static Term check(Context cx, Expr.Lambda lambda, @Nullable Type wanted) {
        if (!(wanted instanceof FunctionType type)) {
            List<@Nullable Type> unknown =
                    Collections.nCopies(lambda.parameters().size(), null);
            return check(cx, lambda, unknown, Collections.nCopies(unknown.size(), false), null);
        }
        List<@Nullable Type> types = new ArrayList<>();
        type.parameters().forEach(parameter -> types.add(parameter.type()));
        return check(
                cx,
                lambda,
                types,
                type.parameters().stream().map(FunctionType.Parameter::ref).toList(),
                type.result());
    }

    /** Checks a closure with as much as its context knows of its parameters and result. */
    static Term check(
            Context cx, Expr.Lambda lambda, List<@Nullable Type> types, List<Boolean> refs, @Nullable Type result) {
        if (types.size() != lambda.parameters().size()) {
            throw new CompileError(
                    lambda.span(),
                    "expected a closure of " + Plural.of(types.size(), "parameter") + ", found one of "
                            + lambda.parameters().size());
        }
        Context inner = new Context(cx);
        Scope scope = inner.scope;
        inner.result = result;
        for (int i = 0; i < types.size(); i++) {
            Expr.LambdaParameter parameter = lambda.parameters().get(i);
            Type type = parameter.type() == null ? types.get(i) : cx.world.types.valueType(parameter.type(), cx.scope);
            if (type == null) {
                String name = parameter.name().text();
                throw new CompileError(
                        parameter.name().span(),
                        "cannot tell the type of " + name,
                        "write it out, as in (i64 " + name + ") =>");
            }
            inner.parameter(parameter.name(), new FunctionType.Parameter(type, parameter.ref() || refs.get(i)));
        }
        boolean expanded = !cx.scope.namespace.library
                && lambda.parameters().stream()
                        .anyMatch(parameter -> parameter.name().library());
        Term.Closure closure = finish(cx, inner, lambda.body(), expanded, lambda.span());
        List<Name> names =
                lambda.parameters().stream().map(Expr.LambdaParameter::name).toList();
        Body body = closure.body();
        cx.world.redefinitions.checkedClosure(
                body.routine(), scope, new Lambda(cx, scope.outside(), names, lambda.body(), body.captures()));
        return closure;
    }

    /** A generic function or a variant, as a closure that calls it, so that its arguments can give its types. */
    static Expr spelledOut(Expr argument, TypeExpr.Function slot) {
        if (!(argument instanceof Expr.Identifier)) {
            return argument;
        }
        Span span = argument.span();
        List<Expr.LambdaParameter> parameters = new ArrayList<>();
        List<Expr> passed = new ArrayList<>();
        for (TypeExpr.Slot parameter : slot.parameters()) {
            Name name = new Name("argument$" + parameters.size(), span, false);
            parameters.add(new Expr.LambdaParameter(parameter.ref(), null, name));
            passed.add(parameter.ref() ? new Expr.Ref(new Expr.Identifier(name), span) : new Expr.Identifier(name));
        }
        return new Expr.Lambda(
                parameters, new Stmt.Expression(new Expr.Call(argument, passed, span), false, span), span);
    }

    static Term.Sequence copying(Context cx, Stmt.Block body, @Nullable Scope lender) {
        Context inner = new Context(cx);
        Map<Local, Local> copies = new LinkedHashMap<>();
        inner.copies = copies;
        inner.lender = lender;
        inner.result = Primitive.VOID;
        Scope scope = inner.scope;
        Term.Closure closure = finish(cx, inner, body, true, body.span());
        cx.world.redefinitions.checkedClosure(closure.body().routine(), scope, null);
        List<Step> steps = new ArrayList<>();
        copies.forEach((original, copy) -> steps.add(new Step.Declare(copy, original.read(body.span()), body.span())));
        return new Term.Sequence(steps, closure, body.span());
    }

    private static void checkBody(Context inner, Stmt body, Span span) {
        Stmt statement = body instanceof Stmt.Expression expression && inner.result != Primitive.VOID
                ? new Stmt.Return(expression.value(), body.span())
                : body;
        Functions.body(
                inner,
                statement instanceof Stmt.Block block ? block : new Stmt.Block(List.of(statement), span),
                "this closure");
    }

    private static Term.Closure finish(Context cx, Context inner, Stmt body, boolean expanded, Span span) {
        int failures = cx.problems.failures();
        checkBody(inner, body, span);
        if (cx.problems.failures() > failures) {
            throw CompileError.alreadyReported();
        }
        List<FunctionType.Parameter> slots = new ArrayList<>();
        inner.parameters.forEach(local -> slots.add(new FunctionType.Parameter(local.type(), local.ref())));
        Set<Routine.Trait> traits = cx.world.routines.traits(cx.scope.annotationsWith(List.of()), cx.scope);
        traits.add(Routine.Trait.CLOSURE);
        if (expanded) {
            traits.add(Routine.Trait.EXPANDED);
        }
        FunctionType type = new FunctionType(slots, Objects.requireNonNull(inner.result));
        Body checked = inner.finish(new Routine(inner.symbol, "closure", type, List.of(), traits, List.of(), span));
        cx.world.bodies.add(checked, List.of());
        return new Term.Closure(checked, span);
    }

    static Term named(Context cx, Meaning.Callable callable, @Nullable Type wanted, Span span) {
        Symbol.Function function = callable.function();
        Decl.Function decl = function.decl();
        Inference inference = new Inference(cx.world, decl.typeParameters(), function.scope());
        inference.give(callable.typeArguments());
        if (wanted instanceof FunctionType type) {
            for (int i = 0;
                    i < Math.min(type.parameters().size(), decl.parameters().size());
                    i++) {
                inference.unify(
                        decl.parameters().get(i).type(),
                        type.parameters().get(i).type());
            }
        }
        Type result = wanted instanceof FunctionType type ? type.result() : null;
        Routine target = Calls.routine(
                cx,
                function,
                inference.finish(decl.result(), result, decl.name().text(), span),
                span);
        Routine value = cx.world.redefinitions.forwarders.asValue(cx, function, target, span);
        return new Term.Closure(cx.world.bodies.own(value), span);
    }
}
