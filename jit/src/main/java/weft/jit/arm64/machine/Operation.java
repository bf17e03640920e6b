package weft.jit.arm64.machine;

import java.util.List;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Condition;
import weft.jit.ir.Detail;
import weft.jit.ir.Interruption;

/**
 * What a {@link MachineInstruction} does. The flags pass from one to the next within a block: nothing that the
 * allocator puts in between changes them.
 */
public sealed interface Operation {
    Jump JUMP = new Jump();
    Return RETURN = new Return();
    Receive RECEIVE = new Receive();
    Trap TRAP = new Trap();

    /** What ties an operation to its place. Each ties it at least as much as those of a lower level. */
    enum Effect {
        NONE(0),
        /** Sets or reads the flags, and so must keep its place. */
        FLAGS(1),
        /** Reads what never changes once it has been written. */
        READS_CONSTANT(2),
        READS(3),
        WRITES(4);

        private final int level;

        Effect(int level) {
            this.level = level;
        }

        public boolean exceeds(Effect other) {
            return level > other.level;
        }
    }

    /** A few fixed instructions that want nothing but registers. */
    record Compute(Template template, Effect effect) implements Operation {}

    /** A whole loop over memory. It works in its results, so none of them shares a register with an operand. */
    record Kernel(Template template) implements Operation {}

    /**
     * A load into the results or a store of the last operands. Two of either are adjacent in memory.
     *
     * @param local whether {@code offset} is into the frame's own memory, not from an address in the first operand
     */
    record Memory(Access access, long offset, boolean local, Effect effect) implements Operation {}

    /** Defines values that are in their registers already: the parameters, or the result of the call just made. */
    record Receive() implements Operation {}

    /** Clobbers the caller-saved registers. */
    record Call(Callee callee, Interruption interruption) implements Operation {}

    record Return() implements Operation {}

    record Jump() implements Operation {}

    /** Goes to successor 0 if the test passes, else to successor 1. */
    record Branch(Test test) implements Operation {}

    /** Goes to the successor that the table gives for its operand; for one beyond the table, to the last. */
    record JumpTable(List<Integer> table) implements Operation {}

    /** Ends a block that control never gets to the end of. */
    record Trap() implements Operation {}

    /** Copies a word between two {@link Locations}. Only the allocator makes these. */
    record Move(int from, int to) implements Operation {}

    /** Puts the value {@code constant} in the location {@code to}. Only the allocator makes these. */
    record Make(int constant, int to) implements Operation {}

    /** Where a call goes. */
    sealed interface Callee {
        record Direct(String symbol) implements Callee {}

        /** Compiled code whose address is in {@link Locations#INDIRECT}. */
        record Indirect() implements Callee {}

        /** A C function whose address is in {@link Locations#INDIRECT}. */
        record Foreign(int stackWords) implements Callee {}

        /** Instruction words that stand in the place of the call. */
        record Words(Detail.Code code) implements Callee {}
    }

    /** What a branch asks of the flags or of its operand. */
    sealed interface Test {
        Test inverted();

        record Flags(Condition condition) implements Test {
            @Override
            public Test inverted() {
                return new Flags(condition.inverted());
            }
        }

        record Zero(boolean isZero) implements Test {
            @Override
            public Test inverted() {
                return new Zero(!isZero);
            }
        }

        record Bit(int bit, boolean isZero) implements Test {
            @Override
            public Test inverted() {
                return new Bit(bit, !isZero);
            }
        }
    }
}
