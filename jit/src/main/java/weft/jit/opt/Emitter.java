package weft.jit.opt;

import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Position;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/** Adds new instructions, all of one source position, at the end of a block or just before its last instruction. */
final class Emitter {
    private final Block block;
    private final Position position;
    private final boolean ended;

    /** For a block that is being refilled, and has no terminator yet. */
    Emitter(Block block, Position position) {
        this(block, position, false);
    }

    private Emitter(Block block, Position position, boolean ended) {
        this.block = block;
        this.position = position;
        this.ended = ended;
    }

    static Emitter beforeLast(Block block, Position position) {
        return new Emitter(block, position, true);
    }

    Instruction append(Instruction instruction) {
        return ended ? block.insertBeforeLast(instruction) : block.append(instruction);
    }

    Instruction add(Op op, ValueType type, Instruction... operands) {
        return append(block.function().create(op, type, operands).setPosition(position));
    }

    Instruction pure(Op op, Instruction... operands) {
        return add(op, op == Op.SELECT ? operands[1].type() : op.resultType(), operands);
    }

    Instruction pure(Op op, Instruction left, long right) {
        return pure(op, left, block.function().constant(right));
    }

    void store(Width width, Instruction base, long offset, Instruction value) {
        add(Op.STORE, ValueType.VOID, base, value).setImmediate(offset).setDetail(Memory.access(width, Alias.RAW));
    }

    /** Ends an open block. The caller gives the targets' phis their new operands. */
    void branch(Instruction condition, Block ifTrue, Block ifFalse) {
        add(Op.BRANCH, ValueType.VOID, condition);
        block.addSuccessor(ifTrue);
        block.addSuccessor(ifFalse);
    }
}
