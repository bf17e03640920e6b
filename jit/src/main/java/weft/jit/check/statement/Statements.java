package weft.jit.check.statement;

import java.util.List;
import java.util.Objects;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.declaration.Declarations;
import weft.jit.check.declaration.Definitions;
import weft.jit.check.expression.Branches;
import weft.jit.check.expression.Builtins;
import weft.jit.check.expression.Conversions;
import weft.jit.check.expression.EarlyReturns;
import weft.jit.check.expression.Expressions;
import weft.jit.check.expression.InitialValues;
import weft.jit.check.expression.Matches;
import weft.jit.check.expression.PatternTests;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Units;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Checks a statement and adds its steps to the current block. An error in one does not stop the next. */
public final class Statements implements StatementChecker {

    private final Expressions expressions;

    private final Invocations invocations;
    private final Conversions conversions;
    private final Definitions definitions;
    private final Assignments assignments;
    private final Benchmarks benchmarks;
    private final Loops loops;
    private final Matches matches;
    private final PatternTests patternTests;
    private final EarlyReturns earlyReturns;
    private final Probes probes;
    private final Sites sites;
    private final Unpacking unpacking;
    private final Variables variables;

    public Statements(
            Expressions expressions,
            Invocations invocations,
            Conversions conversions,
            Definitions definitions,
            Assignments assignments,
            Benchmarks benchmarks,
            Loops loops,
            Matches matches,
            PatternTests patternTests,
            EarlyReturns earlyReturns,
            Probes probes,
            Sites sites,
            Unpacking unpacking,
            Variables variables) {
        this.expressions = expressions;

        this.invocations = invocations;
        this.conversions = conversions;
        this.definitions = definitions;
        this.assignments = assignments;
        this.benchmarks = benchmarks;
        this.loops = loops;
        this.matches = matches;
        this.patternTests = patternTests;
        this.earlyReturns = earlyReturns;
        this.probes = probes;
        this.sites = sites;
        this.unpacking = unpacking;
        this.variables = variables;
    }

    @Override
    public void all(FunctionContext cx, List<Stmt> statements) {
        for (Stmt statement : statements) {
            one(cx, statement);
        }
    }

    private void one(FunctionContext cx, Stmt statement) {
        try {
            probes.atStatement(cx, statement.span());
            check(cx, statement);
        } catch (CompileError error) {
            cx.problems().add(error);
        }
    }

    @Override
    public void check(FunctionContext cx, Stmt statement) {
        switch (statement) {
            case Stmt.Block block -> cx.add(block(cx, block));
            case Stmt.Variable variable -> variables.declare(cx, variable);
            case Stmt.Unpack unpack -> unpacking.declare(cx, unpack);
            case Stmt.Assign assign
            when assign.target() instanceof Expr.Tuple target -> unpacking.assign(cx, target, assign);
            case Stmt.Assign assign -> assignments.assign(cx, assign);
            case Stmt.Expression expression ->
                cx.add(new Step.Evaluate(benchmarks.dropped(cx, expressions.dropped(cx, expression.value()))));
            case Stmt.If branch -> branch(cx, branch);
            case Stmt.While loop -> loops.conditional(cx, loop.condition(), null, loop.body(), List.of(), loop.span());
            case Stmt.For loop -> loops.stepped(cx, loop);
            case Stmt.ForRange loop -> loops.range(cx, loop);
            case Stmt.ForEach loop -> loops.each(cx, loop);
            case Stmt.Break jump -> Loops.jump(cx, true, jump.levels(), jump.span());
            case Stmt.Continue jump -> Loops.jump(cx, false, jump.levels(), jump.span());
            case Stmt.Return exit -> exit(cx, exit);
            case Stmt.Match match -> matches.statement(cx, match);
            case Stmt.Try attempt -> attempt(cx, attempt);
            case Stmt.Using using -> cx.setScope(Declarations.using(cx.scope(), using));
            case Stmt.Label label -> Builtins.label(cx, label);
            case Decl.Const decl -> {
                Variables.refusePrivate(decl.annotations());
                Symbol.Constant constant = definitions.constant(cx.scope(), decl, null);
                cx.scope().declare(decl.name(), constant);
                constant.value().get();
            }
            case Decl.Alias decl -> alias(cx, decl);
            case Decl.Opcode opcode -> cx.scope().declare(opcode.name(), new Symbol.Opcode(opcode, cx.scope()));
            case Decl decl ->
                throw new CompileError(
                        decl.span(),
                        "this can be declared only at the top level or in a namespace",
                        decl instanceof Decl.Function ? "inside a function, put a closure in a variable" : null);
            case Stmt.Extension custom -> ((CustomStatement) custom).expand(site(cx, custom.span()));
        }
    }

