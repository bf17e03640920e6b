package weft.jit.arm64.emit;

import weft.jit.abi.Abi;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.code.Frame;

/**
 * Where things are in a frame. From the top down there are the saved registers, the record that x29 points to, and the
 * stack arguments of calls. Spill slots and locals go on top while one instruction can still push the whole frame, and
 * otherwise above the stack arguments.
 *
 * @param pushed the bytes from the record up
 * @param slotBase the offset from sp of the first spill slot, and {@code localBase} that of the locals
 */
record FrameLayout(Frame frame, int pushed, int slotBase, int localBase) {
    private static final int STACK_ALIGNMENT = 16;

    /** The most that the {@code ldp} of the record can add to sp. */
    private static final int LARGEST_PUSH = 496;

    static FrameLayout of(MachineFunction function) {
        int general = (int) function.savedRegisters;
        int saves = Abi.FRAME_SAVES.bytes + Long.bitCount(function.savedRegisters) * Long.BYTES;
        int slots = function.slotCount * Long.BYTES;
        int own = Math.addExact(slots, function.localBytes);
        int outgoing = function.outgoingWords * Long.BYTES;
        if (own <= LARGEST_PUSH - saves) {
            int below = align(outgoing);
            return new FrameLayout(new Frame(general, below), align(saves + own), below + saves, below + saves + slots);
        }
        return new FrameLayout(new Frame(general, align(outgoing + own)), align(saves), outgoing, outgoing + slots);
    }

    static int align(int bytes) {
        return (bytes + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
    }

    int size() {
        return pushed + frame.bytesBelow();
    }

    /** The offset from sp of a location that is not a register. */
    int offset(int location) {
        return (Locations.isOutgoing(location) ? 0 : slotBase) + Locations.index(location) * Long.BYTES;
    }
}
