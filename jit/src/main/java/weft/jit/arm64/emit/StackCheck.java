package weft.jit.arm64.emit;

import java.util.function.ToIntFunction;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Callee;
import weft.jit.ir.Detail;

/**
 * What a function asks of the stack.
 *
 * @param need its frame, and the most that any callee uses without checking
 * @param aboveLimit how much of that must lie above the limit; the rest fits in the slack below it
 */
record StackCheck(int need, int aboveLimit) {
    static StackCheck of(MachineFunction function, FramePlan plan, FrameLayout layout, ToIntFunction<String> needOf) {
        int deepest = 0;
        for (MachineBlock block : function.blocks) {
            for (MachineInstruction instruction : block.instructions) {
                if (instruction.operation instanceof Operation.Call call) {
                    deepest = Math.max(deepest, need(call.callee(), needOf));
                }
            }
        }
        int need = (plan.hasFrame() ? layout.size() : 0) + deepest;
        // A loop that ran with sp under the limit would take its check's slow path on every iteration.
        int underLoops = function.hasLoopCheck && plan.hasHotFrame() ? layout.size() : 0;
        return new StackCheck(need, Math.max(need - Abi.STACK_SLACK.bytes, underLoops));
    }

    private static int need(Callee callee, ToIntFunction<String> needOf) {
        return switch (callee) {
            case Callee.Direct direct -> needOf.applyAsInt(direct.symbol());
            case Callee.Indirect _ -> 0;
            case Callee.Foreign _ -> needOf.applyAsInt(RuntimeFunction.CALL_FOREIGN.symbol());
            case Callee.Words words -> {
                int deepest = 0;
                for (Detail.Word word : words.code().words()) {
                    deepest = Math.max(deepest, word.symbol() == null ? 0 : needOf.applyAsInt(word.symbol()));
                }
                yield deepest;
            }
        };
    }
}
