package weft.jit.lower.emit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Program;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Emits the calls and allocations of one routine, each with its landing pad and its {@link Interruption}. */
public final class CallEmitter {
    private final Builder code;
    private final Routine routine;
    private final Program program;
    private final SymbolTable symbols;
    private final Interruptions interruptions;
    private final CleanUpStack cleanUps;
    private final LargeValues largeValues;

    public CallEmitter(
            Builder code,
            Routine routine,
            Program program,
            SymbolTable symbols,
            Interruptions interruptions,
            CleanUpStack cleanUps,
            LargeValues largeValues) {
        this.code = code;
        this.routine = routine;
        this.program = program;
        this.symbols = symbols;
        this.interruptions = interruptions;
        this.cleanUps = cleanUps;
        this.largeValues = largeValues;
    }

    /** Answers the leaves of the result. */
    public List<Instruction> call(Routine callee, Interruption interruption, Instruction... arguments) {
        Type type = callee.type().result();
        List<Instruction> result = withResult(
                type,
                arguments,
                words -> cleanUps.mayUnwind(interruption).call(symbols.code(callee), Scalars.resultTypes(type), words));
        if (callee.is(Routine.Trait.NORETURN)) {
            code.unreachable();
        }
        return result;
    }

    private List<Instruction> withResult(
            Type type, Instruction[] arguments, Function<Instruction[], List<Instruction>> call) {
        if (Scalars.isLarge(type)) {
            Instruction[] words = Arrays.copyOf(arguments, arguments.length + 1);
            words[arguments.length] = largeValues.room(type);
            List<Instruction> _ = call.apply(words);
            return List.of(words[arguments.length]);
        }
        List<Instruction> result = call.apply(arguments);
        return type == Primitive.VOID ? List.of(code.constant(0)) : result;
    }

    /** Calls a function of the runtime that the source does not name. */
    public Instruction runtime(RuntimeFunction name, Instruction... arguments) {
        Routine callee = program.routine(name);
        List<ValueType> types = Scalars.parameterTypes(callee);
        Instruction[] words = new Instruction[arguments.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = types.get(i) == ValueType.REF ? arguments[i] : code.bits(arguments[i]);
        }
        return call(callee, interruptions.ofRuntimeCall(), words).getFirst();
    }

    /** Calls a function of the runtime where nothing may interrupt, as when a check has failed. */
    public void uninterrupted(RuntimeFunction name, Instruction... arguments) {
        call(program.routine(name), Interruption.NONE, arguments);
    }

    /** Answers the leaves of the result. */
    public List<Instruction> indirect(
            Instruction target, Type result, Interruption interruption, Instruction... arguments) {
        return withResult(
                result,
                arguments,
                words -> cleanUps.mayUnwind(interruption).callIndirect(target, Scalars.resultTypes(result), words));
    }

    /**
     * Calls C.
     *
     * @param target emits the function's address. That comes last, so that it need not be kept across another call.
     * @param mayBlock whether the runtime is told before and after the call
     */
    public Instruction foreign(Supplier<Instruction> target, boolean mayBlock, Type result, Instruction... arguments) {
        if (mayBlock) {
            runtime(RuntimeFunction.ENTER_FOREIGN, code.constant(routine.is(Routine.Trait.LIBRARY) ? 0 : 1));
        }
        Instruction address = target.get();
        ValueType type = result == Primitive.VOID ? ValueType.VOID : Scalars.valueType(result);
        Instruction value = cleanUps.mayUnwind(Interruption.NONE).callForeign(address, type, arguments);
        if (mayBlock) {
            runtime(RuntimeFunction.LEAVE_FOREIGN);
        }
        return result == Primitive.VOID ? code.constant(0) : fromForeign(code, value, result);
    }

    /** Extends a value from C or from instruction words, which leave the bits above the type's width undefined. */
    public static Instruction fromForeign(Builder code, Instruction value, Type type) {
        Instruction extended = code.extend(value, Scalars.width(type));
        return type == Primitive.BOOL ? code.pure(Op.NE, extended, code.constant(0)) : extended;
    }

    /** A zeroed object, with a count. */
    public Instruction newObject(Entity.Descriptor descriptor, Detail.Shape shape) {
        return cleanUps.mayUnwind(interruptions.ofRuntimeCall()).newObject(symbols.mention(descriptor), shape);
    }
}
