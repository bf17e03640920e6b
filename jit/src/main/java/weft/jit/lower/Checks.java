package weft.jit.lower;

import java.util.HashSet;
import java.util.Set;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Op;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/** The checks that keep code safe and loops stoppable. An unchecked routine has none of them. */
final class Checks {
    private final BodyLowering body;
    private final Builder code;
    private final boolean wanted;
    private final Set<Instruction> neverNull = new HashSet<>();

    Checks(BodyLowering body, Builder code, Routine routine) {
        this.body = body;
        this.code = code;
        wanted = !routine.is(Routine.Trait.UNCHECKED);
    }

    void assumeNotNull(Instruction reference) {
        neverNull.add(reference);
    }

    void notNull(Instruction reference) {
        if (wanted && reference.op() != Op.ADDRESS && !neverNull.contains(reference)) {
            require(code.pure(Op.NE, reference, code.constant(0)), RuntimeFunction.PANIC_NULL);
        }
    }

    void inBounds(Instruction array, Instruction index) {
        if (wanted) {
            notNull(array);
            Instruction length = body.places.length(array);
            require(code.pure(Op.ULT, index, length), RuntimeFunction.PANIC_INDEX, index, length);
        }
    }

    void divisor(Instruction divisor) {
        if (wanted && (!divisor.isConstant() || divisor.isConstant(0))) {
            require(code.pure(Op.NE, divisor, code.constant(0)), RuntimeFunction.PANIC_DIVISION);
        }
    }

    void initialised(Instruction flag, Global global) {
        if (wanted) {
            Instruction name = code.address(body.registry.text(global.toString()));
            require(code.pure(Op.NE, flag, code.constant(0)), RuntimeFunction.PANIC_UNINITIALISED, name);
        }
    }

    void backEdge() {
        if (wanted) {
            body.scopes.guarded(body.interruptions.ofLoop()).check();
        }
    }

    private void require(Instruction condition, RuntimeFunction panic, Instruction... arguments) {
        Block holds = code.newBlock();
        Block fails = code.newBlock();
        code.branch(condition, holds, fails, Hint.LIKELY);
        code.switchTo(fails);
        body.calls.call(body.program.routine(panic), Interruption.NONE, arguments);
        code.unreachable();
        code.switchTo(holds);
    }
}
