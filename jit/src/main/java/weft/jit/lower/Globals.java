package weft.jit.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.types.Global;

/**
 * Finds globals. One that only a script's top-level code names is a variable of that code. Globals are never
 * released, so on every way out each counted one is left in its cell, where the leak check can see it.
 */
final class Globals {
    private final BodyLowering body;
    private final Builder code;
    private final Map<Global, Variable> variables = new HashMap<>();
    private final List<Global> counted = new ArrayList<>();
    private @Nullable Block pad;

    Globals(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Location locate(Global global) {
        if (global.needsCell()) {
            return cell(global);
        }
        Variable variable = variables.get(global);
        if (variable == null) {
            variable = new Variable(Layouts.valueType(global.type()));
            Function function = code.function();
            code.writeAtEnd(variable, function.entry(), function.constant(variable.type(), global.initialBits()));
            variables.put(global, variable);
            if (global.type().counted()) {
                keep(global);
            }
        }
        return new Location.Register(variable, null);
    }

    private Location.Memory cell(Global global) {
        Instruction cell = code.address(body.registry.mention(new Entity.GlobalCell(global)));
        Instruction immortal = global.type().counted() ? code.address(body.registry.text("")) : cell;
        return new Location.Memory(cell, 0, Alias.global(global.symbol()), immortal);
    }

    private void keep(Global global) {
        counted.add(global);
        if (pad == null) {
            pad = code.newBlock();
            body.scopes.setLastPad(pad);
        }
    }

    /** Whether {@link #putAway} has anything to do, for the code lowered so far. */
    boolean holdCounts() {
        return !counted.isEmpty();
    }

    void putAway() {
        for (Global global : counted) {
            Location.Memory cell = cell(global);
            code.store(
                    Width.REF, cell.alias(), cell.base(), 0, code.read(Objects.requireNonNull(variables.get(global))));
        }
    }

    void finish() {
        if (pad != null) {
            code.switchTo(pad);
            putAway();
            code.unwind();
        }
    }
}
