package weft.jit.lower.terms;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Op;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.emit.CallTargets;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.Interruptions;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Ownership;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers calls. The caller keeps each argument alive, and gets the result with a count. */
public final class Calls {
    /** The scalar values to pass, and the temporaries among them that are inert. */
    private static final class Arguments {
        final List<Instruction> words = new ArrayList<>();
        final List<Operand.Word> inert = new ArrayList<>(0);

        /** The first and the last argument, where that is one reference. */
        Operand.@Nullable Word first;

        Operand.@Nullable Word last;

        Instruction[] toArray() {
            return words.toArray(new Instruction[0]);
        }
    }

    private final Builder code;
    private final Program program;
    private final Positions positions;
    private final Interruptions interruptions;
    private final Ownership ownership;
    private final CallEmitter emitter;
    private final CallTargets targets;
    private final Checks checks;
    private final Evaluator terms;
    private final Places places;

    public Calls(
            Builder code,
            Program program,
            Positions positions,
            Interruptions interruptions,
            Ownership ownership,
            CallEmitter emitter,
            CallTargets targets,
            Checks checks,
            Evaluator terms,
            Places places) {
        this.code = code;
        this.program = program;
        this.positions = positions;
        this.interruptions = interruptions;
        this.ownership = ownership;
        this.emitter = emitter;
        this.targets = targets;
        this.checks = checks;
        this.terms = terms;
        this.places = places;
    }

    Operand direct(Term.Call call) {
        Routine called = call.routine();
        Arguments arguments = evaluate(call.arguments(), call.span());
        if (called.is(Routine.Trait.EXTERN)) {
            boolean mayBlock = !called.is(Routine.Trait.UNCHECKED);
            return foreign(
                    () -> targets.imported(called, arguments.words), mayBlock, call, call.arguments(), arguments);
        }
        Interruption interruption = interruptions.ofDirectCall(call);
        Operand.Word receiver = receiverToReleaseEarly(call, arguments);
        Routine callee = consumingVariant(called, arguments);
        Operand result = result(emitter.call(callee, interruption, arguments.toArray()), call.type(), arguments);
        if (receiver != null) {
            ownership.release(receiver);
        }
        return result;
    }

    /**
     * The collection in {@code self.list[i]} is released once the element has been read, as an array would be. Held to
     * the end of the statement, its count could seldom be optimised away.
     */
    private static Operand.@Nullable Word receiverToReleaseEarly(Term.Call call, Arguments arguments) {
        Operand.Word first = arguments.first;
        Type result = call.type();
        boolean mayPointInside = result == Primitive.UPTR || (result instanceof ClassType && !result.counted());
        if (first == null
                || first.owned() == null
                || first.value().op() != Op.LOAD_REF
                || mayPointInside
                || (arguments.words.size() == 1 && call.routine().has(Attribute.OR_GIVEN))
                || !call.routine().is(Routine.Trait.LIBRARY)
                || !call.routine().is(Routine.Trait.INLINE)) {
            return null;
        }
        arguments.inert.removeIf(operand -> operand.owned() == first.owned());
        return first;
    }

    /**
     * A library function marked {@code @or_given(f)} has a variant, {@code rt.f}, that consumes the last argument. That
     * is called if the argument is a temporary, so that the callee can tell when it has the only reference.
     */
    private Routine consumingVariant(Routine called, Arguments arguments) {
        Annotation annotation = called.annotation(Attribute.OR_GIVEN);
        Operand.Word last = arguments.last;
        if (annotation == null || last == null || last.owned() == null) {
            return called;
        }
        ownership.consume(last);
        arguments.inert.removeIf(operand -> operand.owned() == last.owned());
        arguments.words.set(arguments.words.size() - 1, code.give(last.value()));
        Expr.Identifier name = (Expr.Identifier) annotation.arguments().getFirst();
        return program.internalRoutine(name.name());
    }

    Operand dispatch(Term.Dispatch call) {
        Arguments arguments = evaluate(call.arguments(), call.span());
        Instruction receiver = arguments.words.getFirst();
        if (!(call.arguments().getFirst() instanceof Term.NonNull)) {
            checks.notNull(receiver);
        }
        return indirect(targets.method(receiver, call.owner(), call.slot()), call, arguments);
    }

    Operand closure(Term.CallValue call) {
        Instruction closure = terms.value(call.callee());
        Arguments arguments = evaluate(call.arguments(), call.span());
        arguments.words.addFirst(closure);
        checks.notNull(closure);
        return indirect(targets.closureCode(closure), call, arguments);
    }

    Operand address(Term.CallAddress call) {
        Instruction target = terms.value(call.address());
        Arguments arguments = evaluate(call.arguments(), call.span());
        return call.foreign()
                ? foreign(() -> target, true, call, call.arguments(), arguments)
                : indirect(target, call, arguments);
    }

    private Arguments evaluate(List<Term> operands, Span call) {
        Arguments arguments = new Arguments();
        for (Term term : operands) {
            if (term instanceof Term.Reference reference) {
                places.reference(reference, arguments.words);
                continue;
            }
            Operand operand = terms.evaluate(term);
            Operand.Word reference = term.type().counted() && operand.words().size() == 1 ? operand.word() : null;
            arguments.first = arguments.words.isEmpty() ? reference : arguments.first;
            arguments.last = reference;
            for (Operand.Word word : operand.words()) {
                arguments.words.add(word.value());
                OwnedReference owned = word.owned();
                if (owned != null && owned.isInert()) {
                    arguments.inert.add(word);
                }
            }
        }
        positions.at(call);
        return arguments;
    }

    private Operand indirect(Instruction target, Term call, Arguments arguments) {
        Type type = call.type();
        return result(emitter.indirect(target, type, interruptions.ofCall(call), arguments.toArray()), type, arguments);
    }

    /**
     * Inert temporaries, such as strings, are released straight after the call, so that a long chain of {@code +} holds
     * one at a time. They stay if the result could be an address inside one of them.
     */
    private Operand result(List<Instruction> values, Type type, Arguments arguments) {
        if (type.counted() || type == Primitive.BOOL || type == Primitive.VOID) {
            for (int i = arguments.inert.size() - 1; i >= 0; i--) {
                ownership.release(arguments.inert.get(i));
            }
        }
        return ownership.own(values, type);
    }

    private Operand foreign(
            Supplier<Instruction> target, boolean mayBlock, Term call, List<Term> operands, Arguments arguments) {
        refuseCompound(call);
        operands.forEach(Calls::refuseCompound);
        return Operand.guaranteed(emitter.foreign(target, mayBlock, call.type(), arguments.toArray()));
    }

    private static void refuseCompound(Term term) {
        if (Scalars.isCompound(term.type()) && !(term instanceof Term.Reference)) {
            throw new CompileError(
                    term.span(), Scalars.describe(term.type()) + " cannot go to or from C by value", "pass &x");
        }
    }
}
