package weft.jit.arm64;

import java.util.function.ToIntFunction;
import weft.jit.arm64.emit.Emitter;
import weft.jit.arm64.machine.BlockOrder;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Sinking;
import weft.jit.arm64.regalloc.RegisterAllocator;
import weft.jit.arm64.select.Selector;
import weft.jit.code.CompiledFunction;
import weft.jit.ir.Function;

/** Turns one function into machine code. */
public final class Backend {
    private Backend() {}

    /**
     * Compiles {@code function}, whose blocks must be in reverse postorder, without changing it.
     *
     * @param stackNeedOf the {@link CompiledFunction#stackNeed} of a symbol that the code calls
     */
    public static CompiledFunction compile(Function function, ToIntFunction<String> stackNeedOf) {
        if (function.has(Function.Flag.NAKED)) {
            return Emitter.emitNaked(function);
        }
        MachineFunction machine = Selector.select(function);
        BlockOrder.apply(machine);
        Sinking.apply(machine);
        RegisterAllocator.allocate(machine);
        return Emitter.emit(function, machine, stackNeedOf);
    }
}
