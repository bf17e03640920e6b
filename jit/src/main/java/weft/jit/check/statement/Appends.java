package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.call.CallTargets;
import weft.jit.check.call.Invocations;
import weft.jit.check.expression.Operators;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/**
 * Recognises an assignment that may append to the string in its target, such as {@code x[i] = x[i] + piece}. The syntax
 * is only a hint: at run time {@code rt.append_to} checks that the string is the target's and has no other reference.
 */
public final class Appends {
    /** The value to store is {@code head + tail}. The head has a count of its own. */
    record Parts(Term head, Term tail) {}

    private final Namespaces namespaces;

    private final ExpressionChecker expressions;
    private final CallTargets callTargets;
    private final Invocations invocations;
    private final Operators operators;

    public Appends(
            Namespaces namespaces,
            ExpressionChecker expressions,
            CallTargets callTargets,
            Invocations invocations,
            Operators operators) {
        this.namespaces = namespaces;

        this.expressions = expressions;
        this.callTargets = callTargets;
        this.invocations = invocations;
        this.operators = operators;
    }

    /** The parts of {@code target += piece}, where {@code old} reads the target and so has a count. */
    Parts of(Term old, Term piece) {
        return new Parts(old, withoutExtraReferences(piece));
    }

    /** Adds the steps that evaluate the value in two parts, or returns null if the assignment has another shape. */
    @Nullable
    Parts split(FunctionContext cx, Expr target, Expr value, List<Step> steps) {
        List<Expr.Binary> links = new ArrayList<>();
        Expr first = value;
        while (first instanceof Expr.Binary link && link.operator() == Operator.ADD) {
            links.add(link);
            first = link.left();
        }
        boolean reads = target instanceof Expr.Index index ? startsWith(first, index.target()) : isAlike(first, target);
        Term head = reads && !links.isEmpty() ? expressions.value(cx, first, null) : null;
        if (head == null || head.type() != Primitive.STR) {
            return null;
        }
        Term tail = null;
        for (Expr.Binary link : links.reversed()) {
            Term piece = expressions.value(cx, link.right(), null);
            tail = tail == null && piece.type() == Primitive.STR
                    ? piece
                    : operators.apply(
                            cx, Operator.ADD, tail == null ? new Term.Text("", link.span()) : tail, piece, link.span());
        }
        if (tail == null) {
            return null;
        }
        Term held = Local.hold(withOwnCount(cx, withoutExtraReferences(head)), steps);
        return new Parts(held, Local.hold(withoutExtraReferences(tail), steps));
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

    /**
     * Releases early the temporaries that would stop an append in place. A temporary lasts until its statement ends, so
     * the string that {@code x[i].len()} reads, or the Option of {@code map.get(key).or("")}, would be one more
     * reference. No program can observe when a string is freed, so they are released right after their call.
     */
    private Term withoutExtraReferences(Term value) {
        return new Rewrite() {
            @Override
            protected Term term(Term term) {
                Term rewritten = super.term(term);
                return rewritten instanceof Term.Call call && mayHoldTheTarget(call)
                        ? droppingFirstArgument(call)
                        : rewritten;
            }
        }.term(value);
    }

    private boolean mayHoldTheTarget(Term.Call call) {
        if (call.arguments().isEmpty()
                || call.routine().is(Routine.Trait.INTRINSIC)
                || call.type() == Primitive.VOID
                || call.type() == Primitive.UPTR) {
            return false;
        }
        Term first = call.arguments().getFirst();
        if (first.type().isInstanceOf(RuntimeClass.OPTION)) {
            return first instanceof Term.Call && call.routine().is(Routine.Trait.LIBRARY) && unwrapsText(call);
        }
        return first.type() == Primitive.STR
                && (first instanceof Term.Read
                        || (first instanceof Term.Call source
                                && source.routine().name().equals("at")));
    }

    private static boolean unwrapsText(Term.Call call) {
        return call.type() == Primitive.STR
                && Set.of("or", "unwrap").contains(call.routine().name());
    }

    private static Term droppingFirstArgument(Term.Call call) {
        Span span = call.span();
        List<Term> arguments = new ArrayList<>(call.arguments());
        Local holder = Local.temporary(arguments.getFirst().type(), span);
        holder.markReassigned();
        List<Step> steps = new ArrayList<>(List.of(new Step.Declare(holder, arguments.getFirst(), span)));
        arguments.set(0, holder.read(span));
        Term result = Local.hold(new Term.Call(call.routine(), arguments, span), steps);
        Step drop = new Step.Assign(new Place.OfLocal(holder), new Term.Constant(0, holder.type(), span), span);
        // As a statement of its own, it releases at once what it replaces.
        steps.add(new Step.Block(List.of(drop)));
        return new Term.Sequence(steps, result, span);
    }

    /** Makes sure that the string is retained: the optimiser never removes a count that has been given and adopted. */
    private Term withOwnCount(FunctionContext cx, Term text) {
        Term word = invocations.library(cx, Intrinsic.GIVE, text.span(), text);
        Symbol.Function adopt = namespaces.function(Intrinsic.ADOPT);
        return new Term.Call(
                callTargets.routine(cx, adopt, List.of(Primitive.STR), text.span()), List.of(word), text.span());
    }
}
