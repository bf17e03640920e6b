package weft.jit.lower.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Registers;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Finds globals. One that only a script's top-level code names is a variable of that code. Globals are never released,
 * so its references are also copied, unshared, to its cell, where the leak check sees them however the script ends.
 */
public final class Globals {
    private final Builder code;
    private final Routine routine;
    private final SymbolTable symbols;
    private final Checks checks;
    private final Storage storage;
    private final Map<Global, Registers> variables = new HashMap<>();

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
            checks.initialised(storage.borrow(cell(flag), flag.type()).getFirst(), global);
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
        Type type = global.type();
        if (global.needsCell() || Scalars.isLarge(type)) {
            return cell(global);
        }
        Registers registers = variables.get(global);
        if (registers == null) {
            registers = Registers.of(Scalars.valueTypes(type.holdsReferences() ? Scalars.stored(type) : type));
            Function function = code.function();
            for (Variable variable : registers.variables()) {
                code.writeAtEnd(variable, function.entry(), function.constant(variable.type(), 0));
            }
            variables.put(global, registers);
        }
        return type.holdsReferences()
                ? new Location.Stored(new Location.Register(registers, List.of(), cell(global)))
                : new Location.Register(registers, List.of(), null);
    }

    /** The runtime cannot pin the references in a struct, so they are read and stored as an object's fields are. */
    private Location.Memory cell(Global global) {
        Instruction cell = code.address(symbols.mention(new Entity.GlobalCell(global)));
        // Any immortal object will do as the owner: it tells a store that the slot is shared.
        boolean shared = global.type().holdsReferences() && global.needsCell();
        Instruction owner = shared ? code.address(symbols.text("")) : code.constant(0);
        Alias alias = global.type() instanceof StructType
                ? Alias.field("global:" + global.symbol())
                : Alias.global(global.symbol());
        return new Location.Memory(cell, 0, alias.fixedIf(!global.reassigned()), owner);
    }
}
