package weft.jit.lower.terms;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import weft.jit.abi.Abi;
import weft.jit.abi.Intrinsic;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Order;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.lower.emit.ImmutableLoads;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.storage.Cells;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.storage.Storage;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.source.CompileError;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Expands the calls of {@linkplain Intrinsic intrinsics}. */
public final class Intrinsics {
    private final Builder code;
    private final Program program;
    private final SymbolTable symbols;
    private final Positions positions;
    private final Ownership ownership;
    private final Storage storage;
    private final EnumForms forms;
    private final Cells cells;
    private final Structs structs;
    private final Evaluator terms;

    public Intrinsics(
            Builder code,
            Program program,
            SymbolTable symbols,
            Positions positions,
            Ownership ownership,
            Storage storage,
            EnumForms forms,
            Cells cells,
            Structs structs,
            Evaluator terms) {
        this.code = code;
        this.program = program;
        this.symbols = symbols;
        this.positions = positions;
        this.ownership = ownership;
        this.storage = storage;
        this.forms = forms;
        this.cells = cells;
        this.structs = structs;
        this.terms = terms;
    }

    Operand expand(Term.Call call) {
        List<Term> arguments = call.arguments();
        Type type = call.type();
        Intrinsic intrinsic = call.intrinsic();
        if (intrinsic == null) {
            throw new CompileError(
                    call.span(), "unknown intrinsic: " + call.routine().name());
        }
        return switch (intrinsic) {
            case ADOPT -> fromWord(terms.value(arguments.getFirst()), type, false);
            case VIEW -> fromWord(terms.value(arguments.getFirst()), type, true);
            case BITS -> Operand.guaranteed(toWord(asWord(call).value()));
            case GIVE -> Operand.guaranteed(give(call));
            case ROOM_FOR -> scalar(call, _ -> roomFor(typeArgument(call)));
            case GIVE_TO -> {
                Instruction address = terms.value(arguments.getFirst());
                storage.give(storage.at(address), typeArgument(call), terms.evaluate(arguments.get(1)));
                yield Operand.guaranteed(code.constant(0));
            }
            case ADOPT_FROM -> storage.adopt(storage.at(terms.value(arguments.getFirst())), typeArgument(call));
            case LENGTH_OR_ZERO ->
                Operand.guaranteed(ImmutableLoads.lengthOrZero(code, terms.borrow(arguments.getFirst())));
            case LENGTH_OF -> Operand.guaranteed(ImmutableLoads.length(code, terms.borrow(arguments.getFirst())));
            case UNCHECKED_AT -> {
                Instruction array =
                        terms.operand(arguments.get(0), !Scalars.isLarge(type) && Borrows.survive(arguments.get(1)));
                yield storage.read(storage.element(array, terms.value(arguments.get(1)), type), type);
            }
            case UNCHECKED_PUT -> {
                uncheckedPut(arguments.get(0), arguments.get(1), arguments.get(2));
                yield Operand.guaranteed(code.constant(0));
            }
            case CONTEXT -> scalar(call, _ -> code.context());
            case FRAME_POINTER -> scalar(call, _ -> code.add(Op.FRAME_POINTER, ValueType.I64));
            case STACK_POINTER -> scalar(call, _ -> code.add(Op.STACK_POINTER, ValueType.I64));
            case ON_STACK -> scalar(call, values -> onStack(call, values[0]));
            case PEEK -> {
                Instruction address = terms.value(arguments.getFirst());
                positions.at(call.span());
                yield storage.read(storage.at(address), requireRaw(type, call));
            }
            case POKE -> {
                Instruction address = terms.value(arguments.getFirst());
                Operand value = terms.evaluate(arguments.get(1));
                positions.at(call.span());
                storage.initialise(
                        storage.at(address), requireRaw(arguments.get(1).type(), call), value);
                yield Operand.guaranteed(code.constant(0));
            }
            case ZERO -> structs.constant(type, 0);
            case TYPE_INFO -> {
                Type described = typeArgument(call) == Primitive.VOID ? StructType.UNIT : typeArgument(call);
                yield scalar(call, _ -> code.address(symbols.type(described)));
            }
            case DATA_OF ->
                scalar(call, values -> code.pure(Op.ADD, values[0], code.constant(Abi.ARRAY_ELEMENTS.bytes)));
            case LIKELY, UNLIKELY -> scalar(call, values -> code.expect(values[0], intrinsic == Intrinsic.LIKELY));
            case LEADING_ZEROS -> pure(Op.LEADING_ZEROS, call);
            case TRAILING_ZEROS -> pure(Op.TRAILING_ZEROS, call);
            case COUNT_ONES -> pure(Op.COUNT_ONES, call);
            case BYTE_SWAP -> pure(Op.BYTE_SWAP, call);
            case MULTIPLY_HIGH -> pure(Op.UMUL_HIGH, call);
            case FLOAT_SQRT -> pure(Op.FSQRT, call);
            case FLOAT_ABS -> pure(Op.FABS, call);
            case FLOAT_FLOOR -> pure(Op.FFLOOR, call);
            case FLOAT_CEIL -> pure(Op.FCEIL, call);
            case FLOAT_ROUND -> pure(Op.FROUND, call);
            case FLOAT_FMA -> pure(Op.FMA, call);
            case LOAD_ATOMIC -> atomic(Op.ATOMIC_LOAD, call);
            case STORE_ATOMIC -> atomic(Op.ATOMIC_STORE, call);
            case SWAP_ATOMIC -> atomic(Op.ATOMIC_SWAP, call);
            case ADD_ATOMIC -> atomic(Op.ATOMIC_ADD, call);
            case OR_ATOMIC -> atomic(Op.ATOMIC_OR, call);
            case XOR_ATOMIC -> atomic(Op.ATOMIC_XOR, call);
            case CLEAR_ATOMIC -> atomic(Op.ATOMIC_CLEAR, call);
            case CAS_ATOMIC -> atomic(Op.ATOMIC_CAS, call);
            case FENCE ->
                scalar(call, values -> {
                    code.fence(order(call, values[0]));
                    return values[0];
                });
            case SPIN_HINT -> effect(Op.SPIN_HINT, call);
            case PREFETCH -> effect(Op.PREFETCH, call);
            case INSTRUCTION_BARRIER -> effect(Op.INSTRUCTION_BARRIER, call);
        };
    }

