package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeFunction;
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
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/** Refuses a loop in a spawn block that waits for a variable to change, when the block has only a copy of it. */
final class StaleCopyCheck implements TreePass {
    @Override
    public void run(Body outermost, Program program) {
        Map<Local, Step.Declare> copies = new HashMap<>();
        List<Step.Loop> loops = new ArrayList<>();
        Set<Step.Label> timed = new HashSet<>();
        Walk walk = new Walk(
                step -> {
                    if (step instanceof Step.Loop loop && !copies.isEmpty()) {
                        loops.add(loop);
                    } else if (step instanceof Step.Try attempt
                            && startsByCalling(attempt.handler(), TaskRuntime.Function.SCOPE_EXPIRE)) {
                        addLoops(attempt.body(), timed);
                    }
                },
                term -> {
                    if (term instanceof Term.Sequence(List<Step> steps, Term.Closure _, Span _)) {
                        for (Step step : steps) {
                            if (step instanceof Step.Declare copy && Walk.variableOf(copy.value()) != null) {
                                copies.put(copy.local(), copy);
                            }
                        }
                    }
                });
        Walk.bodies(outermost, body -> walk.step(body.block()));
        loops.removeIf(loop -> timed.contains(loop.label()));
        loops.forEach(new Inspection(outermost, program, copies)::check);
    }

    /** The deadline of a {@code within} ends the loops in its body, and in the tasks that are spawned there. */
    private static void addLoops(Step root, Set<Step.Label> labels) {
        new Walk(
                        step -> {
                            if (step instanceof Step.Loop loop) {
                                labels.add(loop.label());
                            }
                        },
                        term -> {
                            if (term instanceof Term.Closure closure
                                    && closure.body().routine().is(Routine.Trait.CLOSURE)) {
                                addLoops(closure.body().block(), labels);
                            }
                        })
                .step(root);
    }

    /** The first call of a handler tells a {@code catch}, a {@code scope} and a {@code within} apart. */
    private static boolean startsByCalling(Step.Block handler, LibraryName.OfFunction function) {
        List<Term> terms = new ArrayList<>();
        handler.steps().stream().limit(1).forEach(first -> Walk.terms(first, terms::add));
        return !terms.isEmpty() && terms.getFirst() instanceof Term.Call call && call.calls(function);
    }

    private record Inspection(Body outermost, Program program, Map<Local, Step.Declare> copies) {
        void check(Step.Loop loop) {
            List<Term> reads = new ArrayList<>();
            if (!isInvariant(loop.condition(), reads)) {
                return;
            }
            // A loop with no condition of its own may have one in the shape of `if (stop) break;`.
            boolean endless = loop.condition() instanceof Term.Constant;
            List<Step> others = new ArrayList<>(loop.step().steps());
            for (Step step : flattened(loop.body())) {
                List<Term> tested = new ArrayList<>();
                if (endless
                        && step instanceof Step.If test
                        && exitsLoop(test, loop)
                        && isInvariant(test.condition(), tested)
                        && !tested.isEmpty()
                        && isPlainExit(test, loop)) {
                    reads.addAll(tested);
                } else {
                    others.add(step);
                }
            }
            if (exitsLoop(new Step.Block(others), loop)) {
                return;
            }
            for (Term read : reads) {
                if (((Term.Read) read).place().root() instanceof Place.OfLocal(Local copy) && isStale(copy)) {
                    throw new CompileError(
                            read.span(),
                            "this loop would never see " + copy.name() + " change: a spawn block has only a copy of it",
                            "share it through an Atomic, a Mutex or a channel");
                }
            }
        }

        private static List<Step> flattened(Step step) {
            return step instanceof Step.Block block
                    ? block.steps().stream()
                            .flatMap(each -> flattened(each).stream())
                            .toList()
                    : List.of(step);
        }

        /** Whether only the test itself decides if the loop is left. */
        private static boolean isPlainExit(Step.If test, Step.Loop loop) {
            return flattened(new Step.Block(List.of(test.then(), test.otherwise()))).stream()
                    .allMatch(step ->
                            step instanceof Step.Break || step instanceof Step.Return || !exitsLoop(step, loop));
        }

        /** Whether a term depends only on copies, and so is the same at every pass. It adds its reads of them. */
        private boolean isInvariant(Term term, List<Term> reads) {
            if (term instanceof Term.Read(Place place, Span _)) {
                reads.add(term);
                return place.root() instanceof Place.OfLocal(Local local) && copies.containsKey(local);
            }
            boolean pure =
                    switch (term) {
                        case Term.Constant _,
                                Term.Text _,
                                Term.Unary _,
                                Term.Binary _,
                                Term.Logical _,
                                Term.Conditional _,
                                Term.Convert _,
                                Term.IsInstance _,
                                Term.IsVariant _,
                                Term.MakeVariant _,
                                Term.MakeStruct _,
                                Term.Part _ -> true;
                        case Term.Call call -> isPure(call);
                        default -> false;
                    };
            return pure && Walk.operands(term).stream().allMatch(operand -> isInvariant(operand, reads));
        }

