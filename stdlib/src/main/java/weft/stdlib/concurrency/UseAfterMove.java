package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Escapes;
import weft.jit.escape.PointsTo;
import weft.jit.escape.Referent;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Global;

/**
 * A forward data-flow analysis that refuses any use of a variable, or of a pending operand, that reaches what an
 * earlier call moved into a guard. Assigning the whole variable makes it usable again.
 */
final class UseAfterMove {
    /** What a call leaves unusable, and the error for a use of it. */
    private record Move(Set<Referent> holders, BiFunction<Span, String, CompileError> refusal) {}

    /** The variables that are unusable on some path to a place. */
    private static final class Moved {
        final Map<Referent, Move> variables = new HashMap<>();

        Moved add(Moved other) {
            variables.putAll(other.variables);
            return this;
        }
    }

    private final PointsTo graph;
    private final IdentityHashMap<Term, List<Move>> moves = new IdentityHashMap<>();
    /** Operands that have been evaluated, and whose call or store is still to come. */
    private final List<Term> pending = new ArrayList<>();

    private final List<Term> returned = new ArrayList<>();
    private final Map<Step.Label, Moved> atBreak = new HashMap<>();
    private final Map<Step.Label, Moved> atContinue = new HashMap<>();
    /** What was moved on the way into each loop's last pass, so that nested loops do not start afresh. */
    private final Map<Step.Label, Moved> atHead = new HashMap<>();

    private Moved now = new Moved();
    /** All that has been moved at any point of the innermost block. Unwinding may start at any of them. */
    private Moved anywhereInBlock = new Moved();

    UseAfterMove(PointsTo graph) {
        this.graph = graph;
    }

    void forbid(Term call, Set<Referent> holders, BiFunction<Span, String, CompileError> refusal) {
        moves.computeIfAbsent(call, _ -> new ArrayList<>()).add(new Move(holders, refusal));
    }

    void check(Body body) {
        if (!moves.isEmpty()) {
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
                branches(() -> step(it.then()), () -> step(it.otherwise()));
            }
            case Step.Loop it -> loop(it.label(), it.condition(), it.body(), it.step());
            case Step.CountedLoop it -> {
                term(it.from());
                term(it.to());
                loop(it.label(), null, it.body(), new Step.Block(List.of()));
            }
            case Step.Break it -> jump(at(atBreak, it.label()));
            case Step.Continue it -> jump(at(atContinue, it.label()));
            case Step.Return it -> {
                if (it.value() != null) {
                    term(it.value());
                    returned.add(it.value());
                }
                jump(new Moved());
            }
            case Step.CleanUp _ -> throw new IllegalStateException("a clean-up belongs to a block");
            case Step.Try it -> {
                Moved inBody = movedIn(() -> step(it.body()));
                branches(() -> {}, () -> {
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
                int returns = returned.size();
                Moved inRest = movedIn(() -> block(rest));
                cleanUp(cleanUp, inRest, returned.subList(returns, returned.size()));
                return;
            }
            step(steps.get(i));
        }
    }

    /** It runs on every way out of its block, and what it moves is unusable wherever that way leads. */
    private void cleanUp(Step.CleanUp cleanUp, Moved inBlock, List<Term> returns) {
        Moved atEnd = now;
        int depth = pending.size();
        pending.addAll(returns);
        now = new Moved().add(inBlock);
        branches(() -> step(cleanUp.onExit()), () -> step(cleanUp.onUnwind()));
        pending.subList(depth, pending.size()).clear();
        now.variables.keySet().removeAll(inBlock.variables.keySet());
        atBreak.values().forEach(moved -> moved.add(now));
        atContinue.values().forEach(moved -> moved.add(now));
        now.add(atEnd);
    }

    private Moved movedIn(Runnable part) {
        Moved outer = anywhereInBlock;
        Moved inner = new Moved().add(now);
        anywhereInBlock = inner;
        part.run();
        anywhereInBlock = outer.add(inner);
        return inner;
    }

    private void branches(Runnable one, Runnable other) {
        Moved before = new Moved().add(now);
        one.run();
        Moved afterOne = now;
        now = before;
        other.run();
        now.add(afterOne);
    }

    private void loop(Step.Label label, @Nullable Term condition, Step.Block body, Step.Block next) {
        Moved head = at(atHead, label).add(now);
        int known;
        do {
            known = head.variables.size();
            now = new Moved().add(head);
            if (condition != null) {
                term(condition);
            }
            at(atBreak, label).add(now);
            step(body);
            now.add(at(atContinue, label));
            step(next);
            head.add(now);
        } while (head.variables.size() > known);
        now = new Moved().add(at(atBreak, label));
        atBreak.remove(label);
        atContinue.remove(label);
    }

    private static Moved at(Map<Step.Label, Moved> places, Step.Label label) {
        return places.computeIfAbsent(label, _ -> new Moved());
    }

    private void jump(Moved target) {
        target.add(now);
        now = new Moved();
    }

    private void assign(Place place, Term value, Span span) {
        List<Term> operands = new ArrayList<>(Walk.operands(place));
        operands.add(value);
        operands(operands);
        if (isBehindRef(place)) {
            use(place, span);
        } else if (!(place instanceof Place.OfPart)) {
            now.variables.remove(variable(place));
        }
    }

    private static boolean isBehindRef(Place place) {
        return place.root() instanceof Place.OfLocal(Local local) && local.ref();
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
                branches(() -> term(it.then()), () -> term(it.otherwise()));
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
        moves.getOrDefault(term, List.of()).forEach(this::apply);
    }

    private void apply(Move move) {
        for (Term operand : pending) {
            if (graph.valueOf(operand).stream().anyMatch(move.holders::contains)) {
                throw move.refusal.apply(operand.span(), "this cannot stay in use once it has gone into a guard");
            }
        }
        for (Referent holder : move.holders) {
            now.variables.put(holder, move);
            anywhereInBlock.variables.put(holder, move);
        }
    }

    private void use(Place place, Span span) {
        Move move = now.variables.get(variable(place));
        // The numbers and strings of a struct lie in the variable itself, so they stay usable.
        boolean stays = place instanceof Place.OfPart && !isBehindRef(place) && !Escapes.canEscape(place.type());
        if (move != null && !stays) {
            String name = place.root() instanceof Place.OfLocal(Local local)
                    ? local.name()
                    : ((Place.OfGlobal) place.root()).global().toString();
            throw move.refusal.apply(
                    span,
                    (name.isEmpty() ? nameAmong(move.holders) : name)
                            + " cannot be used once a guard has what it reaches");
        }
    }

    /**
     * A temporary, such as the collection of a {@code for}, has no name, so the error names a variable that was moved
     * with it.
     */
    private String nameAmong(Set<Referent> holders) {
        return graph.variableAmong(holders).map(Local::name).orElse("this");
    }

    private @Nullable Referent variable(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) -> graph.variables().get(local);
            case Place.OfGlobal(Global global) -> graph.globals().get(global);
            case Place.OfPart part -> variable(part.whole());
            case Place.OfField _, Place.OfElement _ -> null;
        };
    }
}
