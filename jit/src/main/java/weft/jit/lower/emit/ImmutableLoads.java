package weft.jit.lower.emit;

import weft.jit.abi.Abi;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/** Loads the words that never change once their object exists. */
public final class ImmutableLoads {
    private ImmutableLoads() {}

    static Instruction word(Builder code, Instruction base, int offset) {
        return code.load(Width.I64, Alias.IMMUTABLE, base, offset);
    }

    /** Of an array or a string that is not null. */
    public static Instruction length(Builder code, Instruction sequence) {
        return word(code, sequence, Abi.ARRAY_LENGTH.bytes);
    }

    public static Instruction lengthOrZero(Builder code, Instruction sequence) {
        return code.add(Op.LOAD_OR_ZERO, ValueType.I64, sequence).setImmediate(Abi.ARRAY_LENGTH.bytes);
    }
}
