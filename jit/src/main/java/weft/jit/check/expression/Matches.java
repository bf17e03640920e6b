package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.pattern.Exhaustiveness;
import weft.jit.check.pattern.Patterns;
import weft.jit.check.pattern.Shape;
import weft.jit.check.scope.Scope;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Arm;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Turns a {@code match} into a chain of tests, of which lowering makes switches. */
public final class Matches {
    /** @param mayDecline whether the body tests a guard itself, and goes on to the next arm if that fails */
    private record Case(Term test, Step.Block body, boolean mayDecline) {}

    /** An arm's value, which is checked once all the patterns have been, and the steps of the block that it goes in. */
    private record Value(Expr written, Scope scope, List<Step> steps) {
        /** Those that have a type of their own come first, then such as {@code Some(1)}, then such as {@code None}. */
        int order() {
            return !TargetTyping.needsTarget(scope, written) ? 0 : TargetTyping.mayStandAlone(scope, written) ? 1 : 2;
        }
    }

    private final ExpressionChecker expressions;
    private final StatementChecker statements;
    private final Patterns patterns;
    private final Branches branches;
    private final PatternTests patternTests;

    public Matches(
            ExpressionChecker expressions,
            StatementChecker statements,
            Patterns patterns,
            Branches branches,
            PatternTests patternTests) {
        this.expressions = expressions;
        this.statements = statements;
        this.patterns = patterns;
        this.branches = branches;
        this.patternTests = patternTests;
    }

    public void statement(FunctionContext cx, Stmt.Match match) {
        cx.add(cx.block(() -> {
            List<Step> steps = new ArrayList<>();
            Term subject = Patterns.hold(expressions.value(cx, match.subject(), null), steps);
            steps.add(choice(cx, subject, match.arms(), match.span(), body -> cx.add(statements.block(cx, body))));
            steps.forEach(cx::add);
        }));
    }

    /** Each arm assigns a temporary, whose value is the result. */
    Term expression(FunctionContext cx, Expr.Match match, @Nullable Type wanted) {
        Span span = match.span();
        int failures = cx.problems().failures();
        List<Step> steps = new ArrayList<>();
        Term subject = Patterns.hold(expressions.value(cx, match.subject(), null), steps);
        List<Value> values = new ArrayList<>();
        Step choice = choice(cx, subject, match.arms(), span, body -> {
            values.add(new Value(body, cx.scope(), new ArrayList<>()));
            cx.add(new Step.Block(values.getLast().steps()));
        });
        if (cx.problems().failures() > failures) {
            throw CompileError.alreadyReported();
        }
        values.sort(Comparator.comparingInt(Value::order));
        List<Term> terms = check(cx, values, wanted);
        Type type = commonType(cx, terms, wanted);
        if (type == Primitive.VOID || type == Primitive.NULL) {
            for (int i = 0; i < terms.size(); i++) {
                values.get(i).steps().add(new Step.Evaluate(terms.get(i)));
            }
            steps.add(choice);
            return new Term.Sequence(steps, new Term.Constant(0, type, span), span);
        }
        Local result = Local.temporary(type, span);
        result.markReassigned();
        for (int i = 0; i < terms.size(); i++) {
            Term value = branches.branch(cx, terms.get(i), type);
            values.get(i).steps().add(new Step.Assign(new Place.OfLocal(result), value, value.span()));
        }
        steps.add(new Step.Declare(result, new Term.Constant(0, type, span), span));
        steps.add(choice);
        return new Term.Sequence(steps, result.read(span), span);
    }

    private List<Term> check(FunctionContext cx, List<Value> values, @Nullable Type wanted) {
        Scope outer = cx.scope();
        Flow before = cx.flow().current();
        Flow after = Flow.DEAD;
        List<Term> terms = new ArrayList<>();
        List<Expr> written = new ArrayList<>(values.stream().map(Value::written).toList());
        List<Scope> scopes = values.stream().map(Value::scope).toList();
        Type hint = wanted != null ? wanted : branches.jointResult(cx, written, scopes);
        try {
            for (int i = 0; i < values.size(); i++) {
                cx.setScope(scopes.get(i));
                cx.flow().restore(before);
                Term term = expressions.check(cx, written.get(i), hint);
                hint = hint == null && !Branches.neverReturns(term) ? term.type() : hint;
                terms.add(term);
                after = after.join(cx.flow().current());
            }
        } finally {
            cx.setScope(outer);
        }
        cx.flow().restore(after);
        return terms;
    }

