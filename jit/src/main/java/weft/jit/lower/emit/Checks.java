package weft.jit.lower.emit;

import java.util.HashSet;
import java.util.Set;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * Emits the null, bounds and division checks, and the check that lets the runtime interrupt a loop. An unchecked
 * routine has none of them.
 */
public final class Checks {
    private final Builder code;
    private final SymbolTable symbols;
    private final Interruptions interruptions;
    private final CleanUpStack cleanUps;
    private final CallEmitter emitter;
    private final boolean enabled;
    private final Set<Instruction> neverNull = new HashSet<>();

    public Checks(
            Builder code,
            Routine routine,
            SymbolTable symbols,
            Interruptions interruptions,
            CleanUpStack cleanUps,
            CallEmitter emitter) {
        this.code = code;
        this.symbols = symbols;
        this.interruptions = interruptions;
        this.cleanUps = cleanUps;
        this.emitter = emitter;
        enabled = !routine.is(Routine.Trait.UNCHECKED);
    }

    public void assumeNotNull(Instruction reference) {
        neverNull.add(reference);
    }

    public void notNull(Instruction reference) {
        if (enabled && reference.op() != Op.ADDRESS && !neverNull.contains(reference)) {
            require(code.pure(Op.NE, reference, code.constant(0)), RuntimeFunction.PANIC_NULL);
        }
    }

    public void inBounds(Instruction array, Instruction index) {
        if (enabled) {
            notNull(array);
            Instruction length = ImmutableLoads.length(code, array);
            require(code.pure(Op.ULT, index, length), RuntimeFunction.PANIC_INDEX, index, length);
        }
    }

    public void divisor(Instruction divisor) {
        if (enabled && (!divisor.isConstant() || divisor.isConstant(0))) {
            require(code.pure(Op.NE, divisor, code.constant(0)), RuntimeFunction.PANIC_DIVISION);
        }
    }

    public void initialised(Instruction flag, Global global) {
        if (enabled) {
            Instruction name = code.address(symbols.text(global.toString()));
            require(code.pure(Op.NE, flag, code.constant(0)), RuntimeFunction.PANIC_UNINITIALISED, name);
        }
    }

    public void backEdge() {
        if (enabled) {
            cleanUps.mayUnwind(interruptions.ofLoop()).check();
        }
    }

    private void require(Instruction condition, RuntimeFunction panic, Instruction... arguments) {
        Block holds = code.newBlock();
        Block fails = code.newBlock();
        code.branch(condition, holds, fails, Hint.LIKELY);
        code.switchTo(fails);
        emitter.uninterrupted(panic, arguments);
        code.unreachable();
        code.switchTo(holds);
    }
}
