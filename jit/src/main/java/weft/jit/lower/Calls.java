package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers calls. The caller keeps each argument alive, and gets the result with a count. */
final class Calls {
    /** The words to pass, and the temporaries among them that nobody can see being released. */
    private static final class Arguments {
        final List<Instruction> words = new ArrayList<>();
        final List<Operand> inert = new ArrayList<>(0);

        @Nullable
        Operand first;

        @Nullable
        Operand last;

        Instruction[] toArray() {
            return words.toArray(new Instruction[0]);
        }
    }

    private final BodyLowering body;
    private final Builder code;

    Calls(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Operand direct(Term.Call call) {
        Routine routine = call.routine();
        if (routine.is(Routine.Trait.INTRINSIC)) {
            return body.intrinsics.expand(call);
        }
        Arguments arguments = evaluate(call.arguments(), call.span());
        if (routine.is(Routine.Trait.EXTERN)) {
            boolean bracketed = !routine.is(Routine.Trait.UNCHECKED);
            return foreign(() -> imported(routine, arguments.words), bracketed, call.type(), arguments);
        }
        Interruption interruption = body.interruptions.ofDirectCall(call);
        Operand receiver = loadedReceiver(call, arguments);
        Routine callee = takerOfLast(routine, arguments);
        Operand result = result(call(callee, interruption, arguments.toArray()), call.type(), arguments);
        if (receiver != null) {
            Type type = call.arguments().getFirst().type();
            body.scopes.release(body.terms.take(receiver, type), Layouts.isInert(type));
        }
        return result;
    }

    /**
     * The collection in {@code self.list[i]} is let go once the element has been read, as an array would be. Held to
     * the end of the statement, its count could seldom be optimised away.
     */
    private static @Nullable Operand loadedReceiver(Term.Call call, Arguments arguments) {
        Operand first = arguments.first;
        Type result = call.type();
        boolean answersAddress = result == Primitive.UPTR || (result instanceof ClassType && !result.counted());
        if (first == null
                || first.count() == null
                || first.value().op() != Op.LOAD_REF
                || answersAddress
                || (arguments.words.size() == 1 && call.routine().has(Attribute.OR_GIVEN))
                || !call.routine().is(Routine.Trait.LIBRARY)
                || !call.routine().is(Routine.Trait.INLINE)) {
            return null;
        }
        arguments.inert.removeIf(operand -> operand.count() == first.count());
        return first;
    }

    /**
     * A library function marked {@code @or_given(f)} has a stand-in, {@code rt.f}, that takes over the count of the last
     * argument. A temporary goes there, so that the callee can tell when it has the only reference.
     */
    private Routine takerOfLast(Routine routine, Arguments arguments) {
        Annotation annotation = routine.annotation(Attribute.OR_GIVEN);
        Operand last = arguments.last;
        if (annotation == null || last == null || last.count() == null) {
            return routine;
        }
        body.terms.take(last);
        arguments.inert.removeIf(operand -> operand.count() == last.count());
        arguments.words.set(arguments.words.size() - 1, code.give(last.value()));
        Expr.Identifier name = (Expr.Identifier) annotation.arguments().getFirst();
        return body.program.internalRoutine(name.name());
    }

    Operand dispatch(Term.Dispatch call) {
        Arguments arguments = evaluate(call.arguments(), call.span());
        Instruction receiver = arguments.words.getFirst();
        if (!(call.arguments().getFirst() instanceof Term.NonNull)) {
            body.checks.notNull(receiver);
        }
        Instruction method = call.owner().kind() == ClassType.Kind.INTERFACE
                ? interfaceMethod(receiver, call.owner(), call.slot())
                : immutable(
                        immutable(receiver, Abi.OBJECT_TYPE.bytes),
                        DescriptorWriter.virtualOffset(body.program, call.slot()));
        return indirect(method, call, arguments);
    }

    /** Tries the method's shortcut, and searches the class's interfaces only if another method has taken that. */
    private Instruction interfaceMethod(Instruction receiver, ClassType owner, int slot) {
        Instruction wanted = code.address(body.registry.type(owner));
        Variable method = new Variable(ValueType.I64);
        Block found = code.newBlock();
        int shortcut = DescriptorWriter.shortcutOffset(body.program, owner, slot);
        if (shortcut >= 0) {
            Block search = code.newBlock();
            Instruction descriptor = immutable(receiver, Abi.OBJECT_TYPE.bytes);
            Instruction holder = immutable(descriptor, shortcut);
            code.write(method, immutable(descriptor, shortcut + Type.WORD));
            code.branch(code.pure(Op.EQ, holder, wanted), found, search, Hint.LIKELY);
            code.switchTo(search);
        }
        code.write(method, immutable(runtime(RuntimeFunction.INTERFACE_METHODS, receiver, wanted), slot * Type.WORD));
        code.jump(found);
        code.switchTo(found);
        return code.read(method);
    }

    Operand closure(Term.CallValue call) {
        Instruction closure = body.terms.value(call.callee());
        Arguments arguments = evaluate(call.arguments(), call.span());
        arguments.words.addFirst(closure);
        body.checks.notNull(closure);
        return indirect(immutable(closure, Abi.CLOSURE_CODE.bytes), call, arguments);
    }

    Operand address(Term.CallAddress call) {
        Instruction target = body.terms.value(call.address());
        Arguments arguments = evaluate(call.arguments(), call.span());
        return call.foreign() ? foreign(() -> target, true, call.type(), arguments) : indirect(target, call, arguments);
    }

    Instruction entry(Term.Entry entry) {
        Routine routine = entry.routine();
        if (routine.is(Routine.Trait.EXTERN)) {
            return imported(routine, List.of());
        }
        return code.address(
                body.registry.mention(entry.callback() ? new Entity.Thunk(routine) : new Entity.Code(routine)));
    }

    /** Calls a function of the runtime that the source does not name. */
    Instruction runtime(RuntimeFunction name, Instruction... arguments) {
        Routine routine = body.program.routine(name);
        List<ValueType> types = Layouts.parameterTypes(routine);
        Instruction[] words = new Instruction[arguments.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = types.get(i) == ValueType.REF ? arguments[i] : code.bits(arguments[i]);
        }
        return call(routine, body.interruptions.ofRuntimeCall(), words);
    }

    Instruction call(Routine routine, Interruption interruption, Instruction... arguments) {
        ValueType result = Layouts.resultType(routine.type().result());
        Instruction value = body.scopes.guarded(interruption).call(body.registry.code(routine), result, arguments);
        if (routine.is(Routine.Trait.NORETURN)) {
            code.unreachable();
        }
        return value;
    }

    private Arguments evaluate(List<Term> terms, Span call) {
        Arguments arguments = new Arguments();
        for (Term term : terms) {
            if (term instanceof Term.Reference reference) {
                body.places.reference(reference, arguments.words);
                continue;
            }
            Operand operand = body.terms.evaluate(term);
            arguments.words.add(operand.value());
            arguments.first = arguments.words.size() == 1 ? operand : arguments.first;
            arguments.last = operand;
            Count count = operand.count();
            if (count != null && count.isInert()) {
                arguments.inert.add(operand);
            }
        }
        body.at(call);
        return arguments;
    }

    private Operand indirect(Instruction target, Term call, Arguments arguments) {
        Type type = call.type();
        Instruction value = body.scopes
                .guarded(body.interruptions.ofCall(call))
                .callIndirect(target, Layouts.resultType(type), arguments.toArray());
        return result(value, type, arguments);
    }

    /** The target is loaded last, so that it need not be kept across the opening bracket. */
    private Operand foreign(Supplier<Instruction> target, boolean bracketed, Type type, Arguments arguments) {
        if (bracketed) {
            runtime(RuntimeFunction.ENTER_FOREIGN, code.constant(body.inLibrary() ? 0 : 1));
        }
        Instruction address = target.get();
        Instruction value = body.scopes
                .guarded(Interruption.NONE)
                .callForeign(address, Layouts.resultType(type), arguments.toArray());
        if (bracketed) {
            runtime(RuntimeFunction.LEAVE_FOREIGN);
        }
        return Operand.lasting(type == Primitive.VOID ? code.constant(0) : Arithmetic.fromForeign(code, value, type));
    }

    /**
     * Strings and the like that were made for the call go at once, so that a long chain of {@code +} holds one at a
     * time. They stay if the result could be an address inside one of them.
     */
    private Operand result(Instruction value, Type type, Arguments arguments) {
        if (type.counted() || type == Primitive.BOOL || type == Primitive.VOID) {
            for (int i = arguments.inert.size() - 1; i >= 0; i--) {
                Operand argument = arguments.inert.get(i);
                body.terms.take(argument);
                code.releaseInert(argument.value());
            }
        }
        return body.terms.hold(type == Primitive.VOID ? code.constant(0) : value, type);
    }

    private Instruction imported(Routine routine, List<Instruction> arguments) {
        return immutable(code.address(body.registry.mention(Entity.ImportSlot.of(routine, arguments))), 0);
    }

    private Instruction immutable(Instruction base, int offset) {
        return code.load(Width.I64, Alias.IMMUTABLE, base, offset);
    }
}
