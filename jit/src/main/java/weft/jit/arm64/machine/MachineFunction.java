package weft.jit.arm64.machine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function's blocks, the first being its entry, and its values.
 *
 * <p>A value is an int. One below {@link Locations#REGISTER_COUNT} is that register itself, which must be one that is
 * never allocated, such as the context or the zero register.
 */
public final class MachineFunction {
    public List<MachineBlock> blocks = new ArrayList<>();

    /** The words of stack arguments that its calls need. */
    public int outgoingWords;

    /** The words that spilled values need. */
    public int slotCount;

    /** The bytes that {@link Constant.Local} addresses point into. */
    public int localBytes;

    /** The callee-saved registers that it writes. */
    public long savedRegisters;

    /** Whether it looks at its own frame, which must then stand from the first instruction on. */
    public boolean inspectsFrame;

    /** Whether it takes arguments from its caller's stack, through {@link Locations#INDIRECT}. */
    public boolean hasStackParameters;

    /** Whether a loop of its own compares the stack pointer with the limit. */
    public boolean hasLoopCheck;

    private final BitSet floats = new BitSet();
    private final List<@Nullable Constant> constants = new ArrayList<>();
    private final Map<Long, Integer> integers = new HashMap<>();
    private final Map<Long, Integer> doubles = new HashMap<>();
    private final Map<Constant, Integer> addresses = new HashMap<>();

    public MachineFunction() {
        for (int register = 0; register < Locations.REGISTER_COUNT; register++) {
            newValue(Locations.isFloat(register));
        }
    }

    public MachineBlock addBlock(boolean cold) {
        MachineBlock block = new MachineBlock(blocks.size(), cold);
        blocks.add(block);
        return block;
    }

    public MachineBlock entry() {
        return blocks.get(0);
    }

    public int newValue(boolean isFloat) {
        floats.set(constants.size(), isFloat);
        constants.add(null);
        return constants.size() - 1;
    }

    /** The one value that has these bits in this kind of register. */
    public int bits(long bits, boolean isFloat) {
        Map<Long, Integer> known = isFloat ? doubles : integers;
        Integer value = known.get(bits);
        if (value == null) {
            value = newConstant(new Constant.Bits(bits), isFloat);
            known.put(bits, value);
        }
        return value;
    }

    /** The one value that is this address. */
    public int address(Constant address) {
        Integer value = addresses.get(address);
        if (value == null) {
            value = newConstant(address, false);
            addresses.put(address, value);
        }
        return value;
    }

    private int newConstant(Constant constant, boolean isFloat) {
        int value = newValue(isFloat);
        constants.set(value, constant);
        return value;
    }

    /** The size of an array indexed by value. */
    public int valueLimit() {
        return constants.size();
    }

    public boolean isFloat(int value) {
        return floats.get(value);
    }

    /** Bit n of these words is set if value n is a float. */
    public long[] floatWords() {
        return floats.toLongArray();
    }

    /** The registers that can hold {@code value}. */
    public long registersFor(int value) {
        return Locations.ALLOCATABLE & (isFloat(value) ? Locations.FLOAT : Locations.GENERAL);
    }

    public boolean isConstant(int value) {
        return constants.get(value) != null;
    }

    /** Whether an instruction or a phi defines it, so that it has a lifetime. */
    public boolean isVariable(int value) {
        return value >= Locations.REGISTER_COUNT && constants.get(value) == null;
    }

    public Constant constant(int value) {
        return Objects.requireNonNull(constants.get(value));
    }
}
