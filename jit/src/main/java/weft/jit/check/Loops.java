package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.Expr;
import weft.jit.syntax.Name;
import weft.jit.syntax.Operator;
import weft.jit.syntax.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The rules of every kind of loop, and of {@code break} and {@code continue}. */
final class Loops {
    private Loops() {}

    static void conditional(
            Context cx, @Nullable Expr written, @Nullable Stmt step, Stmt body, List<Local> perPass, Span span) {
        Term condition = written == null ? Constants.of(true, span) : Statements.condition(cx, written);
        boolean endless = condition instanceof Term.Constant constant && constant.bits() != 0;
        Flow before = cx.flow;
        Step.Block next = cx.block(() -> Statements.all(cx, step == null ? List.of() : List.of(step)));
        cx.flow = before;
        Context.Target target = new Context.Target();
        Step.Block block = body(cx, target, endless, () -> {}, body);
        cx.add(new Step.Loop(target.label, condition, block, next, perPass, span));
    }

    /** Checks a loop's body after what {@code start} declares for each pass, and leaves the flow as it is after the loop. */
    private static Step.Block body(Context cx, Context.Target target, boolean endless, Runnable start, Stmt body) {
        Flow before = cx.flow;
        cx.loops.add(target);
        try {
            return cx.block(() -> {
                start.run();
                cx.add(Statements.block(cx, body));
            });
        } finally {
            cx.loops.removeLast();
            cx.flow = endless ? target.atBreak : before;
        }
    }

    static void stepped(Context cx, Stmt.For loop) {
        cx.add(cx.block(() -> {
            List<Local> perPass = new ArrayList<>();
            if (loop.start() != null) {
                Statements.check(cx, loop.start());
            }
            if (loop.start() instanceof Stmt.Variable declared
                    && cx.scope.find(declared.name()) instanceof Symbol.Variable variable) {
                perPass.add(variable.local());
            }
            conditional(cx, loop.condition(), loop.step(), loop.body(), perPass, loop.span());
        }));
    }

    static void range(Context cx, Stmt.ForRange loop) {
        Term from = bound(cx, loop.from());
        Term to = bound(cx, loop.to());
        Type type = Conversions.arithmetic(from.type(), to.type()) == Primitive.I64 ? Primitive.I64 : Primitive.U64;
        count(
                cx,
                Conversions.change(from, type),
                Conversions.change(to, type),
                i -> cx.declare(loop.name(), i),
                loop.body(),
                loop.span());
    }

    private static Term bound(Context cx, Expr written) {
        Term bound = Expressions.value(cx, written, null);
        if (!Primitive.isInteger(bound.type())) {
            throw new CompileError(written.span(), "a range needs integers, found " + bound.type());
        }
        return bound;
    }

    private static void count(Context cx, Term from, Term to, Consumer<Term> start, Stmt body, Span span) {
        Local counter = Local.temporary(from.type(), span);
        Context.Target target = new Context.Target();
        Step.Block block = body(cx, target, false, () -> start.accept(counter.read(span)), body);
        cx.add(new Step.Count(target.label, counter, from, to, block, span));
    }

    static void each(Context cx, Stmt.ForEach loop) {
        Span span = loop.source().span();
        cx.add(cx.block(() -> {
            Term written = cx.hold(Expressions.value(cx, loop.source(), null));
            Term source =
                    has(cx, written, "iter") ? cx.hold(Calls.method(cx, written, "iter", span, List.of())) : written;
            if (loop.names().size() > 1 && !has(cx, source, "cursor_value")) {
                throw new CompileError(
                        loop.names().get(1).span(), "only a Map gives two values a pass, and this is " + source.type());
            }
            if (source.type() instanceof ArrayType) {
                Term length = Calls.library(cx, "rt.length_of", span, new Term.NonNull(source, span));
                Consumer<Term> start =
                        i -> declare(cx, loop.names().getFirst(), Places.index(cx, source, new Typed(i), span));
                count(cx, Constants.of(0, span), length, start, loop.body(), loop.span());
            } else if (has(cx, source, "cursor_end")) {
                byCursor(cx, source, loop);
            } else {
                byIterator(cx, source, loop);
            }
        }));
    }

