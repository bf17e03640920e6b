package weft.jit.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Routine;

/**
 * A session's functions that cannot be used yet. Each has a fault of its own, or calls others that wait. It is checked
 * again only when something that it names changes, and no check goes into a function that waits, so entering a
 * program from the top down takes linear time.
 */
final class Waiting {
    /** @param fault null if it only waits for its callees */
    private record Waiter(
            Symbol.Function function, @Nullable Problems fault, List<String> callees) {}

    private final World world;
    private final Reliances reliances;

    /** By the function's symbol. */
    private final Map<String, Waiter> waiters = new HashMap<>();

    /** For some waiters, one with a fault that they lead to. A redefinition may cut the path, and so empties it. */
    private final Map<String, String> shortcuts = new HashMap<>();

    Waiting(World world, Reliances reliances) {
        this.world = world;
        this.reliances = reliances;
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
            world.journal.remove(waiters, function.symbol());
        }
    }

    /** Checks a function with all that it calls. Answers why it now waits, or null if it can be used. */
    @Nullable
    Problems check(Symbol.Function function) {
        Dependent retrier = reliances.dependent(new Dependent.Unfinished(function));
        List<Bodies.Use> roots = new ArrayList<>();
        Problems fault = reliances.attempt(retrier, problems -> {
            roots.addAll(Roots.of(world, function, problems));
            roots.forEach(root -> world.bodies.own(root.routine()));
        });
        if (fault.failures() == 0) {
            List<Symbol.Function> callees = waitingCallees(roots);
            List<String> symbols = callees.stream().map(Symbol.Function::symbol).toList();
            world.journal.put(waiters, function.symbol(), new Waiter(function, null, symbols));
            Problems further = faultBehind(function.symbol());
            callees.forEach(callee -> retrier.relyOn(new Fact.Untouched(new Fact.Binding(callee.qualifiedName()))));
            if (further != null) {
                return further;
            }
            fault = reliances.attempt(retrier, problems -> world.bodies.complete(roots, problems));
        }
        if (fault.failures() == 0) {
            world.journal.remove(waiters, function.symbol());
            return null;
        }
        world.journal.put(waiters, function.symbol(), new Waiter(function, fault, List.of()));
        return fault;
    }

    private List<Symbol.Function> waitingCallees(List<Bodies.Use> roots) {
        List<Symbol.Function> callees = new ArrayList<>();
        for (Bodies.Use root : roots) {
            for (Bodies.Use use : world.bodies.usesOf(root.routine())) {
                Routine routine = use.routine();
                Symbol.Function callee = world.routines.declared(routine);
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
                world.journal.put(shortcuts, start, culprit.function().symbol());
                return culprit.fault();
            }
            waiter.callees().stream().filter(seen::add).forEach(work::add);
        }
        return null;
    }
}
