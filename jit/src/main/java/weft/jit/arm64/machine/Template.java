package weft.jit.arm64.machine;

import weft.jit.arm64.isa.GprOrZr;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Transferred;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;

/** An instruction that is waiting for its registers. */
@FunctionalInterface
public interface Template {
    /** Answers the last instruction, having passed any that come before it to {@link Registers#first}. */
    Insn fill(Registers registers);

    /** The registers that one machine instruction was given. */
    interface Registers {
        X resultX(int result);

        V resultV(int result);

        default X result() {
            return resultX(0);
        }

        default V resultV() {
            return resultV(0);
        }

        /** An operand that may be the zero register. */
        GprOrZr z(int operand);

        X x(int operand);

        V v(int operand);

        /** What a load or a store moves: the result if there is one, else the last operand. */
        Transferred data();

        void first(Insn insn);

        /** Has the linker put the offset of {@code symbol} within its page into the next instruction. */
        void addPageOffset(String symbol);
    }
}
