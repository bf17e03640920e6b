package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.call.Invocations;
import weft.jit.check.expression.Expressions;
import weft.jit.check.expression.PatternTests;
import weft.jit.check.expression.Places;
import weft.jit.check.function.ControlFlow;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Units;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The rules of every kind of loop, and of {@code break} and {@code continue}. */
public final class Loops {

    private final Methods methods;

    private final Expressions expressions;
    private final StatementChecker statements;
    private final Invocations invocations;
    private final PatternTests patternTests;
    private final Places places;
    private final Variables variables;

    public Loops(
            Methods methods,
            Expressions expressions,
            StatementChecker statements,
            Invocations invocations,
            PatternTests patternTests,
            Places places,
            Variables variables) {
        this.methods = methods;

        this.expressions = expressions;
        this.statements = statements;
        this.invocations = invocations;
        this.patternTests = patternTests;
        this.places = places;
        this.variables = variables;
    }

    void conditional(
            FunctionContext cx,
            @Nullable Expr written,
            @Nullable Stmt step,
            Stmt body,
            List<Local> perIteration,
            Span span) {
        Expr binding = written != null && PatternTests.bindsNames(written) ? written : null;
        Term condition =
                written == null || binding != null ? Constants.of(true, span) : expressions.condition(cx, written);
        boolean endless = binding == null && condition instanceof Term.Constant constant && constant.bits() != 0;
        Flow before = cx.flow().current();
        Step.Block next = cx.block(() -> statements.all(cx, step == null ? List.of() : List.of(step)));
        cx.flow().restore(before);
        ControlFlow.Loop target = new ControlFlow.Loop();
        Step.Block block = binding == null
                ? body(cx, target, endless, () -> {}, body)
                : bindingBody(cx, target, binding, body, span);
        cx.add(new Step.Loop(target.label(), condition, block, next, perIteration, span));
    }

    /** A condition that binds names is tested inside the loop, so that what it binds lasts for one pass. */
    private Step.Block bindingBody(FunctionContext cx, ControlFlow.Loop target, Expr condition, Stmt body, Span span) {
        Flow before = cx.flow().current();
        Step pass = patternTests.whenHolds(cx, condition, () -> {
            cx.add(body(cx, target, false, () -> {}, body));
            cx.add(new Step.Continue(target.label(), span));
        });
        cx.flow().restore(before);
        return new Step.Block(List.of(pass, new Step.Break(target.label(), span)));
    }

    /** Checks a loop's body after what {@code start} declares for each pass, and leaves the flow as it is after the loop. */
    private Step.Block body(FunctionContext cx, ControlFlow.Loop target, boolean endless, Runnable start, Stmt body) {
        Flow before = cx.flow().current();
        cx.flow().enterLoop(target);
        try {
            return cx.block(() -> {
                start.run();
                cx.add(statements.block(cx, body));
            });
        } finally {
            cx.flow().leaveLoop();
            cx.flow().restore(endless ? target.atBreak() : before);
        }
    }

    void stepped(FunctionContext cx, Stmt.For loop) {
        cx.add(cx.block(() -> {
            List<Local> perIteration = new ArrayList<>();
            if (loop.start() != null) {
                statements.check(cx, loop.start());
            }
            for (Name name :
                    loop.start() == null ? List.<Name>of() : loop.start().variables()) {
                if (cx.scope().find(name) instanceof Symbol.Variable variable) {
                    perIteration.add(variable.local());
                }
            }
            conditional(cx, loop.condition(), loop.step(), loop.body(), perIteration, loop.span());
        }));
    }

    void range(FunctionContext cx, Stmt.ForRange loop) {
        Term from = bound(cx, loop.from());
        Term to = bound(cx, loop.to());
        Type type = TypeRelations.arithmetic(from.type(), to.type()) == Primitive.I64 ? Primitive.I64 : Primitive.U64;
        count(
                cx,
                Coercions.change(from, type),
                Coercions.change(to, type),
                i -> variables.local(cx, loop.name(), i),
                loop.body(),
                loop.span());
    }

    private Term bound(FunctionContext cx, Expr written) {
        Term bound = expressions.value(cx, written, null);
        if (!Primitive.isInteger(bound.type())) {
            throw new CompileError(written.span(), "a range needs integers, found " + bound.type());
        }
        return bound;
    }

