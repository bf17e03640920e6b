package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.pattern.Exhaustiveness;
import weft.jit.check.pattern.Patterns;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;
import weft.jit.tree.Term;

/** Turns a {@code match} into a chain of tests. */
public final class Matches {
    private record Case(Term test, Step.Block body) {}

    private final ExpressionChecker expressions;
    private final StatementChecker statements;
    private final Patterns patterns;
    private final Variables variables;

    public Matches(ExpressionChecker expressions, StatementChecker statements, Patterns patterns, Variables variables) {
        this.expressions = expressions;
        this.statements = statements;
        this.patterns = patterns;
        this.variables = variables;
    }

    void check(FunctionContext cx, Stmt.Match match) {
        cx.add(cx.block(() -> {
            Term subject = cx.hold(expressions.value(cx, match.subject(), null));
            Flow before = cx.flow().current();
            Flow after = Flow.DEAD;
            List<Case> cases = new ArrayList<>();
            List<Exhaustiveness.Shape> shapes = new ArrayList<>();
            for (Stmt.Arm arm : match.arms()) {
                cx.flow().restore(before);
                Patterns.Match pattern = new Patterns.Match(cx, (name, value) -> variables.local(cx, name, value));
                Step.Block body = cx.block(() -> cx.problems().attempt(() -> {
                    shapes.add(patterns.analyse(pattern, arm.pattern(), subject));
                    cx.add(statements.block(cx, arm.body()));
                }));
                cases.add(new Case(pattern.test(arm.pattern().span()), body));
                after = after.join(cx.flow().current());
            }
            cx.flow().restore(after);
            String missing = shapes.size() == cases.size() ? Exhaustiveness.missing(subject.type(), shapes) : null;
            if (missing != null) {
                Span word = new Span(
                        match.span().source(),
                        match.span().start(),
                        match.subject().span().end());
                throw new CompileError(
                        word.start() <= word.end()
                                        && word.source()
                                                == match.subject().span().source()
                                ? word
                                : match.span(),
                        "this match is not exhaustive: " + missing + " is not covered",
                        missing.equals("_") ? "add an arm for _" : "add an arm for " + missing + ", or for _");
            }
            cx.add(chain(cases));
        }));
    }

    /**
     * The last arm must match, so it is not a branch. Its test is still evaluated, since that panics on a null in an
     * enum that has no variant for null.
     */
    private static Step chain(List<Case> cases) {
        Step.Block rest = new Step.Block(List.of());
        for (Case each : cases.reversed()) {
            rest = new Step.Block(
                    each == cases.getLast()
                            ? List.of(new Step.Evaluate(each.test()), each.body())
                            : List.of(new Step.If(each.test(), each.body(), rest)));
        }
        return rest;
    }
}
