package weft.stdlib.concurrency;

import java.util.List;
import java.util.Map;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.EnumType;
import weft.jit.types.Routine;

/** Refuses an atomic load or store whose ordering has no meaning for it. Every ordering suits the other operations. */
final class OrderingCheck implements TreePass {
    private static final Map<String, List<String>> ALLOWED = Map.of(
            "load", List.of("Relaxed", "Acquire", "SeqCst"),
            "store", List.of("Relaxed", "Release", "SeqCst"));

    @Override
    public void run(Body function, Program program) {
        Walk.bodies(function, body -> Walk.terms(body.block(), OrderingCheck::check));
    }

    /**
     * {@link DeferredCall} calls this itself, since its call is not in the tree with the arguments that were written.
     */
    static void check(Term term) {
        if (term instanceof Term.Call call
                && call.routine().is(Routine.Trait.LIBRARY)
                && !call.arguments().isEmpty()) {
            check(call.routine().name(), call.arguments().getLast());
        }
    }

    private static void check(String operation, Term order) {
        List<String> allowed = ALLOWED.get(operation);
        if (allowed == null) {
            return;
        }
        if (order instanceof Term.Conditional choice) {
            check(operation, choice.then());
            check(operation, choice.otherwise());
        } else if (order instanceof Term.Constant constant
                && order.type() instanceof EnumType type
                && type.isInstanceOf(TaskRuntime.PublicType.ORDERING)) {
            String name = type.variants().get((int) constant.bits()).name();
            if (!allowed.contains(name)) {
                throw new CompileError(
                        order.span(),
                        "a " + operation + " cannot have the ordering " + name,
                        "it takes one of " + String.join(", ", allowed));
            }
        }
    }
}
