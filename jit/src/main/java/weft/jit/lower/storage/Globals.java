package weft.jit.lower.storage;

import java.util.HashMap;
import java.util.Map;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * Finds globals. One that only a script's top-level code names is a variable of that code. Globals are never released,
 * so a counted one is also copied, unshared, to its cell, where the leak check sees it however the script ends.
 */
public final class Globals {
    private final Builder code;
    private final Routine routine;
    private final SymbolTable symbols;
    private final Checks checks;
    private final Storage storage;
    private final Map<Global, Variable> variables = new HashMap<>();

    public Globals(Builder code, Routine routine, SymbolTable symbols, Checks checks, Storage storage) {
        this.code = code;
        this.routine = routine;
        this.symbols = symbols;
        this.checks = checks;
        this.storage = storage;
    }

    /** For any use but an assignment. It panics if the global has no value yet. */
    public Location locateInitialised(Global global) {
        Global flag = global.flagFor(routine);
        if (flag != null) {
            checks.initialised(storage.borrow(cell(flag), flag.type()), global);
        }
        return locate(global);
    }

    /** For an assignment, which gives the global a value if it has none yet. */
    public Location locateToAssign(Global global) {
        Global flag = global.flagFor(routine);
        if (flag != null) {
            storage.write(cell(flag), flag.type(), Operand.guaranteed(code.constant(1)), false);
        }
        return locate(global);
    }

    private Location locate(Global global) {
        if (global.needsCell()) {
            return cell(global);
        }
        Variable variable = variables.get(global);
        if (variable == null) {
            variable = new Variable(Scalars.valueType(global.type()));
            Function function = code.function();
            code.writeAtEnd(variable, function.entry(), function.constant(variable.type(), 0));
            variables.put(global, variable);
        }
        return new Location.Register(variable, null, global.type().counted() ? cell(global) : null);
    }

    private Location.Memory cell(Global global) {
        Instruction cell = code.address(symbols.mention(new Entity.GlobalCell(global)));
        // Any immortal object will do as the owner: it tells a store that the slot is shared.
        Instruction immortal = global.type().counted() ? code.address(symbols.text("")) : cell;
        return new Location.Memory(cell, 0, Alias.global(global.symbol()).fixedIf(!global.reassigned()), immortal);
    }
}
