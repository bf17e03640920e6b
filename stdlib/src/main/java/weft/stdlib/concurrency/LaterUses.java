package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.PointsTo;
import weft.jit.tree.Referent;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Global;

/**
 * Follows a function forwards, and refuses any use of a variable or a pending operand that reaches what an earlier call
 * gave up. Assigning the variable makes it good again.
 */
final class LaterUses {
    /** What a call leaves unusable, and how to say so. */
    private record Ban(Set<Referent> holders, BiFunction<Span, String, CompileError> refusal) {}

    /** The variables that are unusable on some path to a place. */
    private static final class Spent {
        final Map<Referent, Ban> variables = new HashMap<>();

        Spent add(Spent other) {
            variables.putAll(other.variables);
            return this;
        }
    }

    private final PointsTo graph;
    private final IdentityHashMap<Term, List<Ban>> bans = new IdentityHashMap<>();
    /** Operands that have been evaluated, and whose call or store is still to come. */
    private final List<Term> pending = new ArrayList<>();

    private final List<Term> answers = new ArrayList<>();
    private final Map<Step.Label, Spent> atBreak = new HashMap<>();
    private final Map<Step.Label, Spent> atContinue = new HashMap<>();
    /** What was spent on the way into each loop's last pass, so that nested loops do not start afresh. */
    private final Map<Step.Label, Spent> atHead = new HashMap<>();

    private Spent now = new Spent();
    /** All that has been spent at any point of the innermost block. Unwinding may start at any of them. */
    private Spent ever = new Spent();

    LaterUses(PointsTo graph) {
        this.graph = graph;
    }

    void forbid(Term call, Set<Referent> holders, BiFunction<Span, String, CompileError> refusal) {
        bans.computeIfAbsent(call, _ -> new ArrayList<>()).add(new Ban(holders, refusal));
    }

    void check(Body body) {
        if (!bans.isEmpty()) {
            step(body.block());
        }
    }

    private void step(Step step) {
        switch (step) {
            case Step.Block block -> block(block.steps());
            case Step.Declare it -> assign(new Place.OfLocal(it.local()), it.value(), it.span());
            case Step.Assign it -> assign(it.place(), it.value(), it.span());
            case Step.Update it -> {
                use(it.place(), it.span());
                assign(it.place(), it.value(), it.span());
            }
            case Step.Evaluate it -> term(it.value());
            case Step.If it -> {
                term(it.condition());
                either(() -> step(it.then()), () -> step(it.otherwise()));
            }
            case Step.Loop it -> loop(it.label(), it.condition(), it.body(), it.step());
            case Step.Count it -> {
                term(it.from());
                term(it.to());
                loop(it.label(), null, it.body(), new Step.Block(List.of()));
            }
            case Step.Break it -> jump(at(atBreak, it.label()));
            case Step.Continue it -> jump(at(atContinue, it.label()));
            case Step.Return it -> {
                if (it.value() != null) {
                    term(it.value());
                    answers.add(it.value());
                }
                jump(new Spent());
            }
            case Step.CleanUp _ -> throw new IllegalStateException("a clean-up belongs to a block");
            case Step.Try it -> {
                Spent inBody = spentIn(() -> step(it.body()));
                either(() -> {}, () -> {
                    now.add(inBody);
                    step(it.handler());
                });
            }
        }
    }