    private void count(FunctionContext cx, Term from, Term to, Consumer<Term> start, Stmt body, Span span) {
        Local counter = Local.temporary(from.type(), span);
        ControlFlow.Loop target = new ControlFlow.Loop();
        Step.Block block = body(cx, target, false, () -> start.accept(counter.read(span)), body);
        cx.add(new Step.CountedLoop(target.label(), counter, from, to, block, span));
    }

    void each(FunctionContext cx, Stmt.ForEach loop) {
        Span span = loop.source().span();
        cx.add(cx.block(() -> {
            Term written = cx.hold(expressions.value(cx, loop.source(), null));
            Term source =
                    has(written, "iter") ? cx.hold(invocations.method(cx, written, "iter", span, List.of())) : written;
            if (loop.names().size() > 1 && !isIndexed(source) && !(hasCursor(source) && has(source, "cursor_value"))) {
                throw new CompileError(
                        loop.names().get(1).span(),
                        "two names need a Map, or a sequence with an index, and this is " + source.type(),
                        "to take a tuple apart, write for ((a, b) in ...)");
            }
            if (source.type() instanceof ArrayType) {
                Term length = invocations.library(cx, Intrinsic.LENGTH_OF, span, new Term.NonNull(source, span));
                Consumer<Term> start = i -> declareElement(cx, loop, i, places.index(cx, source, new Typed(i), span));
                count(cx, Constants.of(0, span), length, start, loop.body(), loop.span());
            } else if (hasCursor(source)) {
                byCursor(cx, source, loop);
            } else {
                byIterator(cx, source, loop);
            }
        }));
    }

    private boolean has(Term object, String method) {
        return methods.find(object.type(), method) != null;
    }

    private boolean hasCursor(Term source) {
        Symbol.Function end = methods.find(source.type(), "cursor_end");
        return end != null && Attribute.CURSOR.isIn(end.decl().annotations());
    }

    private boolean isIndexed(Term source) {
        return source.type() instanceof ArrayType || (hasCursor(source) && !has(source, "cursor_after"));
    }

    /** Of two names, the first is the index. */
    private void declareElement(FunctionContext cx, Stmt.ForEach loop, Term index, Term element) {
        if (loop.names().size() > 1) {
            declare(cx, loop.names().getFirst(), index);
        }
        declare(cx, loop.names().getLast(), element);
    }

    private void declare(FunctionContext cx, Name name, Term value) {
        variables.local(cx, name, value.type() == Primitive.VOID ? Units.after(value) : Coercions.widen(value));
    }

    /** The library's collections are walked by index, which needs no iterator object. */
    private void byCursor(FunctionContext cx, Term source, Stmt.ForEach loop) {
        Span span = loop.source().span();
        Local index = cursorVariable(cx, span);
        ControlFlow.Loop target = new ControlFlow.Loop();
        if (has(source, "cursor_after")) {
            overTable(cx, source, index, target, loop);
        } else {
            Term following = Constants.binary(Operator.ADD, index.read(span), Constants.of(1, span), span);
            cx.add(iterations(cx, source, index, target, List.of(), following, loop));
        }
    }

    /**
     * A Map or a Set has deleted entries, and the body may renumber the others: see tables.lx. To skip a run of deleted
     * entries the loop is left and entered again, so that the optimiser sees an index that only ever goes up by one.
     */
    private void overTable(FunctionContext cx, Term table, Local index, ControlFlow.Loop target, Stmt.ForEach loop) {
        Span span = loop.source().span();
        List<Expr> at = List.of(new Typed(index.read(span)));
        Local numbering = cursorVariable(cx, span);
        Local serial = cursorVariable(cx, span);
        Local landing = cursorVariable(cx, span);
        List<Step> opening = List.of(
                assign(numbering, invocations.method(cx, table, "cursor_numbering", span, List.of())),
                assign(serial, invocations.method(cx, table, "cursor_serial", span, at)),
                unless(
                        invocations.method(cx, table, "cursor_has", span, at),
                        unless(
                                invocations.method(cx, table, "cursor_jumps", span, at),
                                new Step.Continue(target.label(), span)),
                        assign(landing, invocations.method(cx, table, "cursor_jump", span, at)),
                        new Step.Break(target.label(), span)));
        List<Expr> place = List.of(at.getFirst(), new Typed(numbering.read(span)), new Typed(serial.read(span)));
        Term following = invocations.method(cx, table, "cursor_after", span, place);
        Step.Label jumping = new Step.Label();
        Term jumps = Constants.binary(Operator.NOT_EQUAL, landing.read(span), Constants.of(0, span), span);
        Step.Block untilJump = new Step.Block(List.of(
                iterations(cx, table, index, target, opening, following, loop),
                unless(jumps, new Step.Break(jumping, span)),
                assign(index, landing.read(span)),
                assign(landing, Constants.of(0, span))));
        cx.add(new Step.Loop(
                jumping, Constants.of(true, span), untilJump, new Step.Block(List.of()), List.of(), loop.span()));
    }

