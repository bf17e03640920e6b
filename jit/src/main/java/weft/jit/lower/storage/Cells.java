package weft.jit.lower.storage;

import weft.jit.abi.Abi;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.ownership.Registers;
import weft.jit.lower.symbols.Entity;
import weft.jit.types.Type;

/** Makes and reads cells: objects that hold one value, for a variable that closures share or to box a struct as a word. */
public final class Cells {
    private final Builder code;
    private final Ownership ownership;
    private final CallEmitter emitter;
    private final Storage storage;

    public Cells(Builder code, Ownership ownership, CallEmitter emitter, Storage storage) {
        this.code = code;
        this.ownership = ownership;
        this.emitter = emitter;
        this.storage = storage;
    }

    /** A new cell, as a temporary. */
    public Operand.Word make(Type type, Operand value) {
        Instruction cell = emitter.newObject(new Entity.CellDescriptor(type), Shapes.cellShape(type));
        Operand.Word temporary = ownership.ownCell(cell, type);
        storage.initialise(content(cell, type), type, value);
        return temporary;
    }

    static Location.Memory content(Instruction cell, Type type) {
        return new Location.Memory(cell, Abi.CELL_VALUE.bytes, Alias.field("cell:" + type.symbol()), cell);
    }

    /** Reads a box that comes with a count, and releases it. */
    public Operand adopt(Instruction word, Type type, Operand zero) {
        Operand.Word box = ownership.ownCell(code.adopt(word), type);
        Operand value = view(word, type, zero);
        ownership.release(box);
        return value;
    }

    /** Reads the value in a box, and nothing else of that. A null word stands for {@code zero}. */
    public Operand view(Instruction word, Type type, Operand zero) {
        Registers result = Registers.of(Scalars.valueTypes(type));
        Block present = code.newBlock();
        Block join = code.newBlock();
        result.write(code, zero.values());
        code.branch(code.pure(Op.NE, word, code.constant(0)), present, join);
        code.switchTo(present);
        Operand content = storage.read(storage.at(word).at(Abi.CELL_VALUE.bytes), type);
        result.write(code, ownership.consume(content, type));
        code.jump(join);
        code.switchTo(join);
        return ownership.own(result.read(code), type);
    }
}
