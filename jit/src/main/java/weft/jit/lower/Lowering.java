package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import weft.jit.abi.RuntimeFunction;
import weft.jit.code.Import;
import weft.jit.lower.data.StaticData;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.pipeline.Definition;
import weft.jit.pipeline.Definitions;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * Defines, on demand, the roots that it is given and every symbol that its own definitions mention. A session keeps
 * one for all its inputs.
 */
public final class Lowering implements Definitions {
    private final Program program;
    private final SymbolTable symbols;
    private final StaticData data;

    /**
     * @param entries maps a routine to the one that its callers must name. In a session that may be an earlier
     *     definition, which redirects to it.
     */
    public Lowering(Program program, UnaryOperator<Routine> entries) {
        this.program = program;
        symbols = new SymbolTable(entries);
        data = new StaticData(program, symbols);
    }

    /** Makes a routine definable, and answers its symbol. */
    public String require(Routine routine) {
        return routine.is(Routine.Trait.EXTERN)
                ? symbols.mention(Entity.ImportSlot.of(routine))
                : symbols.mentionItself(new Entity.Code(routine));
    }

    /** Makes a global's cell definable, and answers its symbol. */
    public String require(Global global) {
        return symbols.mention(new Entity.GlobalCell(global));
    }

    /** Keeps the symbols that were mentioned since the last commit or roll-back. */
    public void commit() {
        symbols.commit();
    }

    /** Forgets the symbols that the last commit added, and answers the routines among them. */
    public List<Routine> forgetLastCommit() {
        List<Routine> routines = new ArrayList<>();
        for (Entity entity : symbols.forgetLastCommit()) {
            if (entity instanceof Entity.Code code) {
                routines.add(code.routine());
            } else if (entity instanceof Entity.ClosureCode closure) {
                routines.add(closure.body().routine());
            }
        }
        return routines;
    }

    /** Forgets the symbols that were mentioned since the last commit, as after an input that failed. */
    public void rollBack() {
        symbols.rollBack();
    }

    /** @throws weft.jit.source.CompileError if the symbol needs a body that does not check */
    @Override
    public Definition define(String symbol) {
        return switch (find(symbol)) {
            case Entity.Code(Routine routine) -> code(program.body(routine));
            case Entity.ClosureCode(Body body) -> code(body);
            case Entity.Thunk thunk -> new Definition.Code(Callbacks.thunk(program, symbols, thunk));
            case Entity.Adapter adapter -> new Definition.Code(Callbacks.adapter(symbols, adapter));
            case Entity.Boxer boxer -> new Definition.Code(EnumForms.boxer(symbols, boxer));
            case Entity.ImportSlot(Import target) -> new Definition.Imported(target);
            case Entity.GlobalCell(Global global) -> new Definition.Data(data.global(global));
            case Entity.Text text -> new Definition.Data(data.text(text));
            case Entity.StaticVariant variant -> new Definition.Data(data.variant(variant));
            case Entity.StaticClosure closure -> new Definition.Data(data.closure(closure));
            case Entity.Descriptor descriptor -> new Definition.Data(data.descriptor(descriptor));
        };
    }

    /**
     * A symbol that lowering never mentioned is one of the runtime's functions that an operation of the IR stands for.
     */
    private Entity find(String symbol) {
        Entity entity = symbols.find(symbol);
        if (entity != null) {
            return entity;
        }
        return new Entity.Code(program.routine(Objects.requireNonNull(RuntimeFunction.withSymbol(symbol), symbol)));
    }

    private Definition code(Body body) {
        return new Definition.Code(FunctionLowering.lower(program, symbols, body));
    }
}
