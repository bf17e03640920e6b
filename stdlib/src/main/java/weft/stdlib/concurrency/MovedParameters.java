package weft.stdlib.concurrency;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.escape.PointsTo;
import weft.jit.escape.Precision;
import weft.jit.escape.Referent;
import weft.jit.escape.Use;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.Routine;

/**
 * Finds the parameters that a function moves into a guard, whole or in part. It may first have stored new objects in
 * them, and its callers must treat those as moved too. What it stores in any other parameter is checked in the function
 * itself.
 */
final class MovedParameters {
    private final Program program;
    private final LocalClasses locals;
    private final Map<Local, Boolean> known = new HashMap<>();

    MovedParameters(Program program, LocalClasses locals) {
        this.program = program;
        this.locals = locals;
    }

    /** Those of the objects that a callee made which it may have left in an argument that it moves. */
    Set<Referent> leftInArguments(Use call, Set<Referent> made) {
        Set<Referent> left = new HashSet<>();
        if (!made.isEmpty() && call.term() instanceof Term.Call(Routine callee, List<Term> arguments, Span _)) {
            for (int i = 0; i < arguments.size(); i++) {
                Set<Referent> reached = Referent.reachedFrom(call.valueOf(arguments.get(i)));
                reached.retainAll(made);
                if (!reached.isEmpty() && isMoved(program.body(callee), i)) {
                    left.addAll(reached);
                }
            }
        }
        return left;
    }

    private boolean isMoved(Body callee, int index) {
        return known.computeIfAbsent(
                callee.parameters().get(index),
                parameter -> Precision.COARSE.findFault(
                                precision -> isGuarded(callee, parameter, precision) ? parameter : null)
                        != null);
    }

    private boolean isGuarded(Body callee, Local parameter, Precision precision) {
        PointsTo graph = new PointsTo(program, locals, precision, callee, List.of());
        List<Referent> guarded = Referent.reachedFrom(graph.guarded()).stream()
                .filter(each -> each.kind() == Referent.Kind.PARAMETER)
                .toList();
        return Referent.reaching(guarded).contains(graph.variables().get(parameter));
    }
}
