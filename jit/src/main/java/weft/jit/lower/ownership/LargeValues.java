package weft.jit.lower.ownership;

import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.ValueType;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.Type;

/**
 * Moves {@linkplain Scalars#isLarge large values}, each by one call of the runtime, so that the code is the same size
 * however many leaves they have. None of these calls checks or unwinds. The IR knows nothing of the counts in a large
 * value: it sees only an address.
 */
public final class LargeValues {
    private final Builder code;
    private final SymbolTable symbols;
    private final CleanUpStack cleanUps;

    public LargeValues(Builder code, SymbolTable symbols, CleanUpStack cleanUps) {
        this.code = code;
        this.symbols = symbols;
        this.cleanUps = cleanUps;
    }

    /** Uninitialised room in the frame. */
    public Instruction room(Type type) {
        return code.frameSlot(Scalars.bytesInWords(type));
    }

    public Instruction zero(Type type) {
        Instruction value = room(type);
        call(RuntimeFunction.CLEAR_VALUE, value, code.constant(type.size()));
        return value;
    }

    /** Copies the bytes, and changes no count. */
    public void copy(Type type, Instruction to, Instruction from) {
        call(RuntimeFunction.COPY_VALUE, to, from, code.constant(type.size()));
    }

    /** A copy in the frame, which has no counts of its own. */
    public Instruction copyToFrame(Type type, Instruction from) {
        Instruction value = room(type);
        copy(type, value, from);
        return value;
    }

    /** A copy in the frame, with counts, of a slot that another processor may be storing to. */
    public Instruction load(Type type, Instruction slot) {
        if (!type.holdsReferences()) {
            return copyToFrame(type, slot);
        }
        Instruction value = room(type);
        call(RuntimeFunction.LOAD_VALUE, descriptor(type), value, slot);
        return value;
    }

    /** Stores a value that holds references, with its counts, and answers the old one with the slot's counts. */
    public Instruction swap(Type type, Instruction owner, Instruction slot, Instruction value) {
        Instruction old = room(type);
        call(RuntimeFunction.SWAP_VALUE, descriptor(type), code.bits(owner), slot, value, old);
        return old;
    }

    void retain(Type type, Instruction value) {
        call(RuntimeFunction.RETAIN_VALUE, descriptor(type), value);
    }

    Instruction descriptor(Type type) {
        return code.address(symbols.type(type));
    }

    private void call(RuntimeFunction function, Instruction... arguments) {
        cleanUps.mayUnwind(Interruption.NONE).call(function.symbol(), ValueType.VOID, arguments);
    }
}
