package weft.jit.ir;

import java.util.HashMap;
import java.util.Map;

/** A word that may be assigned many times. {@link Variables} turns it into SSA values. */
public final class Variable {
    private final ValueType type;

    /** Its latest value in each block that has read or written it; once the code is whole, its value at the end. */
    final Map<Block, Instruction> values = new HashMap<>();

    public Variable(ValueType type) {
        this.type = type;
    }

    public ValueType type() {
        return type;
    }
}
