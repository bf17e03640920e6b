package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.pattern.Patterns;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Pattern;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Type;

/** The rules of {@code is}, and of the conditions in which it binds names. */
public final class PatternTests {
    private final Types types;
    private final ExpressionChecker expressions;
    private final StatementChecker statements;
    private final Patterns patterns;

    public PatternTests(Types types, ExpressionChecker expressions, StatementChecker statements, Patterns patterns) {
        this.types = types;
        this.expressions = expressions;
        this.statements = statements;
        this.patterns = patterns;
    }

    /** Whether a condition is an {@code is} with a pattern, or a chain of {@code &&} that has one. */
    public static boolean bindsNames(Expr condition) {
        Expr first = condition;
        while (first instanceof Expr.Binary link && link.operator() == Operator.AND) {
            if (bindsNames(link.right())) {
                return true;
            }
            first = link.left();
        }
        return first instanceof Expr.Matches;
    }

    private static List<Expr> conjuncts(Expr condition) {
        List<Expr> backwards = new ArrayList<>();
        Expr first = condition;
        while (first instanceof Expr.Binary link && link.operator() == Operator.AND) {
            backwards.addAll(conjuncts(link.right()).reversed());
            first = link.left();
        }
        backwards.add(first);
        return backwards.reversed();
    }

    /** A test for a class or an interface, or for a variant or a constant that is written like one. */
    Term is(FunctionContext cx, Expr.Is test) {
        Term operand = expressions.value(cx, test.operand(), null);
        if (!(operand.type() instanceof ClassType)
                && test.type() instanceof TypeExpr.Named named
                && named.arguments().isEmpty()
                && !namesType(cx, operand.type(), named.path())) {
            return tested(cx, operand, new Pattern.Named(named.path(), null, named.span()), test.span())
                    .test();
        }
        Type type = types.resolve(test.type(), cx.scope());
        if (operand.type() instanceof ClassType
                && operand.type().counted()
                && type instanceof ClassType target
                && type.counted()) {
            return new Term.IsInstance(operand, target, test.span());
        }
        throw new CompileError(
                test.span(), "`is` tests an object for a class or interface, not " + operand.type() + " for " + type);
    }

    private boolean namesType(FunctionContext cx, Type subject, List<Name> path) {
        Name name = path.getFirst();
        return path.size() == 1
                && Meaning.variantOf(subject, name) == null
                && (types.primitive(name.text()) != null
                        || cx.scope().find(name) instanceof Symbol.Generic
                        || cx.scope().find(name) instanceof Symbol.Alias);
    }

    /** An {@code is} whose names nothing can see. */
    Term matches(FunctionContext cx, Expr.Matches test) {
        return tested(cx, test).test();
    }

    private Patterns.Checked tested(FunctionContext cx, Expr.Matches test) {
        return tested(cx, expressions.value(cx, test.operand(), null), test.pattern(), test.span());
    }

    /** The pattern, with a test that first evaluates the operand into a temporary of the statement. */
    private Patterns.Checked tested(FunctionContext cx, Term operand, Pattern pattern, Span span) {
        List<Step> steps = new ArrayList<>();
        Patterns.Checked checked = patterns.afterIs(cx, pattern, Patterns.hold(operand, steps));
        return new Patterns.Checked(
                new Term.Sequence(steps, checked.test(), span), checked.shape(), checked.bindings());
    }

    /** A chain of {@code &&} as a value. Its names are temporaries of the statement. */
    Term chain(FunctionContext cx, Expr.Binary chain) {
        Scope outer = cx.scope();
        Flow before = cx.flow().current();
        List<Term> operands = new ArrayList<>();
        try {
            for (Expr conjunct : conjuncts(chain)) {
                if (conjunct instanceof Expr.Matches test) {
                    Patterns.Checked checked = tested(cx, test);
                    operands.add(checked.test());
                    cx.setScope(cx.scope().child());
                    operands.add(new Term.Sequence(checked.declare(cx), Constants.of(true, test.span()), test.span()));
                } else {
                    operands.add(condition(cx, conjunct));
                }
            }
        } finally {
            cx.setScope(outer);
            cx.flow().restore(before);
        }
        return new Term.Logical(true, operands, chain.span());
    }

    Term condition(FunctionContext cx, Expr condition) {
        return Conversions.condition(expressions.value(cx, condition, null));
    }

    /**
     * A block that runs what {@code body} adds if the condition holds, with the condition's names in scope. They, and the
     * values that they were taken from, last until the block ends.
     */
    public Step.Block whenHolds(FunctionContext cx, Expr condition, Runnable body) {
        return whenAllHold(cx, conjuncts(condition), body);
    }

    private Step.Block whenAllHold(FunctionContext cx, List<Expr> conjuncts, Runnable body) {
        if (conjuncts.isEmpty()) {
            return cx.block(body);
        }
        List<Step> steps = new ArrayList<>();
        List<Expr> rest = conjuncts.subList(1, conjuncts.size());
        Step.Block nothing = new Step.Block(List.of());
        if (conjuncts.getFirst() instanceof Expr.Matches test) {
            Term subject = Patterns.hold(expressions.value(cx, test.operand(), null), steps);
            Patterns.Checked checked = patterns.afterIs(cx, test.pattern(), subject);
            Step.Block then = cx.block(() -> {
                checked.declare(cx).forEach(cx::add);
                cx.add(whenAllHold(cx, rest, body));
            });
            steps.add(new Step.If(checked.test(), then, nothing));
        } else {
            steps.add(new Step.If(condition(cx, conjuncts.getFirst()), whenAllHold(cx, rest, body), nothing));
        }
        return new Step.Block(steps);
    }

    /** An {@code if} whose condition binds names. They have gone by the time that its {@code else} runs. */
    public void branch(FunctionContext cx, Stmt.If branch) {
        Flow before = cx.flow().current();
        Stmt otherwise = branch.otherwise();
        Step.Label end = new Step.Label();
        Step.Block then = whenHolds(cx, branch.condition(), () -> {
            cx.add(statements.block(cx, branch.then()));
            if (otherwise != null) {
                cx.add(new Step.Break(end, branch.span()));
            }
        });
        Flow afterThen = cx.flow().current();
        cx.flow().restore(before);
        cx.add(
                otherwise == null
                        ? then
                        : breakable(end, List.of(then, statements.block(cx, otherwise)), branch.span()));
        cx.flow().merge(afterThen);
    }

    /** Steps that a {@code break} can skip the rest of: a loop that never repeats. */
    static Step breakable(Step.Label end, List<Step> steps, Span span) {
        List<Step> pass = new ArrayList<>(steps);
        pass.add(new Step.Break(end, span));
        return new Step.Loop(
                end, Constants.of(true, span), new Step.Block(pass), new Step.Block(List.of()), List.of(), span);
    }
}