    private Type commonType(FunctionContext cx, List<Term> terms, @Nullable Type wanted) {
        Type type = branches.commonType(cx, terms, wanted);
        if (type != null) {
            return type;
        }
        Type earlier = terms.getFirst().type();
        int count = 1;
        for (Type next = earlier; next != null; next = branches.commonType(cx, terms.subList(0, ++count), wanted)) {
            earlier = next;
        }
        Term odd = terms.get(count - 1);
        throw new CompileError(
                odd.span(),
                "expected " + earlier + " like the other arms, "
                        + (odd.type() == Primitive.VOID ? "but this answers nothing" : "found " + odd.type()));
    }

    /** @param checkBody adds the steps of an arm's body, with the arm's names in scope */
    private <B extends Node> Step choice(
            FunctionContext cx, Term subject, List<Arm<B>> arms, Span span, Consumer<B> checkBody) {
        Flow before = cx.flow().current();
        Flow after = Flow.DEAD;
        Step.Label end = new Step.Label();
        List<Case> cases = new ArrayList<>();
        List<Shape> covered = new ArrayList<>();
        for (Arm<B> arm : arms) {
            cx.flow().restore(before);
            cx.problems().attempt(() -> {
                Patterns.Checked pattern = patterns.check(cx, arm.pattern(), subject);
                cases.add(arm(cx, pattern, arm.guard(), end, () -> checkBody.accept(arm.body())));
                if (arm.guard() == null) {
                    covered.add(pattern.shape());
                }
            });
            after = after.join(cx.flow().current());
        }
        cx.flow().restore(after);
        if (cases.size() == arms.size()) {
            requireExhaustive(subject, covered, covered.size() < arms.size(), span);
        }
        return chain(cases, end, span);
    }

    private Case arm(
            FunctionContext cx, Patterns.Checked pattern, @Nullable Expr guard, Step.Label end, Runnable checkBody) {
        boolean guardBinds = guard != null && PatternTests.bindsNames(guard);
        Term test = guard == null || guardBinds ? pattern.test() : guarded(cx, pattern, guard);
        Step.Block body = cx.block(() -> {
            pattern.declare(cx).forEach(cx::add);
            if (guard != null && guardBinds) {
                cx.add(patternTests.whenHolds(cx, guard, () -> {
                    checkBody.run();
                    cx.add(new Step.Break(end, guard.span()));
                }));
            } else {
                checkBody.run();
            }
        });
        return new Case(test, body, guardBinds);
    }

    /** The pattern's test and then the guard, which has copies of its own of the pattern's variables. */
    private Term guarded(FunctionContext cx, Patterns.Checked pattern, Expr guard) {
        Scope outer = cx.scope();
        cx.setScope(outer.child());
        try {
            List<Step> variables = pattern.declare(cx);
            Term condition = new Term.Sequence(variables, patternTests.condition(cx, guard), guard.span());
            return Patterns.joined(true, List.of(pattern.test(), condition), guard.span());
        } finally {
            cx.setScope(outer);
        }
    }

    private static void requireExhaustive(Term subject, List<Shape> covered, boolean hasGuards, Span match) {
        Span end = subject.span();
        Span head = end.source() == match.source() && match.start() <= end.end()
                ? new Span(match.source(), match.start(), end.end())
                : match;
        String missing = Exhaustiveness.missing(subject.type(), covered, head);
        if (missing != null) {
            throw new CompileError(
                    head,
                    "this match is not exhaustive: " + missing + " is not covered",
                    (missing.equals("_") ? "add an arm for _" : "add an arm for " + missing + ", or for _")
                            + (hasGuards ? "; an arm with a guard does not count" : ""));
        }
    }

    /**
     * The last arm must match, so it is not a branch. Its test is still evaluated, since that panics on a null in an
     * enum that has no variant for null.
     */
    private static Step chain(List<Case> cases, Step.Label end, Span span) {
        Step.Block rest = new Step.Block(List.of());
        boolean breaks = false;
        for (Case each : cases.reversed()) {
            List<Step> steps;
            if (each == cases.getLast()) {
                steps = List.of(new Step.Evaluate(each.test()), each.body());
            } else if (each.mayDecline()) {
                steps = List.of(new Step.If(each.test(), each.body(), new Step.Block(List.of())), rest);
            } else {
                steps = List.of(new Step.If(each.test(), each.body(), rest));
            }
            rest = new Step.Block(steps);
            breaks |= each.mayDecline();
        }
        return breaks ? PatternTests.breakable(end, List.of(rest), span) : rest;
    }
}
