package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Attribute;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/**
 * Tells the observer the site of each of a program's calls of the library. A call that synchronises is also a step, where
 * a seeded schedule may switch tasks. A loop that may not end takes a step every so many passes.
 */
final class StepProbes extends Rewrite {
    private final Probes probes;
    private final boolean steps;

    /** Without {@code steps} it only keeps track of where the program last synchronised. */
    StepProbes(Probes probes, boolean steps) {
        this.probes = probes;
        this.steps = steps;
    }

    @Override
    protected Step step(Step step) {
        Step copy = super.step(step);
        if (steps && copy instanceof Step.Loop loop) {
            Step pass = probes.call(Probe.PASS, loop.span(), Probes.number(probes.site(loop.span()), loop.span()));
            return new Step.Loop(
                    loop.label(),
                    loop.condition(),
                    loop.body(),
                    new Step.Block(List.of(loop.step(), pass)),
                    loop.perIteration(),
                    loop.span());
        }
        return copy;
    }

    @Override
    protected Term term(Term term) {
        Term copy = super.term(term);
        if (copy instanceof Term.Dispatch call && call.owner().library()) {
            List<Step> before = new ArrayList<>();
            List<Term> arguments = argumentsThenProbe(call, Probe.STEP, before);
            return new Term.Sequence(
                    before,
                    new Term.Dispatch(call.owner(), call.slot(), call.signature(), arguments, call.span()),
                    call.span());
        }
        if (!(copy instanceof Term.Call call)
                || Probes.isProbe(call.routine())
                || AccessProbes.appends(call)
                || call.routine().is(Routine.Trait.INTRINSIC)) {
            return copy;
        }
        if (steps && isInstructionWords(call.routine())) {
            return asAtomicOnItsAddresses(call);
        }
        boolean synchronises = synchronises(call.routine());
        if (!synchronises && !(steps && call.routine().is(Routine.Trait.LIBRARY))) {
            return copy;
        }
        Probe kind = !synchronises ? Probe.SITE : call.routine().has(Attribute.FORKS) ? Probe.FORK : Probe.STEP;
        List<Step> before = new ArrayList<>();
        if (call.routine().has(Attribute.OR_GIVEN)) {
            // With the probe inside it, a new object is still a temporary, and is handed over without being shared.
            List<Term> arguments = new ArrayList<>(call.arguments());
            Term given = Probes.hold(arguments.removeLast(), before);
            before.add(probe(call, kind));
            arguments.add(new Term.Sequence(before, given, call.span()));
            return new Term.Call(call.routine(), arguments, call.span());
        }
        List<Term> arguments = argumentsThenProbe(call, kind, before);
        return new Term.Sequence(before, new Term.Call(call.routine(), arguments, call.span()), call.span());
    }

    /** Making a primitive is no step, since no other task can see it yet. */
    private static boolean synchronises(Routine routine) {
        return routine.has(Attribute.SYNCHRONISES) && !routine.is(Routine.Trait.CONSTRUCTOR);
    }

    private boolean isInstructionWords(Routine routine) {
        if (routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.EXTERN)) {
            return routine.is(Routine.Trait.NAKED);
        }
        return probes.program().body(routine).routine().is(Routine.Trait.WORDS);
    }

    /** Evaluates the arguments and then adds the probe, since probes inside the arguments would change the site. */
    private List<Term> argumentsThenProbe(Term call, Probe kind, List<Step> before) {
        List<Term> arguments = new ArrayList<>();
        for (Term argument : Walk.operands(call)) {
            arguments.add(argument instanceof Term.Reference ? argument : Probes.hold(argument, before));
        }
        before.add(probe(call, kind));
        return arguments;
    }

    private Step probe(Term call, Probe kind) {
        int site = probes.site(AccessedArguments.of(call, probes.program()));
        return probes.call(steps ? kind : Probe.SITE, call.span(), Probes.number(site, call.span()));
    }

    /**
     * A function of instruction words may be an atomic on any address that it takes, so each is released before the call
     * and acquired after it. The library's are known better: one that takes only an address is a load and only acquires,
     * and one with no result is a store and only releases.
     */
    private Term asAtomicOnItsAddresses(Term.Call call) {
        Span span = call.span();
        List<Step> around = new ArrayList<>();
        List<Term> arguments = argumentsThenProbe(call, Probe.STEP, around);
        List<Term> addresses = arguments.stream()
                .filter(argument -> argument.type() == Primitive.UPTR)
                .toList();
        boolean known = call.routine().is(Routine.Trait.LIBRARY);
        if (!known || arguments.size() > 1) {
            addresses.forEach(address -> around.add(probes.call(Probe.RELEASE, span, address)));
        }
        Term result = Probes.result(new Term.Call(call.routine(), arguments, span), around);
        if (!known || call.type() != Primitive.VOID) {
            addresses.forEach(address -> around.add(probes.call(Probe.ACQUIRE, span, address)));
        }
        return new Term.Sequence(around, result, span);
    }
}
