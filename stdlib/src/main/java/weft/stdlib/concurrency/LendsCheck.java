package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Escapes;
import weft.jit.escape.PointsTo;
import weft.jit.escape.Precision;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Confinement;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Checks that a closure which is passed to a {@code @lends} parameter lets none of its own parameters escape. */
final class LendsCheck implements TreePass {
    static final String LENDS = "lends";

    /** What the closures that were accepted rely on. A class that is declared later is checked against it. */
    private final List<PointsTo.Assumption> assumptions = new ArrayList<>();

    @Override
    public void run(Body outermost, Program program) {
        Annotations.requireParameters(outermost, LENDS);
        Walk.bodies(
                outermost,
                body -> Walk.terms(body.block(), term -> {
                    if (term instanceof Term.New creation) {
                        requireAssumptions(creation, program);
                    }
                    for (Term argument : Annotations.arguments(term, LENDS, program)) {
                        Body borrower = closureOf(argument, outermost);
                        if (borrower != null) {
                            boolean holdsLock = term instanceof Term.Call call
                                    && call.routine().is(Routine.Trait.LIBRARY);
                            inspect(borrower, holdsLock, program);
                        } else if (!passesOn(argument, outermost, program) && isLentSomethingMutable(argument)) {
                            throw new CompileError(
                                    argument.span(),
                                    "cannot tell whether this closure lets a lent value escape",
                                    "write the closure here, or name a function");
                        }
                    }
                }));
    }

    private void requireAssumptions(Term.New creation, Program program) {
        for (PointsTo.Assumption assumption : assumptions) {
            Routine method = assumption.unseenMethod(creation.type(), program);
            if (method != null && Escapes.keeps(program, method, 0)) {
                throw new CompileError(
                        method.span(),
                        "a lent value cannot escape: " + method + " lets self go, and is called on a lent "
                                + assumption.lent());
            }
        }
    }

    /** The closure that an argument is, directly or through a variable that never changes. */
    private static @Nullable Body closureOf(Term argument, Body outermost) {
        List<Body> found = new ArrayList<>();
        if (argument instanceof Term.Closure closure) {
            found.add(closure.body());
        } else if (argument instanceof Term.Read(Place.OfLocal(Local variable), Span _) && !variable.reassigned()) {
            Consumer<Step> look = step -> {
                if (step instanceof Step.Declare(Local local, Term.Closure closure, Span _) && local == variable) {
                    found.add(closure.body());
                }
            };
            Walk.bodies(outermost, body -> new Walk(look, _ -> {}).step(body.block()));
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    /** Whether the argument is the caller's own {@code @lends} parameter, and so was checked where it was made. */
    private static boolean passesOn(Term argument, Body caller, Program program) {
        return argument instanceof Term.Read(Place.OfLocal(Local variable), Span _)
                && caller.parameters().contains(variable)
                && !variable.reassigned()
                && Annotations.marks(caller.routine(), LENDS, variable.name(), program);
    }

    private static boolean isLentSomethingMutable(Term closure) {
        return closure.type() instanceof FunctionType type
                && type.parameters().stream().anyMatch(parameter -> mustStay(parameter.type()));
    }

    /** The parts of a lent value may leave, and a struct is nothing but its parts. */
    private static boolean mustStay(Type lent) {
        return Escapes.canEscape(lent) && !(lent instanceof StructType);
    }

    private void inspect(Body borrower, boolean holdsLock, Program program) {
        Set<Span> crossings = new HashSet<>();
        Walk.terms(borrower.block(), term -> {
            Annotations.arguments(term, CrossingCheck.CROSSING, program)
                    .forEach(argument -> crossings.add(argument.span()));
            if (holdsLock && term instanceof Term.Call call && Await.isWait(call)) {
                throw Await.underLock(call.span());
            }
        });
        if (borrower.parameters().stream().noneMatch(lent -> lent.captured() || mustStay(lent.type()))) {
            return;
        }
        Confinement crossingShares = new Confinement() {
            @Override
            public boolean confines(Type type) {
                return false;
            }

            @Override
            public List<Term> shared(Term.Call call) {
                return Annotations.arguments(call, CrossingCheck.CROSSING, program);
            }
        };
        List<Local> staying = borrower.parameters().stream()
                .filter(lent -> mustStay(lent.type()))
                .toList();
        CompileError error = Precision.SHALLOW.findFault(precision ->
                escape(borrower, new PointsTo(program, crossingShares, precision, borrower, staying), crossings));
        if (error != null) {
            throw error;
        }
    }

    private @Nullable CompileError escape(Body borrower, PointsTo graph, Set<Span> crossings) {
        for (Local lent : borrower.parameters()) {
            Span escape = graph.escapeOf(lent);
            if (escape == null && lent.ref()) {
                escape = graph.escapeOfCapture(lent);
            }
            if (escape != null) {
                String message = "a lent value cannot escape: " + lent.name();
                return crossings.contains(escape)
                        ? CrossingCheck.refusal(escape, message)
                        : new CompileError(escape, message);
            }
        }
        assumptions.addAll(graph.assumptions());
        return null;
    }
}
