package weft.jit.arm64.emit;

import java.util.Arrays;
import java.util.List;
import weft.jit.arm64.machine.Constant;
import weft.jit.arm64.machine.FrameRegion;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;

/**
 * Shrink-wrapping: which blocks run inside the frame, and where the stack is checked.
 *
 * <p>The check may suspend the code, move it to another context or unwind as if the function had not been entered. So
 * it goes with the push of the frame only if all that runs before could be done again, and otherwise at the entry.
 */
final class FramePlan {
    /** With more hot pushes than this, one at the entry is better. */
    private static final int MOST_HOT_PUSHES = 2;

    /** With more pushes on cold paths than this, they would be most of the code. */
    private static final int MOST_PUSHES = 24;

    private final MachineFunction function;
    private final boolean[] framed;
    private int hotPushes;
    private int pushes;
    private boolean pops;
    private final boolean checksAtEntry;

    FramePlan(MachineFunction function) {
        this.function = function;
        List<MachineBlock> blocks = function.blocks;
        boolean[] need = new boolean[blocks.size()];
        // By block: whether something that cannot be repeated may have run by its end.
        boolean[] pastSideEffect = new boolean[blocks.size()];
        for (MachineBlock block : blocks) {
            for (MachineInstruction instruction : block.instructions) {
                need[block.index] |= needsFrame(instruction);
                pastSideEffect[block.index] |= !isRepeatable(instruction);
            }
        }
        framed = FrameRegion.around(function, need);
        FrameRegion.spread(blocks, pastSideEffect);
        boolean pushesTooLateToCheck = countFrameEdges(pastSideEffect);
        // The address of a local may be kept anywhere, so a frame that has one stands until the function returns.
        boolean losesLocals = pops && function.localBytes > 0;
        if (function.inspectsFrame || losesLocals || hotPushes > MOST_HOT_PUSHES || pushes > MOST_PUSHES) {
            Arrays.fill(framed, true);
        }
        checksAtEntry = framed[0] || pops || pushesTooLateToCheck;
    }

    /** Counts the edges into and out of the frame, and answers whether a check on one would come too late. */
    private boolean countFrameEdges(boolean[] pastSideEffect) {
        boolean tooLate = false;
        for (MachineBlock block : function.blocks) {
            for (MachineBlock successor : block.successors) {
                pops |= framed[block.index] && !framed[successor.index];
                if (!framed[block.index] && framed[successor.index]) {
                    pushes++;
                    hotPushes += successor.cold ? 0 : 1;
                    tooLate |= (pastSideEffect[block.index] || block.cold) && !onlyPanics(successor);
                }
            }
        }
        return tooLate;
    }

    private boolean needsFrame(MachineInstruction instruction) {
        for (int location : instruction.resultLocations) {
            if (isInFrame(location)) {
                return true;
            }
        }
        return switch (instruction.operation) {
            case Operation.Call call ->
                !(call.callee() instanceof Operation.Callee.Words words) || CallWriter.links(words.code());
            case Operation.Move move -> isInFrame(move.from()) || isInFrame(move.to());
            case Operation.Make make ->
                isInFrame(make.to()) || function.constant(make.constant()) instanceof Constant.Local;
            case Operation.Memory memory -> memory.local();
            default -> false;
        };
    }

    private static boolean isInFrame(int location) {
        return !Locations.isRegister(location) || Locations.isIn(Locations.CALLEE_SAVED, location);
    }

    private static boolean isRepeatable(MachineInstruction instruction) {
        for (int location : instruction.operandLocations) {
            if (location == Locations.CONTEXT) {
                return false;
            }
        }
        if (instruction.operation instanceof Operation.Move move) {
            return move.from() != Locations.CONTEXT;
        }
        return !instruction.effect().exceeds(Operation.Effect.READS_CONSTANT);
    }

    /** Whether it does nothing but make a call that neither returns nor has anything to clean up. */
    static boolean onlyPanics(MachineBlock block) {
        int count = block.instructions.size();
        if (!block.cold || !(block.last().operation instanceof Operation.Trap)) {
            return false;
        }
        for (int i = 0; i < count - 2; i++) {
            if (!isRepeatable(block.instructions.get(i))) {
                return false;
            }
        }
        return true;
    }

    boolean isFramed(MachineBlock block) {
        return framed[block.index];
    }

    boolean hasFrame() {
        return framed[0] || pushes > 0;
    }

    /** Whether some hot block runs with sp below where it was on entry. */
    boolean hasHotFrame() {
        return framed[0] || hotPushes > 0;
    }

    boolean checksAtEntry() {
        return checksAtEntry;
    }

    /** Whether the frame is pushed at the start of {@code block}. An edge into a merge has it before the jump instead. */
    boolean pushesOnEntry(MachineBlock block) {
        return isFramed(block)
                && (block.predecessors.isEmpty() || (!block.isMerge() && !isFramed(block.predecessors.get(0))));
    }
}