    /** Each pass starts with {@code opening}, and ends by setting the index to {@code following}. */
    private Step iterations(
            FunctionContext cx,
            Term source,
            Local index,
            ControlFlow.Loop target,
            List<Step> opening,
            Term following,
            Stmt.ForEach loop) {
        Span span = loop.source().span();
        Term cursor = index.read(span);
        List<Expr> at = List.of(new Typed(cursor));
        Term more = Constants.binary(
                Operator.LESS, cursor, invocations.method(cx, source, "cursor_end", span, List.of()), span);
        Runnable start = () -> {
            opening.forEach(cx::add);
            Term current = invocations.method(cx, source, "cursor_at", span, at);
            if (isIndexed(source)) {
                declareElement(cx, loop, cursor, current);
                return;
            }
            declare(cx, loop.names().getFirst(), current);
            if (loop.names().size() > 1) {
                declare(cx, loop.names().get(1), invocations.method(cx, source, "cursor_value", span, at));
            }
        };
        Step.Block body = body(cx, target, false, start, loop.body());
        Step.Block next = new Step.Block(List.of(assign(index, following)));
        return new Step.Loop(target.label(), more, body, next, List.of(), loop.span());
    }

    private static Local cursorVariable(FunctionContext cx, Span span) {
        Local variable = Local.temporary(Primitive.I64, span);
        variable.markReassigned();
        cx.add(new Step.Declare(variable, Constants.of(0, span), span));
        return variable;
    }

    private static Step assign(Local variable, Term value) {
        return new Step.Assign(new Place.OfLocal(variable), value, variable.span());
    }

    private void byIterator(FunctionContext cx, Term iterator, Stmt.ForEach loop) {
        Span span = loop.source().span();
        Term next = has(iterator, "next") ? invocations.method(cx, iterator, "next", span, List.of()) : null;
        if (next == null || !next.type().isInstanceOf(RuntimeClass.OPTION)) {
            throw new CompileError(
                    span,
                    "cannot loop over " + iterator.type(),
                    Primitive.isInteger(iterator.type())
                            ? "to count, write 0..n"
                            : "it needs a method next(self) -> Option<T>, or iter(self)");
        }
        EnumType.Variant some = Objects.requireNonNull(((EnumType) next.type()).variant("Some"));
        ControlFlow.Loop target = new ControlFlow.Loop();
        Runnable start = () -> {
            Term item = cx.hold(next);
            cx.add(unless(new Term.IsVariant(item, some, span), new Step.Break(target.label(), span)));
            declare(cx, loop.names().getFirst(), new Term.Payload(item, some, 0, span));
        };
        Step.Block body = body(cx, target, false, start, loop.body());
        cx.add(new Step.Loop(
                target.label(), Constants.of(true, span), body, new Step.Block(List.of()), List.of(), loop.span()));
    }

    private static Step unless(Term condition, Step... steps) {
        return new Step.If(condition, new Step.Block(List.of()), new Step.Block(List.of(steps)));
    }

    static void jump(FunctionContext cx, boolean leaves, int levels, Span span) {
        String word = leaves ? "break" : "continue";
        if (levels < 1 || levels > cx.flow().loopDepth()) {
            if (cx.flow().inCleanUp()) {
                throw new CompileError(span, "a deferred statement cannot " + word + " out of itself");
            }
            throw new CompileError(
                    span,
                    cx.flow().loopDepth() == 0
                            ? word + " outside a loop"
                            : word + " " + levels + " inside "
                                    + Plural.of(cx.flow().loopDepth(), "loop"));
        }
        Step.Label label = cx.flow().jump(levels, leaves);
        cx.add(leaves ? new Step.Break(label, span) : new Step.Continue(label, span));
    }
}
