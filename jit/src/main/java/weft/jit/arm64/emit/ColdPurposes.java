package weft.jit.arm64.emit;

import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.code.ColdRange.Purpose;
import weft.jit.ir.Position;

/** Works out what each cold block is for, from how it is reached, what it calls and where it was inlined from. */
final class ColdPurposes {
    /** How many jumps are followed in search of a call. */
    private static final int LOOKAHEAD = 3;

    private ColdPurposes() {}

    /** By block index; null for a hot block. */
    static @Nullable Purpose[] of(MachineFunction function) {
        @Nullable Purpose[] purposes = new Purpose[function.blocks.size()];
        for (MachineBlock block : function.blocks) {
            if (block.cold) {
                MachineBlock from = block.predecessors.get(0);
                for (MachineBlock other : block.predecessors) {
                    from = other.index < from.index ? other : from;
                }
                purposes[block.index] = purpose(block, from, purposes[from.index]);
            }
        }
        return purposes;
    }

    private static Purpose purpose(MachineBlock block, MachineBlock from, @Nullable Purpose inherited) {
        if (inherited == Purpose.CLEAN_UP || (from.last().isCall() && from.successors.get(1) == block)) {
            return Purpose.CLEAN_UP;
        }
        Purpose found = byCallee(block);
        if (found == null) {
            found = inherited == null || inherited == Purpose.UNLIKELY ? byOrigin(from.last().position) : inherited;
        }
        return found;
    }

    private static @Nullable Purpose byCallee(MachineBlock start) {
        MachineBlock block = start;
        for (int step = 0; step < LOOKAHEAD && block.cold; step++) {
            for (MachineInstruction instruction : block.instructions) {
                if (instruction.operation instanceof Operation.Call call
                        && call.callee() instanceof Operation.Callee.Direct direct) {
                    return bySymbol(direct.symbol());
                }
            }
            if (block.successors.size() != 1) {
                break;
            }
            block = block.successors.get(0);
        }
        return null;
    }

    private static Purpose byOrigin(Position origin) {
        for (Position position = origin; position != null; position = position.inlinedAt()) {
            Purpose purpose = bySymbol(position.function());
            if (purpose != null) {
                return purpose;
            }
        }
        return Purpose.UNLIKELY;
    }

    private static @Nullable Purpose bySymbol(String symbol) {
        return switch (RuntimeFunction.withSymbol(symbol)) {
            case POLL -> Purpose.LOOP_CHECK;
            case PANIC_INDEX -> Purpose.BOUNDS;
            case PANIC_NULL -> Purpose.NULL;
            case PANIC_DIVISION -> Purpose.DIVISION;
            case PANIC -> Purpose.PANIC;
            case ALLOCATE -> Purpose.ALLOCATION;
            case RETAIN, RELEASE, LOAD_REFERENCE, BEGIN_LOAN, END_LOAN, SWAP_REFERENCE -> Purpose.COUNTING;
            case null, default -> null;
        };
    }
}
