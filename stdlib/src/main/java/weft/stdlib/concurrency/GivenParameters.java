package weft.stdlib.concurrency;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.PointsTo;
import weft.jit.tree.Precision;
import weft.jit.tree.Program;
import weft.jit.tree.Referent;
import weft.jit.tree.Term;
import weft.jit.tree.Use;
import weft.jit.types.Routine;

/**
 * Knows which parameters a function puts in a guard, whole or in part. It may have stored new objects in those, and
 * leaves it to its callers to give them up. For any other parameter, it has itself been held to the rule.
 */
final class GivenParameters {
    private final Program program;
    private final LocalClasses locals;
    private final Map<Local, Boolean> known = new HashMap<>();

    GivenParameters(Program program, LocalClasses locals) {
        this.program = program;
        this.locals = locals;
    }

    /** Those of the objects that a callee made which it may have left in an argument that it gives up. */
    Set<Referent> leftInArguments(Use call, Set<Referent> made) {
        Set<Referent> left = new HashSet<>();
        if (!made.isEmpty() && call.term() instanceof Term.Call(Routine callee, List<Term> arguments, Span _)) {
            for (int i = 0; i < arguments.size(); i++) {
                Set<Referent> reached = Referent.reachedFrom(call.valueOf(arguments.get(i)));
                reached.retainAll(made);
                if (!reached.isEmpty() && givesUp(program.body(callee), i)) {
                    left.addAll(reached);
                }
            }
        }
        return left;
    }

    private boolean givesUp(Body callee, int index) {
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