    private Operand pure(Op op, Term.Call call) {
        return scalar(call, values -> code.pure(op, values));
    }

    private Operand effect(Op op, Term.Call call) {
        return scalar(call, values -> code.add(op, ValueType.VOID, values));
    }

    private Operand atomic(Op op, Term.Call call) {
        return scalar(call, values -> atomic(op, call, values));
    }

    /** Evaluates the arguments, and gives their values to {@code expansion}. */
    private Operand scalar(Term.Call call, Function<Instruction[], Instruction> expansion) {
        Instruction[] values = new Instruction[call.arguments().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = terms.value(call.arguments().get(i));
        }
        positions.at(call.span());
        Instruction result = expansion.apply(values);
        return Operand.guaranteed(call.type() == Primitive.VOID ? code.constant(0) : result);
    }

    private Instruction give(Term.Call call) {
        Operand.Word word = asWord(call);
        boolean counted = typeArgument(call).counted() || Scalars.isBoxed(typeArgument(call));
        return counted ? code.give(ownership.consume(word)) : toWord(word.value());
    }

    /** The argument as one scalar. A box is a temporary of the statement, and the word for void is zero. */
    private Operand.Word asWord(Term.Call call) {
        Type type = typeArgument(call);
        Operand value = terms.evaluate(call.arguments().getFirst());
        if (type == Primitive.VOID) {
            return new Operand.Word(code.constant(0), null);
        }
        return Scalars.isBoxed(type)
                ? cells.make(type, value)
                : forms.pack(value, type).word();
    }

    private Instruction toWord(Instruction value) {
        return value.type() == ValueType.F64 ? code.pure(Op.FLOAT_TO_BITS, value) : code.bits(value);
    }

    private Operand fromWord(Instruction word, Type type, boolean addsCount) {
        if (Scalars.isBoxed(type)) {
            Operand zero = structs.constant(type, 0);
            return addsCount ? cells.view(word, type, zero) : cells.adopt(word, type, zero);
        }
        if (!type.counted()) {
            return Operand.guaranteed(type == Primitive.F64 ? code.pure(Op.BITS_TO_FLOAT, word) : word);
        }
        return forms.unpack(ownership.own(addsCount ? code.view(word) : code.adopt(word), Scalars.stored(type)), type);
    }

    private void uncheckedPut(Term array, Term index, Term value) {
        Type type = ((ArrayType) array.type()).element();
        Instruction container = terms.operand(array, Places.storesAtOnce(type, value) && Borrows.survive(index));
        Instruction position = terms.value(index);
        Operand operand = terms.evaluate(value);
        storage.write(storage.element(container, position, type), type, operand, false);
    }

    private Instruction roomFor(Type type) {
        return Scalars.isBoxed(type)
                ? code.frameSlot(Math.max(Type.align(type.size(), Type.WORD), Type.WORD))
                : code.constant(0);
    }

    private Instruction onStack(Term.Call call, Instruction extraWords) {
        if (!(call.type() instanceof ClassType type) || type.counted() || !extraWords.isConstant()) {
            throw new CompileError(call.span(), "on_stack needs a raw class and a constant number of words");
        }
        int bytes = type.instanceSize() + Math.toIntExact(extraWords.immediate()) * Type.WORD;
        return code.frameSlot(Math.max(bytes, Type.WORD));
    }

    private Instruction atomic(Op op, Term.Call call, Instruction[] values) {
        Type type = requireRaw(typeArgument(call), call);
        Width width = Scalars.width(type);
        if (width.bytes() < Integer.BYTES || width == Width.F64 || type.isInline()) {
            throw new CompileError(call.span(), "an atomic operation needs a 32- or 64-bit integer");
        }
        int last = values.length - 1;
        return code.atomic(op, width, order(call, values[last]), Arrays.copyOf(values, last));
    }

    private Order order(Term.Call call, Instruction value) {
        for (Order order : Order.values()) {
            if (value.isConstant(program.constant(order))) {
                return order;
            }
        }
        throw new CompileError(call.span(), "a memory order must be RELAXED, ACQUIRE, RELEASE or ACQ_REL");
    }

    private static Type requireRaw(Type type, Term.Call call) {
        if (type.holdsReferences()) {
            throw new CompileError(
                    call.span(), "raw memory cannot hold the counted type " + type, "use give and adopt");
        }
        return type;
    }

    private static Type typeArgument(Term.Call call) {
        return call.routine().typeArguments().getFirst();
    }
}
