package weft.jit.tree;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Finds where something that is good only during a call could outlive it: by being returned, stored outside the
 * function's own variables, or passed to code that does either or that is not known.
 */
public final class Escapes {
    /** The intrinsics that keep an argument. The others only look at theirs. */
    private static final Set<String> KEEPING_INTRINSICS = Set.of("give", "unchecked_put");

    private final Program program;
    private final Body body;
    private final Local origin;
    /** Whether a closure that merely names the origin counts as holding the value. */
    private final boolean byCapture;

    private final Set<Local> asked;
    /** Variables that may hold the value, or something that reaches it. */
    private final Set<Local> holders = new HashSet<>();

    private @Nullable Span found;

    private Escapes(Program program, Body body, Local origin, boolean byCapture, Set<Local> asked) {
        this.byCapture = byCapture;
        this.program = program;
        this.body = body;
        this.origin = origin;
        this.asked = asked;
    }

    /** Where a closure that uses a variable escapes, or null. */
    public static @Nullable Span ofCapture(Program program, Body body, Local variable) {
        return new Escapes(program, body, variable, true, new HashSet<>()).search();
    }

    /** Whether a routine may keep the argument at that index. */
    public static boolean keeps(Program program, Routine routine, int index) {
        return keeps(program, routine, index, new HashSet<>());
    }

    /** Where a parameter's value escapes, or null. Numbers, strings and enums of them are copies, and never do. */
    public static @Nullable Span ofValue(Program program, Body body, Local parameter) {
        return ofValue(program, body, parameter, new HashSet<>());
    }

    private static @Nullable Span ofValue(Program program, Body body, Local parameter, Set<Local> asked) {
        Escapes escapes = new Escapes(program, body, parameter, parameter.ref(), asked);
        if (canEscape(parameter.type())) {
            escapes.holders.add(parameter);
        }
        return escapes.search();
    }

    /** Whether a value of this type reaches anything that can change. */
    public static boolean canEscape(Type type) {
        return reachesMutable(type, new HashSet<>());
    }

    private static boolean reachesMutable(Type type, Set<Type> seen) {
        if (type instanceof EnumType choice) {
            return seen.add(type)
                    && choice.variants().stream()
                            .flatMap(variant -> variant.payload().stream())
                            .anyMatch(part -> reachesMutable(part, seen));
        }
        return type.counted() && type != Primitive.STR;
    }

    private @Nullable Span search() {
        Walk walk = new Walk(this::step, this::term);
        int known;
        do {
            known = holders.size();
            walk.step(body.block());
        } while (found == null && holders.size() > known);
        return found;
    }

    private void step(Step step) {
        switch (step) {
            case Step.Declare(Local local, Term value, Span _) when carries(value) -> holders.add(local);
            case Step.Assign(Place place, Term value, Span span) when carries(value) -> store(place, span);
            case Step.Return(Term value, Span span) when value != null && carries(value) -> escape(span);
            default -> {}
        }
    }

    private void store(Place place, Span span) {
        if (place instanceof Place.OfLocal(Local local)
                && (local == origin || (!local.ref() && !body.captures().contains(local)))) {
            holders.add(local);
        } else {
            escape(span);
        }
    }

    private void term(Term term) {
        switch (term) {
            case Term.Call call -> {
                for (int i = 0; i < call.arguments().size(); i++) {
                    if (carries(call.arguments().get(i)) && keeps(program, call.routine(), i, asked)) {
                        escape(call.arguments().get(i).span());
                    }
                }
            }
            case Term.Dispatch call ->
                passToUnknown(call.arguments().subList(1, call.arguments().size()));
            case Term.CallValue call -> passToUnknown(call.arguments());
            case Term.Closure closure -> {
                for (Local captured : closure.body().captures()) {
                    if (holders.contains(captured) && found == null) {
                        found = ofValue(program, closure.body(), captured, asked);
                    }
                }
            }
            default -> {}
        }
    }

    private void passToUnknown(List<Term> arguments) {
        for (Term argument : arguments) {
            if (carries(argument)) {
                escape(argument.span());
            }
        }
    }

    private static boolean keeps(Program program, Routine routine, int index, Set<Local> asked) {
        if (routine.is(Routine.Trait.INTRINSIC) || routine.is(Routine.Trait.EXTERN)) {
            return KEEPING_INTRINSICS.contains(routine.name());
        }
        Body callee = program.body(routine);
        Local parameter = callee.parameters().get(index);
        return asked.add(parameter) && ofValue(program, callee, parameter, asked) != null;
    }

    private boolean carries(Term term) {
        return switch (term) {
            case Term.Read(Place.OfLocal(Local local), Span _) -> holders.contains(local);
            case Term.Reference(Place.OfLocal(Local local), Span _) -> holders.contains(local);
            case Term.Convert convert -> convert.type().counted() && carries(convert.operand());
            case Term.Downcast cast -> carries(cast.operand());
            case Term.NonNull checked -> carries(checked.operand());
            case Term.Conditional choice -> carries(choice.then()) || carries(choice.otherwise());
            case Term.Sequence sequence -> carries(sequence.value());
            case Term.Payload part -> canEscape(part.type()) && carries(part.operand());
            case Term.MakeVariant variant -> variant.payload().stream().anyMatch(this::carries);
            case Term.ArrayOf array -> array.elements().stream().anyMatch(this::carries);
            case Term.Closure closure ->
                closure.body().captures().stream()
                        .anyMatch(local -> holders.contains(local) || (local == origin && byCapture));
            default -> false;
        };
    }

    private void escape(Span span) {
        if (found == null) {
            found = span;
        }
    }
}
