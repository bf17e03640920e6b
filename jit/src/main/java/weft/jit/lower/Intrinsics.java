package weft.jit.lower;

import java.util.Arrays;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Order;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.source.CompileError;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Expands the functions that the runtime's {@code intrinsics.lx} declares. */
final class Intrinsics {
    private final BodyLowering body;
    private final Builder code;

    Intrinsics(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Operand expand(Term.Call call) {
        List<Term> arguments = call.arguments();
        Type type = call.type();
        return switch (call.routine().name()) {
            case "adopt" -> fromWord(body.terms.value(arguments.getFirst()), type, false);
            case "view" -> fromWord(body.terms.value(arguments.getFirst()), type, true);
            case "bits" -> Operand.lasting(toWord(body.terms.value(arguments.getFirst())));
            case "give" -> Operand.lasting(give(arguments.getFirst()));
            case "length_or_zero" ->
                Operand.lasting(body.places.lengthOrZero(body.terms.glimpse(arguments.getFirst())));
            case "length_of" -> Operand.lasting(body.places.length(body.terms.glimpse(arguments.getFirst())));
            case "unchecked_at" -> {
                Instruction array = body.places.container(arguments.get(0), Quiet.is(arguments.get(1)));
                yield body.places.read(body.places.element(array, body.terms.value(arguments.get(1)), type), type);
            }
            case "unchecked_put" -> {
                uncheckedPut(arguments.get(0), arguments.get(1), arguments.get(2), typeArgument(call));
                yield Operand.lasting(code.constant(0));
            }
            default -> {
                Instruction[] values = new Instruction[arguments.size()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = body.terms.value(arguments.get(i));
                }
                body.at(call.span());
                Instruction result = scalar(call, values);
                yield Operand.lasting(type == Primitive.VOID ? code.constant(0) : result);
            }
        };
    }

    private Instruction scalar(Term.Call call, Instruction[] values) {
        return switch (call.routine().name()) {
            case "context" -> code.context();
            case "frame_pointer" -> code.add(Op.FRAME_POINTER, ValueType.I64);
            case "stack_pointer" -> code.add(Op.STACK_POINTER, ValueType.I64);
            case "on_stack" -> onStack(call, values[0]);
            case "peek" -> code.load(scalarWidth(call), Alias.RAW, values[0], 0);
            case "poke" -> {
                code.store(scalarWidth(call), Alias.RAW, values[0], 0, values[1]);
                yield values[1];
            }
            case "zero" -> body.terms.constant(call.type(), 0);
            case "type_info" -> code.address(body.registry.type(typeArgument(call)));
            case "data_of" -> code.pure(Op.ADD, values[0], code.constant(Abi.ARRAY_ELEMENTS.bytes));
            case "likely" -> code.expect(values[0], true);
            case "unlikely" -> code.expect(values[0], false);
            case "leading_zeros" -> code.pure(Op.LEADING_ZEROS, values);
            case "trailing_zeros" -> code.pure(Op.TRAILING_ZEROS, values);
            case "count_ones" -> code.pure(Op.COUNT_ONES, values);
            case "byte_swap" -> code.pure(Op.BYTE_SWAP, values);
            case "multiply_high" -> code.pure(Op.UMUL_HIGH, values);
            case "float_sqrt" -> code.pure(Op.FSQRT, values);
            case "float_abs" -> code.pure(Op.FABS, values);
            case "float_floor" -> code.pure(Op.FFLOOR, values);
            case "float_ceil" -> code.pure(Op.FCEIL, values);
            case "float_round" -> code.pure(Op.FROUND, values);
            case "float_fma" -> code.pure(Op.FMA, values);
            case "load_atomic" -> atomic(Op.ATOMIC_LOAD, call, values);
            case "store_atomic" -> atomic(Op.ATOMIC_STORE, call, values);
            case "swap_atomic" -> atomic(Op.ATOMIC_SWAP, call, values);
            case "add_atomic" -> atomic(Op.ATOMIC_ADD, call, values);
            case "or_atomic" -> atomic(Op.ATOMIC_OR, call, values);
            case "xor_atomic" -> atomic(Op.ATOMIC_XOR, call, values);
            case "clear_atomic" -> atomic(Op.ATOMIC_CLEAR, call, values);
            case "cas_atomic" -> atomic(Op.ATOMIC_CAS, call, values);
            case "fence" -> {
                code.fence(order(call, values[0]));
                yield values[0];
            }
            case "spin_hint" -> code.add(Op.SPIN_HINT, ValueType.VOID);
            case "prefetch" -> code.add(Op.PREFETCH, ValueType.VOID, values);
            case "instruction_barrier" -> code.add(Op.INSTRUCTION_BARRIER, ValueType.VOID);
            default ->
                throw new CompileError(
                        call.span(), "unknown intrinsic: " + call.routine().name());
        };
    }

    private Instruction give(Term term) {
        Instruction value = body.terms.take(body.terms.evaluate(term), term.type());
        return term.type().counted() ? code.transfer(value) : toWord(value);
    }

    private Instruction toWord(Instruction value) {
        return value.type() == ValueType.F64 ? code.pure(Op.FLOAT_TO_BITS, value) : value;
    }

    private Operand fromWord(Instruction word, Type type, boolean addsCount) {
        if (!type.counted()) {
            return Operand.lasting(type == Primitive.F64 ? code.pure(Op.BITS_TO_FLOAT, word) : word);
        }
        if (addsCount) {
            code.retain(word);
        }
        return body.terms.hold(code.transfer(word), type);
    }

    private void uncheckedPut(Term array, Term index, Term value, Type type) {
        Instruction container = body.places.container(array, !type.counted() && Quiet.is(index) && Quiet.is(value));
        Instruction position = body.terms.value(index);
        Operand operand = body.terms.evaluate(value);
        body.places.write(body.places.element(container, position, type), type, operand, false);
    }

    private Instruction onStack(Term.Call call, Instruction extraWords) {
        if (!(call.type() instanceof ClassType type) || type.counted() || !extraWords.isConstant()) {
            throw new CompileError(call.span(), "on_stack needs a raw class and a constant number of words");
        }
        int bytes = type.instanceSize() + Math.toIntExact(extraWords.immediate()) * Type.WORD;
        return code.frameSlot(Math.max(bytes, Type.WORD));
    }

    private Instruction atomic(Op op, Term.Call call, Instruction[] values) {
        Width width = scalarWidth(call);
        if (width.bytes() < Integer.BYTES || width == Width.F64) {
            throw new CompileError(call.span(), "an atomic operation needs a 32- or 64-bit integer");
        }
        int last = values.length - 1;
        return code.atomic(op, width, order(call, values[last]), Arrays.copyOf(values, last));
    }

    private Order order(Term.Call call, Instruction value) {
        for (Order order : Order.values()) {
            if (value.isConstant(body.program.constant("rt." + order.name()))) {
                return order;
            }
        }
        throw new CompileError(call.span(), "a memory order must be RELAXED, ACQUIRE, RELEASE or ACQ_REL");
    }

    private static Width scalarWidth(Term.Call call) {
        Type type = typeArgument(call);
        if (type.counted()) {
            throw new CompileError(
                    call.span(), "raw memory cannot hold the counted type " + type, "use give and adopt");
        }
        return Layouts.width(type);
    }

    private static Type typeArgument(Term.Call call) {
        return call.routine().typeArguments().getFirst();
    }
}