        /** The library's operators and methods of strings and enums depend on nothing else. */
        private boolean isPure(Term.Call call) {
            Decl.Function declared = program.declaration(call.routine());
            return call.routine().is(Routine.Trait.LIBRARY)
                    && declared != null
                    && (declared.takesSelf()
                            || call.intrinsic() != null
                            || RuntimeFunction.withSymbol(call.routine().symbol()) != null)
                    && !call.arguments().isEmpty()
                    && (call.arguments().getFirst().type() == Primitive.STR
                            || call.arguments().getFirst().type() instanceof EnumType);
        }

        /** Whether a part of a loop holds a way out of it. */
        private static boolean exitsLoop(Step part, Step.Loop loop) {
            Set<Step.Label> inner = new HashSet<>();
            List<Object> exits = new ArrayList<>();
            Set<Term> caught = Collections.newSetFromMap(new IdentityHashMap<>());
            new Walk(
                            step -> {
                                switch (step) {
                                    case Step.Loop it -> inner.add(it.label());
                                    case Step.CountedLoop it -> inner.add(it.label());
                                    case Step.Break it when !inner.contains(it.label()) -> exits.add(it);
                                    case Step.Continue it
                                    when !inner.contains(it.label()) && it.label() != loop.label() -> exits.add(it);
                                    case Step.Return it -> exits.add(it);
                                    case Step.Try it
                                    when startsByCalling(it.handler(), RuntimeFunction.CATCH_PANIC)
                                            || startsByCalling(it.handler(), RuntimeFunction.CATCH_FAILURE) ->
                                        Walk.terms(it.body(), caught::add);
                                    default -> {}
                                }
                            },
                            term -> {
                                // A scope's `fail` only passes on a panic from inside it, so it is no exit of its own.
                                if (term instanceof Term.Call call
                                        && call.routine().is(Routine.Trait.NORETURN)
                                        && !call.calls(TaskRuntime.Function.SCOPE_FAIL)
                                        && !(call.calls(RuntimeFunction.PANIC) && caught.contains(call))) {
                                    exits.add(call);
                                }
                            })
                    .step(part);
            return !exits.isEmpty();
        }

        /** Whether the variable behind a copy, or behind a copy of a copy, may be assigned once it has been copied. */
        private boolean isStale(Local copy) {
            Step.Declare copying = copies.get(copy);
            Local original = copying == null ? null : Walk.variableOf(copying.value());
            return copying != null
                    && original != null
                    && (original.reassigned()
                            ? new LaterAssignments(original, copying).assignsLater(outermost)
                            : isStale(original));
        }
    }

    /** Finds whether an assignment of a variable can run after one step. */
    private static final class LaterAssignments {
        private final Local variable;
        private final Step copying;
        private boolean copied;
        private boolean later;

        LaterAssignments(Local variable, Step copying) {
            this.variable = variable;
            this.copying = copying;
        }

        boolean assignsLater(Body outermost) {
            Walk.bodies(outermost, body -> {
                // A closure that shares the variable may run at any time, and so may its owner once one has copied it.
                boolean shares = body.captures().contains(variable);
                copied = shares || !containsCopying(body.block());
                new Walk(this::step, term -> later |= copied && changes(term)).step(body.block());
            });
            return later;
        }

        private void step(Step step) {
            copied |= step == copying;
            later |= copied && changes(step);
            boolean repeats = (step instanceof Step.Loop || step instanceof Step.CountedLoop)
                    && containsCopying(step)
                    && !contains(step, each -> each instanceof Step.Declare it && it.local() == variable);
            if (repeats || step instanceof Step.CleanUp) {
                new Walk(each -> later |= changes(each), term -> later |= changes(term)).step(step);
            }
        }

        private boolean containsCopying(Step root) {
            return contains(root, each -> each == copying);
        }

        private static boolean contains(Step root, Predicate<Step> wanted) {
            List<Step> steps = new ArrayList<>();
            new Walk(steps::add, _ -> {}).step(root);
            return steps.stream().anyMatch(wanted);
        }

        private boolean changes(Object node) {
            Place place =
                    switch (node) {
                        case Step.Assign it -> it.place();
                        case Step.Update it -> it.place();
                        case Term.Reference it -> it.place();
                        case Term.Address it -> it.place();
                        default -> null;
                    };
            return place != null && place.root() instanceof Place.OfLocal(Local local) && local == variable;
        }
    }
}
