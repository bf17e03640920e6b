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

    /** For any use but an assignment. It panics if the global has no value yet. */
    Location locateInitialised(Global global) {
        Global flag = global.flagFor(body.routine);
        if (flag != null) {
            body.checks.initialised(body.places.glimpse(cell(flag), flag.type()), global);
        }
        return locate(global);
    }

    /** For an assignment, which gives the global a value if it has none yet. */
    Location locateToAssign(Global global) {
        Global flag = global.flagFor(body.routine);
        if (flag != null) {
            body.places.write(cell(flag), flag.type(), Operand.lasting(code.constant(1)), false);
        }
        return locate(global);
    }

    private Location locate(Global global) {
        if (global.needsCell()) {
            return cell(global);
        }
        Variable variable = variables.get(global);
        if (variable == null) {
            variable = new Variable(Layouts.valueType(global.type()));
            Function function = code.function();
            code.writeAtEnd(variable, function.entry(), function.constant(variable.type(), 0));
            variables.put(global, variable);
        }
        return new Location.Register(variable, null, global.type().counted() ? cell(global) : null);
    }

    private Location.Memory cell(Global global) {
        Instruction cell = code.address(body.registry.mention(new Entity.GlobalCell(global)));
        Instruction immortal = global.type().counted() ? code.address(body.registry.text("")) : cell;
        return new Location.Memory(cell, 0, Alias.global(global.symbol()).fixedIf(!global.reassigned()), immortal);
    }
}
