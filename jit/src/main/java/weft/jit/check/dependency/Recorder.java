package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Scope;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Term;
import weft.jit.types.Routine;

/** Records, while a session's code is checked, what each body, closure and declaration depends on. In a script it does nothing. */
public final class Recorder {

    private final Mode mode;
    private final DependencyGraph graph;
    private final LiveClosures liveClosures;

    private final Map<Routine, Dependent> checked = new HashMap<>();
    private final List<Dependent> closuresOfStatement = new ArrayList<>();

    public Recorder(Mode mode, DependencyGraph graph, LiveClosures liveClosures) {
        this.mode = mode;
        this.graph = graph;
        this.liveClosures = liveClosures;
    }

    public void beginInput() {
        checked.clear();
        closuresOfStatement.clear();
    }

    public void beginStatement() {
        closuresOfStatement.clear();
    }

    /** A scope in which what is looked up is relied on by {@code subject}, if a later input could change it. */
    public Scope recording(Scope scope, Dependent.@Nullable Subject subject) {
        return mode.isSession() && !scope.namespace.library
                ? scope.reportingTo(graph.dependent(subject))
                : scope.child();
    }

    /** The scope for a closure's parameters, inside the scope where it stands. */
    public Scope recordingInClosure(Scope scope) {
        return mode.isSession() && !scope.namespace.library
                ? scope.memoising().reportingTo(new Dependent(graph, Dependent.of(scope), null))
                : scope.child();
    }

    /**
     * Notes that a routine's body has been checked. One that uses nothing redefinable is not made patchable, and so can
     * be inlined.
     */
    public void checked(Routine routine, Dependent dependent) {
        if (dependent.usesRedefinable && !routine.is(Routine.Trait.NAKED)) {
            routine.markPatchable();
        }
        if (routine.is(Routine.Trait.CLOSURE)) {
            liveClosures.checked(routine, dependent);
        }
        checked.put(routine, dependent);
    }

    /** @param lambda null for a block that a statement runs once, which no later call can start */
    public void checkedClosure(Routine routine, Scope scope, @Nullable ClosureText lambda) {
        Dependent dependent = Dependent.of(scope);
        if (dependent != null && !routine.is(Routine.Trait.LIBRARY)) {
            dependent.subject = new Dependent.Code(routine, lambda);
            if (lambda != null) {
                checked(routine, dependent);
            } else {
                liveClosures.checked(routine, dependent);
            }
            closuresOfStatement.add(dependent);
            graph.own(routine, dependent);
        }
    }

    /** Notes where the closures among a call's arguments go. The receiver of a method is not in the list. */
    public void passed(Routine callee, List<Term> arguments) {
        if (!callee.is(Routine.Trait.LIBRARY)
                || callee.is(Routine.Trait.INTRINSIC)
                || callee.is(Routine.Trait.EXTERN)) {
            return;
        }
        int first = callee.type().parameters().size() - arguments.size();
        for (int i = 0; i < arguments.size(); i++) {
            Dependent closure =
                    arguments.get(i) instanceof Term.Closure(Body body, Span _) ? checked.get(body.routine()) : null;
            if (closure != null && closure.subject instanceof Dependent.Code code && code.lambda() != null) {
                closure.passedAs = new Dependent.Argument(callee, first + i);
            }
        }
    }

    /** The dependent of a routine that this input has checked. */
    public @Nullable Dependent dependentOf(Routine routine) {
        return checked.get(routine);
    }

    /** Cuts the closures of the present statement loose from a fact, and returns whether any relied on it. */
    boolean detachClosuresOfStatement(Fact fact) {
        boolean any = false;
        for (Dependent closure : closuresOfStatement) {
            any |= graph.remove(closure, fact);
        }
        return any;
    }
}