    private void block(List<Step> steps) {
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.CleanUp cleanUp) {
                List<Step> rest = steps.subList(i + 1, steps.size());
                int answered = answers.size();
                Spent inRest = spentIn(() -> block(rest));
                cleanUp(cleanUp, inRest, answers.subList(answered, answers.size()));
                return;
            }
            step(steps.get(i));
        }
    }

    /** It runs on every way out of its block, and what it gives up is gone wherever that way leads. */
    private void cleanUp(Step.CleanUp cleanUp, Spent inBlock, List<Term> answered) {
        Spent atEnd = now;
        int depth = pending.size();
        pending.addAll(answered);
        now = new Spent().add(inBlock);
        either(() -> step(cleanUp.onExit()), () -> step(cleanUp.onUnwind()));
        pending.subList(depth, pending.size()).clear();
        now.variables.keySet().removeAll(inBlock.variables.keySet());
        atBreak.values().forEach(spent -> spent.add(now));
        atContinue.values().forEach(spent -> spent.add(now));
        now.add(atEnd);
    }

    private Spent spentIn(Runnable part) {
        Spent outer = ever;
        Spent inner = new Spent().add(now);
        ever = inner;
        part.run();
        ever = outer.add(inner);
        return inner;
    }

    private void either(Runnable one, Runnable other) {
        Spent before = new Spent().add(now);
        one.run();
        Spent afterOne = now;
        now = before;
        other.run();
        now.add(afterOne);
    }

    private void loop(Step.Label label, @Nullable Term condition, Step.Block body, Step.Block next) {
        Spent head = at(atHead, label).add(now);
        int known;
        do {
            known = head.variables.size();
            now = new Spent().add(head);
            if (condition != null) {
                term(condition);
            }
            at(atBreak, label).add(now);
            step(body);
            now.add(at(atContinue, label));
            step(next);
            head.add(now);
        } while (head.variables.size() > known);
        now = new Spent().add(at(atBreak, label));
        atBreak.remove(label);
        atContinue.remove(label);
    }

    private static Spent at(Map<Step.Label, Spent> places, Step.Label label) {
        return places.computeIfAbsent(label, _ -> new Spent());
    }

    private void jump(Spent target) {
        target.add(now);
        now = new Spent();
    }

    private void assign(Place place, Term value, Span span) {
        List<Term> operands = new ArrayList<>(Walk.operands(place));
        operands.add(value);
        operands(operands);
        if (place instanceof Place.OfLocal(Local local) && local.ref()) {
            use(place, span);
        } else {
            now.variables.remove(variable(place));
        }
    }

    private void operands(List<Term> operands) {
        int depth = pending.size();
        for (Term operand : operands) {
            term(operand);
            pending.add(operand);
        }
        pending.subList(depth, pending.size()).clear();
    }

    private void term(Term term) {
        switch (term) {
            case Term.Conditional it -> {
                term(it.condition());
                either(() -> term(it.then()), () -> term(it.otherwise()));
            }
            case Term.Sequence it -> {
                it.steps().forEach(this::step);
                term(it.value());
            }
            case Term.Closure it -> it.body().captures().forEach(local -> use(new Place.OfLocal(local), it.span()));
            default -> operands(Walk.operands(term));
        }
        if (term instanceof Term.Read read) {
            use(read.place(), term.span());
        } else if (term instanceof Term.Reference reference) {
            use(reference.place(), term.span());
        }
        bans.getOrDefault(term, List.of()).forEach(this::impose);
    }

    private void impose(Ban ban) {
        for (Term operand : pending) {
            if (graph.valueOf(operand).stream().anyMatch(ban.holders::contains)) {
                throw ban.refusal.apply(operand.span(), "this cannot stay in use once it has gone into a guard");
            }
        }
        for (Referent holder : ban.holders) {
            now.variables.put(holder, ban);
            ever.variables.put(holder, ban);
        }
    }

    private void use(Place place, Span span) {
        Ban ban = now.variables.get(variable(place));
        if (ban != null) {
            String name = place instanceof Place.OfLocal(Local local)
                    ? local.name()
                    : ((Place.OfGlobal) place).global().toString();
            throw ban.refusal.apply(
                    span,
                    (name.isEmpty() ? nameAmong(ban.holders) : name)
                            + " cannot be used once a guard has what it reaches");
        }
    }

    /** A temporary, such as the one that a {@code for} goes through, is best known by a variable that is as spent. */
    private String nameAmong(Set<Referent> holders) {
        return graph.variableAmong(holders).map(Local::name).orElse("this");
    }

    private @Nullable Referent variable(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) -> graph.variables().get(local);
            case Place.OfGlobal(Global global) -> graph.globals().get(global);
            case Place.OfField _, Place.OfElement _ -> null;
        };
    }
}
