package weft.jit.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One operation, and the value that it answers.
 *
 * <p>There are no use lists. {@link #replaceWith} leaves a forwarding pointer that {@link #operand} follows, so
 * replacing a value costs the same however many uses it has.
 */
public final class Instruction {
    private final Function function;
    int id;
    private Op op;
    private ValueType type;
    private Instruction[] operands;
    private long immediate;
    private @Nullable String symbol;
    private @Nullable Detail detail;
    private Hint hint = Hint.NONE;
    private Position position = Position.NONE;
    private Interruption interruption = Interruption.NONE;
    private @Nullable Block block;
    private @Nullable Instruction replacement;
    private boolean removed;

    Instruction(Function function, int id, Op op, ValueType type, Instruction[] operands) {
        this.function = function;
        this.id = id;
        this.op = op;
        this.type = type;
        this.operands = operands;
    }

    /** Unique in its function, and below {@link Function#instructionLimit}. */
    public int id() {
        return id;
    }

    public Op op() {
        return op;
    }

    public ValueType type() {
        return type;
    }

    /** Whether it can be an operand of that type. */
    public boolean fits(ValueType wanted) {
        return type == wanted
                || (wanted == ValueType.REF && type == ValueType.I64 && (op == Op.CONSTANT || op == Op.ADDRESS));
    }

    /** The reference whose {@link Op#BITS} this is, or else itself. */
    public Instruction withoutBits() {
        return op == Op.BITS ? operand(0) : this;
    }

    void eraseReference() {
        type = type.erased();
        if (detail instanceof Detail.Access access && access.width() == Width.REF) {
            detail = new Detail.Access(Width.I64, access.alias(), access.order());
        } else if (detail instanceof Detail.Results results) {
            detail = new Detail.Results(ValueType.erased(results.types()));
        }
    }

    /** The types of a call's results. */
    public List<ValueType> resultTypes() {
        return detail instanceof Detail.Results results ? results.types() : type.asResults();
    }

    /** For a call, the index among its results of a value in {@link #results}. */
    public int indexOfResult(Instruction value) {
        return value == this ? 0 : (int) value.immediate;
    }

    /** The values that stand for a call's results: itself if it has one, and its {@link Op#RESULT}s if it has several. */
    public List<Instruction> results() {
        if (type != ValueType.TUPLE) {
            return type == ValueType.VOID ? List.of() : List.of(this);
        }
        List<Instruction> found = new ArrayList<>();
        Block place = block();
        int index = place.instructions().lastIndexOf(this) + 1;
        while (true) {
            Instruction next =
                    index < place.instructions().size() ? place.instructions().get(index++) : null;
            if (next == null || next.op == Op.JUMP) {
                place = place.successor(0);
                index = 0;
                if (place.predecessorCount() > 1) {
                    return found;
                }
            } else if (!next.removed && next.op.hasEffect()) {
                return found;
            } else if (!next.removed && next.op == Op.RESULT) {
                found.add(next);
            }
        }
    }

    public int operandCount() {
        return operands.length;
    }

    public Instruction operand(int index) {
        Instruction operand = operands[index];
        if (operand.replacement != null) {
            operand = operand.resolved();
            operands[index] = operand;
        }
        return operand;
    }

    /** A copy of the operands. */
    public Instruction[] operands() {
        Instruction[] copy = new Instruction[operands.length];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = operand(i);
        }
        return copy;
    }

    public long immediate() {
        return immediate;
    }

    public boolean hasSymbol() {
        return symbol != null;
    }

    public String symbol() {
        return Objects.requireNonNull(symbol);
    }

    public @Nullable Detail detail() {
        return detail;
    }

    public Detail.Access access() {
        return (Detail.Access) Objects.requireNonNull(detail);
    }

    public Detail.Shape shape() {
        return (Detail.Shape) Objects.requireNonNull(detail);
    }

    public Detail.Code code() {
        return (Detail.Code) Objects.requireNonNull(detail);
    }

    public Detail.Cases cases() {
        return (Detail.Cases) Objects.requireNonNull(detail);
    }

    public Hint hint() {
        return hint;
    }

    public Position position() {
        return position;
    }

    /** What the runtime may do at this check, or inside this call. */
    public Interruption interruption() {
        return interruption;
    }

    /** Whether it may have the effect. A store to a global may pause, as a check does. */
    public boolean has(Effect effect) {
        return op.has(effect)
                || (effect == Effect.FREES
                        && op == Op.SWAP_REF
                        && access().alias().kind() == Alias.Kind.GLOBAL);
    }

    /** The block that holds it. Floating instructions have none. */
    public Block block() {
        return Objects.requireNonNull(block);
    }

    /** Where unwinding goes from here. An instruction with a handler is the last of its block. */
    public @Nullable Block handler() {
        return op.mayUnwind() && block != null && block.successorCount() == 2 && block.last() == this
                ? block.successor(1)
                : null;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    /** Whether it is the constant with these bits. */
    public boolean isConstant(long bits) {
        return op == Op.CONSTANT && immediate == bits;
    }

    public void setOperand(int index, Instruction value) {
        operands[index] = value;
    }

    public void addOperand(Instruction value) {
        operands = Arrays.copyOf(operands, operands.length + 1);
        operands[operands.length - 1] = value;
    }

    void removeOperand(int index) {
        Instruction[] rest = Arrays.copyOf(operands, operands.length - 1);
        System.arraycopy(operands, index + 1, rest, index, rest.length - index);
        operands = rest;
    }

    /** Turns it into another operation with the same type of result. The immediate, symbol and detail stay. */
    public Instruction become(Op newOp, Instruction... newOperands) {
        op = newOp;
        function.noteUse(newOp);
        operands = newOperands;
        return this;
    }

    public Instruction setImmediate(long value) {
        immediate = value;
        return this;
    }

    public Instruction setSymbol(@Nullable String value) {
        symbol = value;
        return this;
    }

    public Instruction setDetail(@Nullable Detail value) {
        detail = value;
        return this;
    }

    public Instruction setHint(Hint value) {
        hint = value;
        return this;
    }

    public Instruction setPosition(Position value) {
        position = value;
        return this;
    }

    public Instruction setInterruption(Interruption value) {
        interruption = value;
        return this;
    }

    void setBlock(Block value) {
        block = value;
    }

    /** Makes every use of this a use of {@code value}, and removes this. */
    public void replaceWith(Instruction value) {
        Instruction target = value.resolved();
        if (target == this) {
            throw new IllegalArgumentException("v" + id + " cannot replace itself");
        }
        replacement = target;
        remove();
    }

    /**
     * Marks it for {@link Function#sweep}, which takes it out of its block. If it had a handler, the block now ends
     * in a jump to where control went on.
     */
    public void remove() {
        if (handler() != null) {
            block().dropHandler();
        }
        removed = true;
        if (block != null) {
            block.noteRemoval();
        }
    }

    public boolean isRemoved() {
        return removed;
    }

    /** The value that stands for this one now. */
    public Instruction resolved() {
        Instruction last = this;
        while (last.replacement != null) {
            last = last.replacement;
        }
        for (Instruction step = this; step.replacement != null; ) {
            Instruction next = step.replacement;
            step.replacement = last;
            step = next;
        }
        return last;
    }

    /** For a phi, the one value that it can have, if there is only one. */
    public @Nullable Instruction soleInput() {
        Instruction only = null;
        for (int i = 0; i < operands.length; i++) {
            Instruction input = operand(i);
            if (input != this && input != only) {
                if (only != null) {
                    return null;
                }
                only = input;
            }
        }
        return only;
    }

    @Override
    public String toString() {
        return "v" + id + " = " + op;
    }
}
