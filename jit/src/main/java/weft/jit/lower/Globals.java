package weft.jit.lower;

import java.util.HashMap;
import java.util.Map;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.types.Global;

/**
 * Finds globals. One that only a script's top-level code names is a variable of that code. Globals are never
 * released, so a counted one is also copied, unshared, to its cell, where the leak check sees it however the script ends.
 */
final class Globals {
    private final BodyLowering body;
    private final Builder code;
    private final Map<Global, Variable> variables = new HashMap<>();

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
        }
        return new Location.Register(variable, null, global.type().counted() ? cell(global) : null);
    }

    private Location.Memory cell(Global global) {
        Instruction cell = code.address(body.registry.mention(new Entity.GlobalCell(global)));
        Instruction immortal = global.type().counted() ? code.address(body.registry.text("")) : cell;
        return new Location.Memory(cell, 0, Alias.global(global.symbol()), immortal);
    }
}