    private static boolean has(Context cx, Term object, String method) {
        return cx.world.methods.find(object.type(), method) != null;
    }

    private static void declare(Context cx, Name name, Term value) {
        cx.declare(name, Conversions.widen(value));
    }

    /** The library's collections are walked by index, which needs no iterator object. */
    private static void byCursor(Context cx, Term source, Stmt.ForEach loop) {
        Span span = loop.source().span();
        Local index = Local.temporary(Primitive.I64, span);
        index.markReassigned();
        cx.add(new Step.Declare(index, Constants.of(0, span), span));
        Term cursor = index.read(span);
        List<Expr> at = List.of(new Typed(cursor));
        Term more =
                Constants.binary(Operator.LESS, cursor, Calls.method(cx, source, "cursor_end", span, List.of()), span);
        Context.Target target = new Context.Target();
        Runnable start = () -> {
            if (has(cx, source, "cursor_has")) {
                cx.add(unless(Calls.method(cx, source, "cursor_has", span, at), new Step.Continue(target.label, span)));
            }
            declare(cx, loop.names().getFirst(), Calls.method(cx, source, "cursor_at", span, at));
            if (loop.names().size() > 1) {
                declare(cx, loop.names().get(1), Calls.method(cx, source, "cursor_value", span, at));
            }
        };
        Step.Block body = body(cx, target, false, start, loop.body());
        Step next = new Step.Assign(
                new Place.OfLocal(index), Constants.binary(Operator.ADD, cursor, Constants.of(1, span), span), span);
        cx.add(new Step.Loop(target.label, more, body, new Step.Block(List.of(next)), List.of(), loop.span()));
    }

    private static void byIterator(Context cx, Term iterator, Stmt.ForEach loop) {
        Span span = loop.source().span();
        Term next = has(cx, iterator, "next") ? Calls.method(cx, iterator, "next", span, List.of()) : null;
        if (next == null || !cx.world.isInstanceOf(next.type(), "Option")) {
            throw new CompileError(
                    span,
                    "cannot loop over " + iterator.type(),
                    Primitive.isInteger(iterator.type())
                            ? "to count, write 0..n"
                            : "it needs a method next(self) -> Option<T>, or iter(self)");
        }
        EnumType.Variant some = Objects.requireNonNull(((EnumType) next.type()).variant("Some"));
        Context.Target target = new Context.Target();
        Runnable start = () -> {
            Term item = cx.hold(next);
            cx.add(unless(new Term.IsVariant(item, some, span), new Step.Break(target.label, span)));
            declare(cx, loop.names().getFirst(), new Term.Payload(item, some, 0, span));
        };
        Step.Block body = body(cx, target, false, start, loop.body());
        cx.add(new Step.Loop(
                target.label, Constants.of(true, span), body, new Step.Block(List.of()), List.of(), loop.span()));
    }

    private static Step unless(Term condition, Step jump) {
        return new Step.If(condition, new Step.Block(List.of()), new Step.Block(List.of(jump)));
    }

    static void jump(Context cx, boolean leaves, int levels, Span span) {
        String word = leaves ? "break" : "continue";
        if (levels < 1 || levels > cx.loops.size()) {
            if (cx.inCleanUp) {
                throw new CompileError(span, "a deferred statement cannot " + word + " out of itself");
            }
            throw new CompileError(
                    span,
                    cx.loops.isEmpty()
                            ? word + " outside a loop"
                            : word + " " + levels + " inside " + Plural.of(cx.loops.size(), "loop"));
        }
        Context.Target target = cx.loops.get(cx.loops.size() - levels);
        if (leaves) {
            target.atBreak = target.atBreak.join(cx.flow);
        }
        cx.add(leaves ? new Step.Break(target.label, span) : new Step.Continue(target.label, span));
        cx.flow = Flow.DEAD;
    }
}
