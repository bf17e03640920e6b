package weft.jit.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A word that may be assigned many times. {@link Variables} turns it into SSA values. */
public final class Variable {
    private final ValueType type;

    /** Its latest value in each block that has read or written it. */
    final Map<Block, Instruction> values = new HashMap<>();

    /** The blocks that write it, perhaps with repeats. */
    final List<Block> writers = new ArrayList<>();

    /** What stands for its value at the start of each block that reads it before writing it. */
    final List<Instruction> placeholders = new ArrayList<>();

    public Variable(ValueType type) {
        this.type = type;
    }

    public ValueType type() {
        return type;
    }
}
