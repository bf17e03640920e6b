package weft.jit.check.initialisation;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.PrintingMethods;
import weft.jit.check.scope.Mode;
import weft.jit.check.typing.Constants;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/**
 * Keeps functions from reading a global that its declaration has not yet given a value. Where that could happen, a
 * constant goes into the global's cell from the start, and any other value gets a flag that those functions test.
 *
 * <p>In a script, those are the functions that the statements up to the declaration can reach. An input of a session may
 * fail before the declaration, so there it is any other code, until the input is known to have finished.
 */
public final class Initialisation {
    /** @param fresh false if the global is an earlier one, which a session declares again */
    private record Declaration(Global global, Term value, Span span, boolean fresh) {}

    private final Mode mode;
    private final BodyCache bodyCache;
    private final ClassTables classTables;
    private final PrintingMethods printingMethods;

    private final IdentityHashMap<Step, Declaration> declarations = new IdentityHashMap<>();

    /** The globals that the last input is sure to have initialised if it finishes, and the symbol of its entry. */
    private List<Global> initialisedByLastInput = List.of();

    private String lastEntry = "";

    public Initialisation(Mode mode, BodyCache bodyCache, ClassTables classTables, PrintingMethods printingMethods) {
        this.mode = mode;
        this.bodyCache = bodyCache;
        this.classTables = classTables;
        this.printingMethods = printingMethods;
    }

    public void beginInput() {
        declarations.clear();
    }

    /** The step that gives a global its first value. */
    public Step declare(Global global, Term value, boolean fresh, Span span) {
        Step step = new Step.Assign(new Place.OfGlobal(global), value, span);
        declarations.put(step, new Declaration(global, value, span, fresh));
        return step;
    }

    /** The entry as it is to run, once all that it can reach has been checked. */
    public Body withGuards(Body entry) {
        Pass pass = new Pass(entry.routine());
        Step.Block block = pass.block(entry.block());
        initialisedByLastInput = pass.certain;
        lastEntry = entry.routine().symbol();
        return new Body(entry.routine(), entry.parameters(), entry.captures(), block);
    }

    public void finished(String entry) {
        if (entry.equals(lastEntry)) {
            initialisedByLastInput.forEach(Global::markInitialised);
        }
    }

    /** Goes through an entry's statements in the order in which they run. */
    private final class Pass {
        final List<Global> certain = new ArrayList<>();
        private final Routine entry;
        private final Reachability reachability = new Reachability(bodyCache, classTables, printingMethods);
        private final List<Step> unvisited = new ArrayList<>();
        private boolean mayHaveReturned;

        Pass(Routine entry) {
            this.entry = entry;
        }

        Step.Block block(Step.Block block) {
            List<Step> steps = new ArrayList<>();
            for (Step step : block.steps()) {
                steps.add(step instanceof Step.Block inner ? block(inner) : statement(step));
            }
            return new Step.Block(steps);
        }

        private Step statement(Step step) {
            unvisited.add(step);
            Declaration declaration = declarations.get(step);
            if (declaration == null || !declaration.global().needsCell()) {
                return step;
            }
            Predicate<Routine> early = mode.isSession() ? earlyInSession(declaration) : earlyInScript(declaration);
            unvisited.clear();
            return early == null ? step : guarded(step, declaration, early);
        }

        private @Nullable Predicate<Routine> earlyInScript(Declaration declaration) {
            unvisited.forEach(step -> reachability.add(step, entry));
            Set<Routine> users = reachability.usersOf(declaration.global());
            users.remove(entry);
            return users.isEmpty() ? null : users::contains;
        }

        private @Nullable Predicate<Routine> earlyInSession(Declaration declaration) {
            unvisited.forEach(new Walk(step -> mayHaveReturned |= step instanceof Step.Return, _ -> {})::step);
            if (!mayHaveReturned) {
                certain.add(declaration.global());
            }
            String own = entry.symbol();
            return declaration.fresh() ? routine -> !Symbols.belongsTo(routine.symbol(), own) : null;
        }
    }

    private static Step guarded(Step assignment, Declaration declaration, Predicate<Routine> early) {
        Global.Initial constant =
                switch (declaration.value()) {
                    case Term.Constant number -> new Global.Initial.Bits(number.bits());
                    case Term.Text text -> new Global.Initial.Text(text.value());
                    case Term.MakeVariant made
                    when made.payload().isEmpty() -> new Global.Initial.Variant(made.variant());
                    default -> null;
                };
        if (constant != null) {
            declaration.global().startAs(constant);
            return new Step.Block(List.of());
        }
        Span span = declaration.span();
        Step raise = new Step.Assign(
                new Place.OfGlobal(declaration.global().guardIn(early)), Constants.of(true, span), span);
        // As one statement, so that the flag is set before a temporary's `dispose` can run.
        return new Step.Evaluate(new Term.Sequence(List.of(assignment, raise), Constants.of(0, span), span));
    }
}
