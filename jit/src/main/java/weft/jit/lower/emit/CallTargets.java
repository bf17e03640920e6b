package weft.jit.lower.emit;

import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.lower.layout.MethodTables;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Emits the addresses that indirect calls go to. */
public final class CallTargets {
    private final Builder code;
    private final Program program;
    private final SymbolTable symbols;
    private final CallEmitter emitter;

    public CallTargets(Builder code, Program program, SymbolTable symbols, CallEmitter emitter) {
        this.code = code;
        this.program = program;
        this.symbols = symbols;
        this.emitter = emitter;
    }

    /** The method that a call runs on a receiver which is not null. */
    public Instruction method(Instruction receiver, ClassType owner, int slot) {
        if (owner.kind() == ClassType.Kind.INTERFACE) {
            return interfaceMethod(receiver, owner, slot);
        }
        Instruction descriptor = ImmutableLoads.word(code, receiver, Abi.OBJECT_TYPE.bytes);
        return ImmutableLoads.word(code, descriptor, MethodTables.virtualOffset(program, slot));
    }

    /** Tries the method's shortcut, and searches the class's interfaces only if another method has taken that. */
    private Instruction interfaceMethod(Instruction receiver, ClassType owner, int slot) {
        Instruction wanted = code.address(symbols.type(owner));
        Variable method = new Variable(ValueType.I64);
        Block found = code.newBlock();
        int shortcut = MethodTables.shortcutOffset(program, owner, slot);
        if (shortcut >= 0) {
            Block search = code.newBlock();
            Instruction descriptor = ImmutableLoads.word(code, receiver, Abi.OBJECT_TYPE.bytes);
            Instruction holder = ImmutableLoads.word(code, descriptor, shortcut);
            code.write(method, ImmutableLoads.word(code, descriptor, shortcut + Type.WORD));
            code.branch(code.pure(Op.EQ, holder, wanted), found, search, Hint.LIKELY);
            code.switchTo(search);
        }
        Instruction table = emitter.runtime(RuntimeFunction.INTERFACE_METHODS, receiver, wanted);
        code.write(method, ImmutableLoads.word(code, table, slot * Type.WORD));
        code.jump(found);
        code.switchTo(found);
        return code.read(method);
    }

    public Instruction closureCode(Instruction closure) {
        return ImmutableLoads.word(code, closure, Abi.CLOSURE_CODE.bytes);
    }

    public Instruction entry(Term.Entry entry) {
        Routine callee = entry.routine();
        if (callee.is(Routine.Trait.EXTERN)) {
            return imported(callee, List.of());
        }
        return code.address(symbols.mention(entry.callback() ? new Entity.Thunk(callee) : new Entity.Code(callee)));
    }

    public Instruction imported(Routine callee, List<Instruction> arguments) {
        return ImmutableLoads.word(code, code.address(symbols.mention(Entity.ImportSlot.of(callee, arguments))), 0);
    }
}
