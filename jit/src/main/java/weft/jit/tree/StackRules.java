package weft.jit.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.types.Routine;
import weft.jit.types.Routine.Trait;

/**
 * Keeps code on the stack that it needs. Compiled code runs on a fiber's stack, which grows and can be suspended or
 * unwound, or on the system stack, which can do none of these. A function with no attribute may be on either.
 */
public final class StackRules {
    /** A function that runs on the system stack, and the call that takes it there unless it starts there. */
    private record Reached(
            Routine routine, Span call, @Nullable Reached caller) {}

    private final Program program;
    private final Set<Routine> seen = new HashSet<>();
    private final Deque<Reached> work = new ArrayDeque<>();
    private final List<Diagnostic> errors = new ArrayList<>();

    private StackRules(Program program) {
        this.program = program;
    }

    /** Refuses a body that may be on a fiber's stack and could run a {@code @system_stack} function there. */
    public static void checkCalls(Body function) {
        Walk.bodies(function, StackRules::checkOwnCalls);
    }

    private static void checkOwnCalls(Body body) {
        Routine caller = body.routine();
        // A closure has the attributes of its namespace, but any code may come to call it.
        if (caller.is(Trait.SYSTEM_STACK) && !caller.is(Trait.CLOSURE)) {
            return;
        }
        Set<Term> handedOver = Collections.newSetFromMap(new IdentityHashMap<>());
        forEachHandedOver(body, handedOver::add);
        List<Diagnostic> errors = new ArrayList<>();
        Walk.terms(body.block(), term -> {
            Routine callee = term instanceof Term.Entry entry ? entry.routine() : calleeOf(term);
            // Of a function that switches stacks, only instruction words can stand after the switch.
            boolean switched = caller.is(Trait.SWITCHES_STACK) && !(term instanceof Term.Call);
            if (callee != null && callee.is(Trait.SYSTEM_STACK) && !switched && !handedOver.contains(term)) {
                errors.add(new Diagnostic(
                                term.span(), callee + " needs the system stack, and " + caller + " may be on a fiber's")
                        .withHelp("mark the caller @system_stack, or give the address to a @switches_stack function"));
            }
        });
        if (!errors.isEmpty()) {
            throw new CompileError(errors);
        }
    }

    /** Refuses whatever could suspend, unwind or grow the stack, in all that a library runs on the system stack. */
    public static void checkSystemCode(List<Routine> library, Program program) {
        StackRules rules = new StackRules(program);
        for (Routine routine : library) {
            if (routine.is(Trait.SYSTEM_STACK)) {
                rules.reach(routine, routine.span(), null);
            }
        }
        for (Routine routine : library) {
            forEachHandedOver(program.body(routine), address -> rules.reach(address.routine(), address.span(), null));
        }
        while (!rules.work.isEmpty()) {
            rules.check(rules.work.remove());
        }
        if (!rules.errors.isEmpty()) {
            throw new CompileError(rules.errors);
        }
    }

    /** Visits each function's address that stands in an argument of a {@code @switches_stack} function. */
    private static void forEachHandedOver(Body body, Consumer<Term.Entry> visitor) {
        Walk addresses = new Walk(_ -> {}, term -> {
            if (term instanceof Term.Entry address) {
                visitor.accept(address);
            }
        });
        Walk.terms(body.block(), term -> {
            if (term instanceof Term.Call call && call.routine().is(Trait.SWITCHES_STACK)) {
                call.arguments().forEach(addresses::term);
            }
        });
    }

    private static @Nullable Routine calleeOf(Term term) {
        return switch (term) {
            case Term.Call call -> call.routine();
            case Term.Word word -> word.target();
            default -> null;
        };
    }

    private void reach(Routine routine, Span call, @Nullable Reached caller) {
        if (routine.is(Trait.EXTERN) || routine.is(Trait.INTRINSIC)) {
            return;
        }
        if (routine.is(Trait.FIBER_STACK)) {
            refuse(call, routine + " needs a fiber's stack, and cannot run on the system stack", caller);
        } else if (!routine.is(Trait.UNCHECKED) && !routine.is(Trait.NAKED)) {
            refuse(call, routine + " must be @unchecked to run on the system stack", caller);
        } else if (seen.add(routine)) {
            work.add(new Reached(routine, call, caller));
        }
    }

    private void check(Reached function) {
        Routine routine = function.routine();
        Walk.terms(program.body(routine).block(), term -> {
            Routine callee = calleeOf(term);
            if (callee != null && !(term instanceof Term.Word && routine.is(Trait.SWITCHES_STACK))) {
                reach(callee, term.span(), function);
            }
            String fault = faultOf(term);
            if (fault != null) {
                refuse(term.span(), "code on the system stack cannot " + fault, function);
            }
        });
    }

    /** Each of these may run a program's code or panic. So may the release of any counted value that is owned. */
    private static @Nullable String faultOf(Term term) {
        return switch (term) {
            case Term.CallValue _, Term.Dispatch _ -> "call a function value or a virtual method";
            case Term.Downcast _ -> "make a checked cast";
            case Term.Constant _, Term.Text _, Term.Read(Place.OfLocal _, Span _) -> null;
            case Term.Closure closure when closure.body().captures().isEmpty() -> null;
            default -> term.type().holdsReferences() ? "hold a counted value" : null;
        };
    }

    private void refuse(Span span, String message, @Nullable Reached within) {
        Diagnostic error = new Diagnostic(span, message);
        for (Reached at = within; at != null; at = at.caller()) {
            String how = at.caller() == null ? " runs on the system stack" : " is called here";
            error = error.withNote(at.call(), at.routine() + how);
        }
        errors.add(error);
    }
}
