package weft.stdlib.concurrency;

import static weft.jit.abi.Intrinsic.BITS;
import static weft.stdlib.concurrency.TaskRuntime.Constant.CALL_WORDS;
import static weft.stdlib.concurrency.TaskRuntime.Constant.SAME_STRUCT;
import static weft.stdlib.concurrency.TaskRuntime.RawClass.CALL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomExpression;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * A call whose operands are evaluated now and whose callee runs later, perhaps in another task. The operands travel as
 * words in an {@code rt.Call} record, with a thunk that takes them out and makes the call.
 */
final class DeferredCall {
    /** The call, made on other operands. */
    private record Application(Term call, List<Expr> operands, Span span) implements CustomExpression {
        @Override
        public Expr expand(Site site) {
            List<Term> old = operandsOf(call);
            List<Term> terms = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
                terms.add(site.convert(operands.get(i), old.get(i).type()));
            }
            return new Typed(
                    switch (call) {
                        case Term.Call direct -> new Term.Call(direct.routine(), terms, span);
                        case Term.Dispatch method ->
                            new Term.Dispatch(method.owner(), method.slot(), method.signature(), terms, span);
                        default ->
                            new Term.CallValue(terms.getFirst(), terms.subList(1, terms.size()), call.type(), span);
                    });
        }
    }

    /** It bounds how much an intent adds to the frame of its starter. */
    private static final int MOST_WORDS_IN_FRAME = 16;

    private final Term call;

    /** The temporaries of a call whose arguments are written in another order than its parameters. */
    private final List<Step> early;

    private final String name;
    private final CallLayout.Limits limits;
    private final boolean packed;
    private final List<Type> carried;
    private final CallLayout layout;

    /** Null if the result travels in a box. */
    private final @Nullable CallLayout resultLayout;

    /** If the operands do not fit in the record, they travel in one closure that captures them all. */
    private DeferredCall(Term call, List<Step> early, String name, CallLayout.Limits limits) {
        List<Type> operands = operandsOf(call).stream().map(Term::type).toList();
        this.call = call;
        this.early = early;
        this.name = name;
        this.limits = limits;
        this.packed = CallLayout.of(operands, limits) == null;
        this.carried = packed ? List.of(new FunctionType(List.of(), call.type())) : operands;
        this.layout = Objects.requireNonNull(CallLayout.of(carried, limits));
        this.resultLayout = CallLayout.of(call.type() == Primitive.VOID ? List.of() : List.of(call.type()), limits);
    }

    /** The same call for a record in a frame, which has as many more words as {@link #extraWords} says. */
    DeferredCall inFrame() {
        return new DeferredCall(
                call,
                early,
                name,
                new CallLayout.Limits(limits.countedWords(), MOST_WORDS_IN_FRAME, limits.sameStruct()));
    }

    int extraWords() {
        int words = Math.max(layout.words(), resultLayout == null ? 1 : resultLayout.words());
        return Math.max(0, words - limits.countedWords());
    }

    /** The method of {@code rt.Intent} that answers the result. */
    String resultMethod() {
        return resultLayout == null ? "boxed_result" : "result";
    }

    static DeferredCall check(Site site, Expr written, boolean dropped) {
        Expr callee = written instanceof Expr.Call call ? call.callee() : null;
        Name name =
                switch (callee instanceof Expr.Instantiate instance ? instance.target() : callee) {
                    case Expr.Identifier identifier -> identifier.name();
                    case Expr.Member member -> member.name();
                    case null, default -> throw notNamed(written);
                };
        Term checked = dropped ? site.checkDropped(written) : site.check(written);
        Term call = checked instanceof Term.Convert widened ? widened.operand() : checked;
        List<Step> early = List.of();
        if (call instanceof Term.Sequence reordered) {
            early = reordered.steps();
            call = reordered.value();
        }
        if (!(call instanceof Term.Call || call instanceof Term.Dispatch || call instanceof Term.CallValue)) {
            throw notNamed(written);
        }
        for (Term operand : operandsOf(call)) {
            if (operand instanceof Term.Reference) {
                throw CrossingCheck.refusal(operand.span(), "a ref");
            }
        }
        OrderingCheck.check(call);
        int words = Math.toIntExact(valueOf(site, CALL_WORDS));
        return new DeferredCall(
                call, early, name.text(), new CallLayout.Limits(words, words, valueOf(site, SAME_STRUCT)));
    }

    private static long valueOf(Site site, TaskRuntime.Constant constant) {
        return ((Term.Constant) site.check(site.expression(constant.symbol(), Map.of()))).bits();
    }

    private static CompileError notNamed(Expr written) {
        return new CompileError(
                written.span(),
                "the callee of spawn/intent/await must be a named function",
                written instanceof Expr.Call ? "put a closure in a variable first" : "write a call, such as f(x)");
    }

    private static List<Term> operandsOf(Term call) {
        return switch (call) {
            case Term.Call direct -> direct.arguments();
            case Term.Dispatch method -> method.arguments();
            default -> {
                Term.CallValue value = (Term.CallValue) call;
                List<Term> operands = new ArrayList<>(value.arguments());
                operands.addFirst(new Term.NonNull(value.callee(), call.span()));
                yield operands;
            }
        };
    }

    Type result() {
        return call.type();
    }

    /**
     * A statement that evaluates the operands, runs {@code prepare}, gives them to {@code $record} and runs {@code
     * start}.
     */
    Stmt submit(Site site, Map<String, Node> given, String prepare, String start, boolean keepsResult) {
        Span span = call.span();
        Map<String, Node> holes = new HashMap<>(given);
        StringBuilder text = new StringBuilder("{");
        List<Expr> held = new ArrayList<>();
        List<Term> operands = new ArrayList<>(operandsOf(call));
        for (int i : inWrittenOrder(operands)) {
            Term operand = operands.get(i);
            Name variable = new Name("operand" + i, span, true);
            holes.put("type" + i, new Resolved(operand.type(), span));
            holes.put("value" + i, new Typed(operand));
            holes.put("operand" + i, variable);
            text.append("$type" + i + " $operand" + i + " = $value" + i + ";");
        }
        for (int i = 0; i < operands.size(); i++) {
            held.add(new Expr.Identifier((Name) Objects.requireNonNull(holes.get("operand" + i))));
        }
        if (packed) {
            holes.put("call", new Application(call, held, span));
            holes.put("packed", new Resolved(carried.getFirst(), span));
            text.append("$packed all = () => $call;");
        }
        text.append(prepare);
        for (int i = 0; i < carried.size(); i++) {
            text.append(
                    packed
                            ? "$record.call.put<$packed>(0, all);"
                            : "$record.call.put<$type" + i + ">("
                                    + layout.starts().get(i) + ", $operand" + i + ");");
        }
        holes.put("thunk", thunk(site, keepsResult && result() != Primitive.VOID));
        holes.put("counted", new Expr.Int(layout.counted(), span));
        return site.statements(text + start + "}", holes).getFirst();
    }

    /** Replaces each operand that reads a temporary by its value, and answers the order in which to evaluate them. */
    private List<Integer> inWrittenOrder(List<Term> operands) {
        Set<Integer> order = new LinkedHashSet<>();
        for (Step step : early) {
            Step.Declare temporary = (Step.Declare) step;
            Term value = Objects.requireNonNull(temporary.value());
            int index = operands.indexOf(temporary.local().read(value.span()));
            operands.set(index, value);
            order.add(index);
        }
        for (int i = 0; i < operands.size(); i++) {
            order.add(i);
        }
        return List.copyOf(order);
    }

    private Expr thunk(Site site, boolean keepsResult) {
        Span span = call.span();
        Expr record = new Expr.Identifier(new Name("record", span, true));
        String finish = resultLayout == null
                ? "record.finish_boxed<$R>($call);"
                : "record.finish<$R>($call, " + resultLayout.counted() + ");";
        return site.expression(
                BITS + "((" + CALL + " record) => { record.begin($name); " + (keepsResult ? finish : "$call;") + " })",
                Map.of(
                        "name",
                        new Expr.Text(name, span),
                        "R",
                        new Resolved(result(), span),
                        "call",
                        on(site, record, true, span)));
    }

    /** The call, made on the operands in the record. Unless the record is {@code usedAgain}, it is left as it was. */
    Expr on(Site site, Expr record, boolean usedAgain, Span span) {
        List<Expr> operands = new ArrayList<>();
        for (Type type : carried) {
            int start = layout.starts().get(operands.size());
            operands.add(site.expression(
                    usedAgain
                            ? "$record.take<$T>(" + start + ", " + CallLayout.counted(type, limits) + ")"
                            : "$record.own<$T>(" + start + ")",
                    Map.of("record", record, "T", new Resolved(type, span))));
        }
        return packed ? new Expr.Call(operands.getFirst(), List.of(), span) : new Application(call, operands, span);
    }
}