    private void alias(FunctionContext cx, Decl.Alias decl) {
        Stmt.Variable variable = decl.asVariable();
        if (variable != null && Symbol.isType(cx.scope().find(decl.keyword()))) {
            variables.declare(cx, variable);
            return;
        }
        Variables.refusePrivate(decl.annotations());
        Symbol.Alias alias = definitions.alias(decl, cx.scope());
        alias.type().get();
        cx.scope().declare(decl.name(), alias);
    }

    private void branch(FunctionContext cx, Stmt.If branch) {
        if (PatternTests.bindsNames(branch.condition())) {
            patternTests.branch(cx, branch);
            return;
        }
        Term condition = expressions.condition(cx, branch.condition());
        Stmt otherwise = branch.otherwise() == null ? new Stmt.Block(List.of(), branch.span()) : branch.otherwise();
        if (condition instanceof Term.Constant constant
                && branch.span().source().has(Feature.STATIC_IF)) {
            cx.add(block(cx, constant.bits() != 0 ? branch.then() : otherwise));
            return;
        }
        Flow before = cx.flow().current();
        Step.Block then = block(cx, branch.then());
        Flow afterThen = cx.flow().current();
        cx.flow().restore(before);
        cx.add(new Step.If(condition, then, block(cx, otherwise)));
        cx.flow().merge(afterThen);
    }

    private void exit(FunctionContext cx, Stmt.Return exit) {
        Span span = exit.span();
        if (cx.isEntry() || cx.flow().inCleanUp()) {
            throw cx.flow().inCleanUp()
                    ? new CompileError(span, "a deferred statement cannot return")
                    : new CompileError(span, "return outside a function", "exit(status) ends the program");
        }
        if (exit.value() != null && earlyReturns.returnsVariant(cx, exit.value(), span)) {
            cx.flow().markUnreachable();
            return;
        }
        Term value = exit.value() == null ? null : expressions.check(cx, exit.value(), cx.result());
        Type result = cx.result();
        if (result == null) {
            result = value == null ? Primitive.VOID : Units.argument(InitialValues.inferred(value, span));
            cx.setResult(result);
        }

        if (value != null
                && Units.argument(value.type()) == Primitive.VOID
                && (result == Primitive.VOID || Branches.neverReturns(value))) {
            cx.add(new Step.Evaluate(value));
            cx.add(new Step.Return(result == Primitive.VOID ? null : new Term.Constant(0, result, span), span));
        } else if (value == null && result != Primitive.VOID) {
            throw new CompileError(span, "this function must answer " + result);
        } else if (value != null && result == Primitive.VOID) {
            throw new CompileError(
                    value.span(),
                    "this function answers nothing, but returns " + value.type(),
                    "declare its result: -> " + value.type());
        } else {
            cx.add(new Step.Return(value == null ? null : conversions.convert(cx, value, result), span));
        }
        cx.flow().markUnreachable();
    }

    private void attempt(FunctionContext cx, Stmt.Try attempt) {
        Flow before = cx.flow().current();
        Step.Block body = block(cx, attempt.body());
        Flow afterBody = cx.flow().current();
        cx.flow().restore(before);
        Step.Block handler = cx.block(() -> {
            if (attempt.name() != null) {
                variables.local(
                        cx,
                        attempt.name(),
                        invocations.library(
                                cx,
                                attempt.takesFailure() ? RuntimeFunction.CATCH_FAILURE : RuntimeFunction.CATCH_PANIC,
                                attempt.name().span()));
            }
            all(cx, attempt.handler().statements());
        });
        cx.add(new Step.Try(body, handler, attempt.span()));
        cx.flow().merge(afterBody);
    }

    /** A function with a result must not reach its end. */
    @Override
    public void functionBody(FunctionContext cx, Stmt.Block block, String name) {
        int failures = cx.problems().failures();
        probes.atFunction(cx, block.span());
        Step.Block checked = cx.blocks().nested(() -> all(cx, block.statements()));
        Type result = Objects.requireNonNullElse(cx.result(), Primitive.VOID);
        cx.setResult(result);
        if (cx.problems().failures() == failures) {
            cx.pendingReturns().complete(result, cx.problems());
        }
        cx.add(cx.problems().failures() == failures ? cx.labels().resolve(checked) : checked);
        if (cx.flow().current().reachable()
                && cx.result() != Primitive.VOID
                && !cx.emitsWords()
                && cx.problems().failures() == failures) {
            Span whole = block.span();
            throw new CompileError(
                    new Span(whole.source(), Math.max(whole.start(), whole.end() - 1), whole.end()),
                    name + " must answer " + cx.result() + ", but can reach its end without a return");
        }
    }

    @Override
    public Site site(FunctionContext cx, Span span) {
        return sites.at(cx, span);
    }
}
