package weft.jit.opt.edit;

import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Position;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Memory;

/** Adds new instructions, all of one source position, at the end of a block or just before its last instruction. */
public final class Emitter {
    private final Block block;
    private final Position position;
    private final boolean ended;

    /** For a block that is being refilled, and has no terminator yet. */
    public Emitter(Block block, Position position) {
        this(block, position, false);
    }

    private Emitter(Block block, Position position, boolean ended) {
        this.block = block;
        this.position = position;
        this.ended = ended;
    }

    public static Emitter beforeLast(Block block, Position position) {
        return new Emitter(block, position, true);
    }

    public Instruction append(Instruction instruction) {
        return ended ? block.insertBeforeLast(instruction) : block.append(instruction);
    }

    public Instruction add(Op op, ValueType type, Instruction... operands) {
        return append(block.function().create(op, type, operands).setPosition(position));
    }

    public Instruction pure(Op op, Instruction... operands) {
        return add(op, op == Op.SELECT ? operands[1].type() : op.resultType(), operands);
    }

    public Instruction pure(Op op, Instruction left, long right) {
        return pure(op, left, block.function().constant(right));
    }

    public void store(Width width, Instruction base, long offset, Instruction value) {
        add(Op.STORE, ValueType.VOID, base, value).setImmediate(offset).setDetail(Memory.access(width, Alias.RAW));
    }

    /** Ends an open block. The caller gives the targets' phis their new operands. */
    public void branch(Instruction condition, Block ifTrue, Block ifFalse) {
        add(Op.BRANCH, ValueType.VOID, condition);
        block.addSuccessor(ifTrue);
        block.addSuccessor(ifFalse);
    }
}
