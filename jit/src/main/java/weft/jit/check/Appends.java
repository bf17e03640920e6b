package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.syntax.Expr;
import weft.jit.syntax.Name;
import weft.jit.syntax.Operator;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/**
 * Recognises an assignment that may add to the string that its target holds, such as {@code x[i] = x[i] + piece}. Its
 * shape is only a hint: {@code rt.append_to} finds out whether the string is the target's, and has no other holder.
 */
final class Appends {
    /** The value to store is {@code head + tail}. The head has a count of its own. */
    record Parts(Term head, Term tail) {}

    private Appends() {}

    /** Adds the steps that evaluate the value in two parts, or answers null if the assignment has another shape. */
    static @Nullable Parts split(Context cx, Expr target, Expr value, List<Step> steps) {
        List<Expr.Binary> links = new ArrayList<>();
        Expr first = value;
        while (first instanceof Expr.Binary link && link.operator() == Operator.ADD) {
            links.add(link);
            first = link.left();
        }
        boolean reads = target instanceof Expr.Index index ? startsWith(first, index.target()) : isAlike(first, target);
        Term head = reads && !links.isEmpty() ? Expressions.value(cx, first, null) : null;
        if (head == null || head.type() != Primitive.STR) {
            return null;
        }
        Term tail = null;
        for (Expr.Binary link : links.reversed()) {
            Term piece = Expressions.value(cx, link.right(), null);
            tail = tail == null && piece.type() == Primitive.STR
                    ? piece
                    : Operators.apply(
                            cx, Operator.ADD, tail == null ? new Term.Text("", link.span()) : tail, piece, link.span());
        }
        return tail == null ? null : new Parts(holdHead(cx, head, steps), Local.hold(tail, steps));
    }

    /** Whether the expression is reached from {@code root} by members, indexes and calls. */
    private static boolean startsWith(Expr expression, Expr root) {
        Expr inner = inner(expression);
        return inner != null && (isAlike(inner, root) || startsWith(inner, root));
    }

    /** Whether they are the same but for their indexes and arguments. */
    private static boolean isAlike(Expr a, Expr b) {
        if (a instanceof Expr.Identifier(Name one) && b instanceof Expr.Identifier(Name other)) {
            return one.text().equals(other.text()) && one.library() == other.library();
        }
        if (a instanceof Expr.Member one
                && b instanceof Expr.Member other
                && !one.name().text().equals(other.name().text())) {
            return false;
        }
        Expr inner = inner(a);
        Expr otherInner = inner(b);
        return a.getClass() == b.getClass() && inner != null && otherInner != null && isAlike(inner, otherInner);
    }

    private static @Nullable Expr inner(Expr expression) {
        return switch (expression) {
            case Expr.Member member -> member.target();
            case Expr.Index index -> index.target();
            case Expr.Call call -> call.callee();
            default -> null;
        };
    }

    /** In {@code map.get(key).or("")} the Option would be one more holder, so it is dropped once it has been opened. */
    private static Term holdHead(Context cx, Term head, List<Step> steps) {
        if (!(head instanceof Term.Call(Routine routine, List<Term> arguments, Span span))
                || !routine.is(Routine.Trait.LIBRARY)
                || arguments.isEmpty()
                || !cx.world.isInstanceOf(arguments.getFirst().type(), "Option")) {
            return Local.hold(withOwnCount(cx, head), steps);
        }
        Local option = Local.temporary(arguments.getFirst().type(), span);
        option.markReassigned();
        steps.add(new Step.Declare(option, arguments.getFirst(), span));
        List<Term> given = new ArrayList<>(arguments);
        given.set(0, option.read(span));
        Term held = Local.hold(withOwnCount(cx, new Term.Call(routine, given, span)), steps);
        Step drop = new Step.Assign(new Place.OfLocal(option), new Term.Constant(0, option.type(), span), span);
        steps.add(new Step.Block(List.of(drop)));
        return held;
    }

    /** The optimiser never cancels a count that has been given and adopted. */
    private static Term withOwnCount(Context cx, Term text) {
        Term word = Calls.library(cx, "rt.give", text.span(), text);
        Symbol.Function adopt = cx.world.known("rt.adopt", Symbol.Function.class);
        return new Term.Call(Calls.routine(cx, adopt, List.of(Primitive.STR), text.span()), List.of(word), text.span());
    }
}
