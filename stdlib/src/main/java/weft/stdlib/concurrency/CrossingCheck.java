package weft.stdlib.concurrency;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Escapes;
import weft.jit.escape.PointsTo;
import weft.jit.escape.Precision;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Keeps a {@code ref}, and whatever is or reaches a {@code local class}, from going to another task. */
final class CrossingCheck implements TreePass {
    static final String CROSSING = "crossing";

    private final GuardSearch guards = new GuardSearch();
    private final FinalPlaces finals = new FinalPlaces();

    private @Nullable LocalClasses known;

    static CompileError refusal(Span at, String reason) {
        return refusal(at, reason, null);
    }

    static CompileError refusal(Span at, String reason, @Nullable String help) {
        return new CompileError(at, "cannot cross to another task: " + reason, help);
    }

    LocalClasses localClasses(Program program) {
        if (known == null) {
            known = new LocalClasses(program);
        }
        return known;
    }

    @Override
    public void run(Body outermost, Program program) {
        Annotations.requireParameters(outermost, CROSSING);
        LocalClasses locals = localClasses(program);
        Walk.bodies(outermost, body -> new Inspection(body, program, locals).run());
        Walk.bodies(outermost, finals::noteChanges);
        if (!guards.finds(outermost, program, locals)) {
            return;
        }
        Walk.bodies(outermost, body -> {
            if (guards.finds(body, program, locals)) {
                GuardCheck.check(body, program, locals, finals);
            }
        });
    }

    /** The rules, applied to one function or closure. */
    private static final class Inspection {
        private final Body body;
        private final Program program;
        private final LocalClasses locals;
        /** Conversions of an object to the class that declares the method called on it. */
        private final Set<Term> receivers = Collections.newSetFromMap(new IdentityHashMap<>());
        /** Those of its own variables of confined types that its closures use. */
        private final Set<Local> captured = new LinkedHashSet<>();

        Inspection(Body body, Program program, LocalClasses locals) {
            this.body = body;
            this.program = program;
            this.locals = locals;
        }

        void run() {
            new Walk(this::step, this::term).step(body.block());
            CompileError error = captured.isEmpty() ? null : Precision.SHALLOW.findFault(this::escapingCapture);
            if (error != null) {
                throw error;
            }
        }

        private @Nullable CompileError escapingCapture(Precision precision) {
            PointsTo graph = new PointsTo(program, locals, precision, body, List.of());
            for (Local variable : captured) {
                Span escape = graph.escapeOfCapture(variable);
                if (escape != null) {
                    return refusalFor(escape, variable.type(), "a closure that outlives its function cannot use it");
                }
            }
            return null;
        }

        private void step(Step step) {
            if (step instanceof Step.Assign assign) {
                place(assign.place(), assign.span());
            } else if (step instanceof Step.Update update) {
                place(update.place(), update.span());
            }
        }

        private void term(Term term) {
            for (Term argument : Annotations.arguments(term, CROSSING, program)) {
                String reason = argument instanceof Term.Reference ? "a ref" : locals.pathToLocalClass(argument.type());
                if (reason != null) {
                    throw refusal(argument.span(), reason);
                }
            }
            switch (term) {
                case Term.Read read -> place(read.place(), read.span());
                case Term.Reference reference -> place(reference.place(), reference.span());
                case Term.New creation when locals.confines(creation.type()) -> inheritance(creation);
                case Term.Dispatch call -> receivers.add(call.arguments().getFirst());
                case Term.Call call
                when !call.arguments().isEmpty()
                        && erasesLocalType(call.arguments().getFirst()) -> {
                    Decl.Function callee = program.declaration(call.routine());
                    if (callee != null && callee.takesSelf() && !Escapes.keeps(program, call.routine(), 0)) {
                        receivers.add(call.arguments().getFirst());
                    }
                }
                case Term.Convert convert
                when erasesLocalType(convert) && !receivers.contains(convert) ->
                    throw refusalFor(
                            convert.span(), convert.operand().type(), "it does not convert to " + convert.type());
                case Term.Closure closure ->
                    closure.body().captures().stream()
                            .filter(variable -> locals.confines(variable.type())
                                    && !body.captures().contains(variable))
                            .forEach(captured::add);
                default -> {}
            }
        }

        /** Methods that are chosen at run time take {@code self} as the base that declares them, with no conversion. */
        private void inheritance(Term.New creation) {
            for (Routine method : Annotations.indirectlyCalledMethods(creation.type(), program)) {
                Type self = method.type().parameters().getFirst().type();
                if (!locals.confines(self) && Escapes.keeps(program, method, 0)) {
                    throw refusalFor(
                            creation.span(), creation.type(), "it cannot inherit " + method + ", which lets self go");
                }
            }
        }

        private boolean erasesLocalType(Term term) {
            return term instanceof Term.Convert convert
                    && convert.type().counted()
                    && locals.confines(convert.operand().type())
                    && !locals.confines(convert.type());
        }

        private void place(Place place, Span span) {
            if (place.root() instanceof Place.OfGlobal(Global global)
                    && !body.routine().is(Routine.Trait.ENTRY)
                    && locals.confines(global.type())) {
                throw refusalFor(span, global.type(), "a function cannot name the top-level variable " + global);
            }
        }

        private CompileError refusalFor(Span at, Type type, String consequence) {
            return refusal(at, locals.pathToLocalClass(type) + ", so " + consequence);
        }
    }
}
