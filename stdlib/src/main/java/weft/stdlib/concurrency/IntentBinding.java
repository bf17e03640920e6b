package weft.stdlib.concurrency;

import static weft.jit.abi.Intrinsic.ON_STACK;
import static weft.stdlib.concurrency.TaskRuntime.Function.AWAIT_LASTING;
import static weft.stdlib.concurrency.TaskRuntime.Function.CANCEL_LASTING;
import static weft.stdlib.concurrency.TaskRuntime.Function.NEW_LASTING_INTENT;
import static weft.stdlib.concurrency.TaskRuntime.Function.PANIC_AWAITED_TWICE;
import static weft.stdlib.concurrency.TaskRuntime.RawClass.INTENT;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.hooks.Binding;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** What an intent's name stands for: a call that was started, and the code that ends it. */
sealed interface IntentBinding extends Binding {
    Type result();

    /** Awaits it, and answers an expression for its result that must be evaluated next. */
    Expr take(Site site, Span span);

    /** Awaits it and drops its result. */
    void drop(Site site, Span span);

    void cancel(Site site);

    /** Notes that an await or a cancel is written here, and answers whether this function may consume the intent. */
    boolean noteConsumer(Site site);

    @Override
    default Expr use(Site site, Name name) {
        throw misuse(name);
    }

    @Override
    default String describe(String name) {
        return "intent " + name + (result() == Primitive.VOID ? "" : " -> " + result());
    }

    private static CompileError misuse(Name name) {
        return new CompileError(
                name.span(),
                "an intent can only be awaited: " + name.text(),
                "and only in the function that started it");
    }

    /** The intent that an await or a cancel names, which cannot be used again from here on. */
    static IntentBinding consume(Site site, Name name) {
        if (!(site.binding(name) instanceof IntentBinding intent)) {
            throw new CompileError(name.span(), "await expects an intent: " + name.text());
        }
        if (!intent.noteConsumer(site)) {
            throw misuse(name);
        }
        if (site.holds(intent)) {
            throw new CompileError(name.span(), "this intent was already awaited: " + name.text());
        }
        site.establish(intent);
        return intent;
    }

    /** An intent whose record is in its function's frame. If nobody has started it, awaiting it is a direct call. */
    final class OnStack implements IntentBinding {
        private static final String REQUIRE_OPEN = "if (!$open) " + PANIC_AWAITED_TWICE + "();";

        private final DeferredCall call;
        private final Object function;
        private final Map<String, Node> holes = new HashMap<>();
        private boolean hasConsumer;

        private OnStack(DeferredCall call, Object function) {
            this.call = call;
            this.function = function;
        }

        static OnStack start(Site site, DeferredCall written, Span span) {
            DeferredCall call = written.inFrame();
            OnStack intent = new OnStack(call, site.function());
            Map<String, Node> holes = intent.holes;
            holes.put(
                    "record",
                    site.hold(site.check(
                            site.expression(ON_STACK + "<" + INTENT + ">(" + call.extraWords() + ")", holes))));
            site.add(call.submit(site, holes, "", "$record.submit($thunk, $counted);", true));
            holes.put("open", site.hold(site.check(new Expr.Bool(true, span))));
            List<Stmt> ends = site.statements("if ($open) $record.join(); if ($open) $record.cancel(true);", holes);
            site.onLeaving(ends.get(0), ends.get(1));
            return intent;
        }

        boolean hasConsumer() {
            return hasConsumer;
        }

        @Override
        public Type result() {
            return call.result();
        }

        @Override
        public boolean noteConsumer(Site site) {
            hasConsumer = true;
            return site.function().equals(function);
        }

        @Override
        public Expr take(Site site, Span span) {
            return site.expression("$mine ? $call : $record." + call.resultMethod() + "<$R>()", await(site, span));
        }

        @Override
        public void drop(Site site, Span span) {
            site.expand("if ($mine) $call; else $record.drop_result();", await(site, span));
        }

        /** Adds the wait. In the holes that it answers, {@code $mine} says whether the call is still to be made. */
        private Map<String, Node> await(Site site, Span span) {
            site.expand(REQUIRE_OPEN, holes);
            Map<String, Node> more = new HashMap<>(holes);
            more.put("mine", site.hold(site.check(site.expression("$record.take_back()", holes))));
            site.expand("$open = false;", holes);
            more.put("call", call.on(site, site.expression("$record.call", holes), false, span));
            more.put("R", new Resolved(result(), span));
            return more;
        }

        @Override
        public void cancel(Site site) {
            site.expand(REQUIRE_OPEN + "$open = false; $record.cancel();", holes);
        }
    }

    /** An intent made at the prompt, whose record is on the heap so that a later input can await it. */
    record OnHeap(Expr handle, Type result, String resultMethod) implements IntentBinding {
        static OnHeap start(Site site, DeferredCall call, Span span) {
            Expr handle = site.newGlobal(site.check(site.expression(NEW_LASTING_INTENT + "()", Map.of()))
                    .type());
            site.add(call.submit(
                    site,
                    Map.of("record", new Name("started", span, true), "handle", handle),
                    "var $record = " + NEW_LASTING_INTENT + "();",
                    "$record.submit_lasting($thunk, $counted); $handle = $record;",
                    true));
            return new OnHeap(handle, call.result(), call.resultMethod());
        }

        @Override
        public boolean noteConsumer(Site site) {
            return site.inEntry();
        }

        @Override
        public Expr take(Site site, Span span) {
            return site.expression(
                    AWAIT_LASTING + "($handle)." + resultMethod + "<$R>()",
                    Map.of("handle", handle, "R", new Resolved(result, span)));
        }

        @Override
        public void drop(Site site, Span span) {
            site.expand(AWAIT_LASTING + "($handle).drop_result();", Map.of("handle", handle));
        }

        @Override
        public void cancel(Site site) {
            site.expand(CANCEL_LASTING + "($handle);", Map.of("handle", handle));
        }
    }
}
