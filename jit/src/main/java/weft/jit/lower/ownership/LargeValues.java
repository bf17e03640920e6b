package weft.jit.lower.ownership;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.ValueType;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Scalars.Leaf;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.Type;

/**
 * Moves {@linkplain Scalars#isLarge large values}, most by one call of the runtime, so that the code stays small however
 * many leaves they have. None of these calls checks or unwinds. The IR knows nothing of the counts in a large
 * value: it sees only an address.
 */
public final class LargeValues {
    /** A value with no references and no more leaves than this is moved inline, where the optimiser can see it. */
    private static final int MOST_LEAVES_MOVED_INLINE = 16;

    /** Smaller room is not used twice, so that the optimiser can remove each piece whose address stays unknown. */
    private static final int FEWEST_BYTES_REUSED = MOST_LEAVES_MOVED_INLINE * Type.WORD + 1;

    private final Builder code;
    private final SymbolTable symbols;
    private final CleanUpStack cleanUps;
    private final List<Instruction> roomInUse = new ArrayList<>();
    private final Map<Long, List<Instruction>> freeRoomBySize = new HashMap<>();

    public LargeValues(Builder code, SymbolTable symbols, CleanUpStack cleanUps) {
        this.code = code;
        this.symbols = symbols;
        this.cleanUps = cleanUps;
    }

    /** Uninitialised room in the frame, which lasts until it is {@linkplain #freeRoomSince freed}. */
    public Instruction room(Type type) {
        int bytes = Math.max(Type.WORD, Scalars.bytesInWords(type));
        if (bytes < FEWEST_BYTES_REUSED) {
            return code.frameSlot(bytes);
        }
        List<Instruction> free = freeRoomBySize.get((long) bytes);
        roomInUse.add(free == null || free.isEmpty() ? code.frameSlot(bytes) : free.removeLast());
        return roomInUse.getLast();
    }

    public int mark() {
        return roomInUse.size();
    }

    /** Says that the values made since the mark are dead, so that a frame does not grow with each statement. */
    public void freeRoomSince(int mark) {
        while (roomInUse.size() > mark) {
            Instruction room = roomInUse.removeLast();
            freeRoomBySize
                    .computeIfAbsent(room.immediate(), _ -> new ArrayList<>())
                    .add(room);
        }
    }

    public Instruction zero(Type type) {
        Instruction value = room(type);
        if (!movesInline(type)) {
            call(RuntimeFunction.CLEAR_VALUE, value, code.constant(type.size()));
            return value;
        }
        for (Leaf leaf : Scalars.inMemory(type)) {
            code.store(
                    leaf.width(),
                    Alias.RAW,
                    value,
                    leaf.offset(),
                    code.function().constant(leaf.valueType(), 0));
        }
        return value;
    }

    /** Copies the bytes, and changes no count. */
    public void copy(Type type, Instruction to, Instruction from) {
        if (!movesInline(type)) {
            call(RuntimeFunction.COPY_VALUE, to, from, code.constant(type.size()));
            return;
        }
        for (Leaf leaf : Scalars.inMemory(type)) {
            Instruction value = code.load(leaf.width(), Alias.RAW, from, leaf.offset());
            code.store(leaf.width(), Alias.RAW, to, leaf.offset(), value);
        }
    }

    private static boolean movesInline(Type type) {
        return !type.holdsReferences()
                && type.size() < FEWEST_BYTES_REUSED
                && Scalars.inMemory(type).size() <= MOST_LEAVES_MOVED_INLINE;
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
