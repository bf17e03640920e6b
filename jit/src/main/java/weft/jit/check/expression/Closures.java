package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.CallTargets;
import weft.jit.check.dependency.ClosureText;
import weft.jit.check.dependency.FunctionValues;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.BodyProvider;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Inference;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules of closures, and of named functions used as values. */
public final class Closures {

    private final Types types;
    private final BodyCache bodyCache;
    private final BodyProvider bodyProvider;
    private final StatementChecker statements;
    private final FunctionValues functionValues;
    private final Recorder recorder;
    private final CallTargets callTargets;

    public Closures(
            Types types,
            BodyCache bodyCache,
            BodyProvider bodyProvider,
            StatementChecker statements,
            FunctionValues functionValues,
            Recorder recorder,
            CallTargets callTargets) {
        this.types = types;
        this.bodyCache = bodyCache;
        this.bodyProvider = bodyProvider;
        this.statements = statements;
        this.functionValues = functionValues;
        this.recorder = recorder;
        this.callTargets = callTargets;
    }

    Term check(FunctionContext cx, Expr.Lambda lambda, @Nullable Type wanted) {
        if (!(wanted instanceof FunctionType type)) {
            List<@Nullable Type> unknown =
                    Collections.nCopies(lambda.parameters().size(), null);
            return check(cx, lambda, unknown, Collections.nCopies(unknown.size(), false), null);
        }
        List<@Nullable Type> known = new ArrayList<>();
        type.parameters().forEach(parameter -> known.add(parameter.type()));
        return check(
                cx,
                lambda,
                known,
                type.parameters().stream().map(FunctionType.Parameter::ref).toList(),
                type.result());
    }

    /** Checks a closure with as much as its context knows of its parameters and result. */
    Term check(
            FunctionContext cx,
            Expr.Lambda lambda,
            List<@Nullable Type> known,
            List<Boolean> refs,
            @Nullable Type result) {
        if (known.size() != lambda.parameters().size()) {
            throw new CompileError(
                    lambda.span(),
                    "expected a closure of " + Plural.of(known.size(), "parameter") + ", found one of "
                            + lambda.parameters().size());
        }
        FunctionContext inner = cx.closure(recorder.recordingInClosure(cx.scope()));
        Scope scope = inner.scope();
        inner.setResult(result);
        for (int i = 0; i < known.size(); i++) {
            Expr.LambdaParameter parameter = lambda.parameters().get(i);
            Type type = parameter.type() == null ? known.get(i) : types.valueType(parameter.type(), cx.scope());
            if (type == null) {
                String name = parameter.name().text();
                throw new CompileError(
                        parameter.name().span(),
                        "cannot tell the type of " + name,
                        "write it out, as in (i64 " + name + ") =>");
            }
            inner.parameter(
                    parameter.name(), new FunctionType.Parameter(Units.held(type), parameter.ref() || refs.get(i)));
        }
        boolean expanded = !cx.scope().namespace.library
                && lambda.parameters().stream()
                        .anyMatch(parameter -> parameter.name().library());
        Term.Closure closure = finish(cx, inner, lambda.body(), expanded, lambda.span());
        List<Name> names =
                lambda.parameters().stream().map(Expr.LambdaParameter::name).toList();
        Body body = closure.body();
        recorder.checkedClosure(
                body.routine(), scope, new ClosureText(cx, scope.outside(), names, lambda.body(), body.captures()));
        return closure;
    }

    public Term.Sequence copying(FunctionContext cx, Stmt.Block body, @Nullable Scope outliving) {
        FunctionContext inner = cx.closure(recorder.recordingInClosure(cx.scope()));
        Map<Local, Local> copies = inner.frame().captureByCopy(outliving);
        inner.setResult(Primitive.VOID);
        Scope scope = inner.scope();
        Term.Closure closure = finish(cx, inner, body, true, body.span());
        recorder.checkedClosure(closure.body().routine(), scope, null);
        List<Step> steps = new ArrayList<>();
        copies.forEach((original, copy) -> steps.add(new Step.Declare(copy, original.read(body.span()), body.span())));
        return new Term.Sequence(steps, closure, body.span());
    }

    private void checkBody(FunctionContext inner, Stmt body, Span span) {
        Stmt statement = body instanceof Stmt.Expression expression && inner.result() != Primitive.VOID
                ? new Stmt.Return(expression.value(), body.span())
                : body;
        statements.functionBody(
                inner,
                statement instanceof Stmt.Block block ? block : new Stmt.Block(List.of(statement), span),
                "this closure");
    }

    private Term.Closure finish(FunctionContext cx, FunctionContext inner, Stmt body, boolean expanded, Span span) {
        int failures = cx.problems().failures();
        checkBody(inner, body, span);
        if (cx.problems().failures() > failures) {
            throw CompileError.alreadyReported();
        }
        List<FunctionType.Parameter> slots = new ArrayList<>();
        inner.frame().parameters().forEach(local -> slots.add(new FunctionType.Parameter(local.type(), local.ref())));
        List<Annotation> inherited = cx.scope().libraryAnnotations();
        Set<Routine.Trait> traits = Routines.traits(inherited, cx.scope());
        traits.add(Routine.Trait.CLOSURE);

        FunctionType type = new FunctionType(slots, Objects.requireNonNull(inner.result()));
        Routine routine = new Routine(inner.symbol(), "closure", type, List.of(), traits, inherited, span);
        if (expanded) {
            routine.markExpandedIn(cx.symbol());
        }
        Body checked = inner.finish(routine);
        bodyCache.add(checked, List.of());
        return new Term.Closure(checked, span);
    }

    Term named(FunctionContext cx, Meaning.Callable callable, @Nullable Type wanted, Span span) {
        Symbol.Function function = callable.function();
        Decl.Function decl = function.decl();
        Inference inference = new Inference(types, decl.typeParameters(), function.scope());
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
        Routine target = callTargets.routine(
                cx,
                function,
                inference.finish(decl.result(), result, decl.name().text(), span),
                span);
        Routine value = functionValues.of(cx.scope(), function, target, span);
        return new Term.Closure(bodyProvider.bodyOf(value), span);
    }

    /** The new body runs on the objects of the old one, so it has their type and their captures. */
    public void checkAgain(ClosureText text, Routine revision) {
        FunctionContext inner = text.outer().revisedClosure(recorder.recording(text.scope(), null), revision);
        for (int i = 0; i < text.parameters().size(); i++) {
            inner.parameter(
                    text.parameters().get(i), revision.type().parameters().get(i));
        }
        checkBody(inner, text.body(), revision.span());
        inner.problems().throwIfAny();
        Body checked = inner.finish(revision);
        if (!text.captures().containsAll(checked.captures())) {
            throw new CompileError(revision.span(), "this closure would need a variable that it did not capture");
        }
        bodyCache.add(new Body(revision, checked.parameters(), text.captures(), checked.block()), inner.uses());
        recorder.checkedClosure(revision, inner.scope(), text);
    }
}
