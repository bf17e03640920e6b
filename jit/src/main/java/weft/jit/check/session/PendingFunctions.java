package weft.jit.check.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.body.Bodies;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Fact;
import weft.jit.check.error.Problems;
import weft.jit.check.program.CallGraph;
import weft.jit.check.program.Roots;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.types.Routine;

/**
 * A session's functions that cannot be used yet. Each has a fault of its own, or calls others that wait. It is checked
 * again only when something that it names changes, and no check goes into a function that waits, so entering a
 * program from the top down takes linear time.
 */
public final class PendingFunctions {
    /** @param fault null if it only waits for its callees */
    private record Waiter(
            Symbol.Function function, @Nullable Problems fault, List<String> callees) {}

    private final UndoLog undoLog;
    private final Routines routines;
    private final DependencyGraph graph;
    private final Bodies bodies;
    private final CallGraph callGraph;
    private final Roots roots;

    /** By the function's symbol. */
    private final Map<String, Waiter> waiters = new HashMap<>();

    /**
     * Path compression: for some waiters, one with a fault that they lead to. Any redefinition may cut a path, and so
     * clears this.
     */
    private final Map<String, String> shortcuts = new HashMap<>();

    public PendingFunctions(
            UndoLog undoLog,
            Routines routines,
            DependencyGraph graph,
            Bodies bodies,
            CallGraph callGraph,
            Roots roots) {
        this.undoLog = undoLog;
        this.routines = routines;
        this.graph = graph;
        this.bodies = bodies;
        this.callGraph = callGraph;
        this.roots = roots;
    }

    boolean holds(Symbol.Function function) {
        return waiters.containsKey(function.symbol());
    }

    /** What is wrong in a waiting function itself, if anything. */
    @Nullable
    Problems faultOf(Symbol.Function function) {
        Waiter waiter = waiters.get(function.symbol());
        return waiter == null ? null : waiter.fault();
    }

    void redefined(Symbol old) {
        shortcuts.clear();
        if (old instanceof Symbol.Function function) {
            undoLog.remove(waiters, function.symbol());
        }
    }

    /** Checks a function with all that it calls. Returns why it now waits, or null if it can be used. */
    @Nullable
    Problems check(Symbol.Function function) {
        Dependent retrier = graph.dependent(new Dependent.PendingFunction(function));
        List<Use> own = new ArrayList<>();
        Problems fault = graph.attempt(retrier, problems -> {
            own.addAll(roots.of(function, problems));
            own.forEach(root -> bodies.bodyOf(root.routine()));
        });
        if (fault.failures() == 0) {
            List<Symbol.Function> callees = waitingCallees(own);
            List<String> symbols = callees.stream().map(Symbol.Function::symbol).toList();
            undoLog.put(waiters, function.symbol(), new Waiter(function, null, symbols));
            Problems further = faultBehind(function.symbol());
            callees.forEach(callee -> retrier.relyOn(new Fact.AnyChangeTo(new Fact.Binding(callee.qualifiedName()))));
            if (further != null) {
                return further;
            }
            fault = graph.attempt(retrier, problems -> callGraph.complete(own, problems));
        }
        if (fault.failures() == 0) {
            undoLog.remove(waiters, function.symbol());
            return null;
        }
        undoLog.put(waiters, function.symbol(), new Waiter(function, fault, List.of()));
        return fault;
    }

    private List<Symbol.Function> waitingCallees(List<Use> own) {
        List<Symbol.Function> callees = new ArrayList<>();
        for (Use root : own) {
            for (Use use : bodies.usesOf(root.routine())) {
                Routine routine = use.routine();
                Symbol.Function callee = routines.declared(routine);
                if (callee != null && routine != root.routine() && holds(callee)) {
                    callees.add(callee);
                }
            }
        }
        return callees;
    }

    /** The fault of the nearest waiter that this one leads to. */
    private @Nullable Problems faultBehind(String start) {
        Set<String> seen = new HashSet<>(List.of(start));
        Deque<String> work = new ArrayDeque<>(seen);
        while (!work.isEmpty()) {
            Waiter waiter = waiters.get(work.remove());
            if (waiter == null) {
                continue;
            }
            String symbol = waiter.function().symbol();
            Waiter culprit = waiter.fault() == null ? waiters.get(shortcuts.getOrDefault(symbol, symbol)) : waiter;
            if (culprit != null && culprit.fault() != null) {
                undoLog.put(shortcuts, start, culprit.function().symbol());
                return culprit.fault();
            }
            waiter.callees().stream().filter(seen::add).forEach(work::add);
        }
        return null;
    }
}
