package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.Annotation;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;

/** Pairs the calls in one function that start a loan, as {@code lock_raw} does, with those that end it. */
final class Loans {
    /** On a method whose result stays lent until the named method is called. */
    static final String LENDS_UNTIL = "lends_until";

    private final Body body;
    private final Program program;
    private final List<Term.Call> calls = new ArrayList<>();

    Loans(Body body, Program program) {
        this.body = body;
        this.program = program;
        Walk.terms(body.block(), term -> {
            if (term instanceof Term.Call call) {
                calls.add(call);
            }
        });
    }

    /** Whether the second call ends what the first lends. */
    private static boolean closes(Term.Call opening, Term.Call closing) {
        return Marks.names(
                        opening.routine().annotation(LENDS_UNTIL),
                        closing.routine().name())
                && selfOf(opening.routine()) == selfOf(closing.routine());
    }

    static @Nullable ClassType selfOf(Routine method) {
        List<FunctionType.Parameter> parameters = method.type().parameters();
        return !parameters.isEmpty() && parameters.getFirst().type() instanceof ClassType self ? self : null;
    }

    private boolean isClosing(Routine method) {
        ClassType self = selfOf(method);
        return self != null
                && program.declaration(self).methods().stream()
                        .anyMatch(each -> Marks.names(Annotation.find(each.annotations(), LENDS_UNTIL), method.name()));
    }

    /** A caller that holds what was lent would not know that the loan had ended. */
    void requireOpenedHere(LocalClasses locals) {
        calls.forEach(call -> requireOpenedHere(call, locals));
    }

    private void requireOpenedHere(Term.Call call, LocalClasses locals) {
        ClassType self = selfOf(call.routine());
        if (self != null
                && locals.hasGuardedField(self)
                && isClosing(call.routine())
                && !isClosing(body.routine())
                && calls.stream().noneMatch(opening -> closes(opening, call))) {
            throw Crossing.refusal(
                    call.span(),
                    self + " guards a local class, so only the function that locked it can call "
                            + call.routine().name());
        }
    }

    /** The calls that may end a loan: not those whose variable had a loan of its own made. */
    List<Term> closingsOf(Term.Call opening) {
        Local guard = fixedReceiver(opening);
        List<Term> closings = new ArrayList<>();
        for (Term.Call call : calls) {
            if (closes(opening, call)) {
                Local other = fixedReceiver(call);
                if (other == null
                        || other == guard
                        || calls.stream().noneMatch(each -> closes(each, call) && fixedReceiver(each) == other)) {
                    closings.add(call);
                }
            }
        }
        return closings;
    }

    private static @Nullable Local fixedReceiver(Term.Call call) {
        Local variable = Walk.variableOf(call.arguments().getFirst());
        return variable == null || variable.reassigned() ? null : variable;
    }
}
