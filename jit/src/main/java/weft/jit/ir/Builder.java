package weft.jit.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a function by appending to a current block.
 *
 * <p>The position, handler and interruption are state that applies to whatever is appended next. An
 * instruction that gets a handler ends its block, and the builder goes on in a new one. Blocks need no sealing, and
 * code that follows a terminator is accepted and dropped.
 */
public final class Builder {
    private final Function function;
    private final Variables variables;
    private final Instruction[] parameters;
    private @Nullable Block current;
    private Position position = Position.NONE;
    private @Nullable Block handler;
    private Interruption interruption = Interruption.NONE;

    /** Starts in the entry block of {@code function}, which has no blocks yet. */
    public Builder(Function function) {
        this.function = function;
        variables = new Variables(function);
        current = function.addBlock();
        parameters = new Instruction[function.parameterTypes().size()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = add(Op.PARAMETER, function.parameterTypes().get(i)).setImmediate(i);
        }
    }

    public Function function() {
        return function;
    }

    /** Completes the SSA form. Blocks that were left open end as unreachable. */
    public Function finish() {
        for (Block block : function.blocks()) {
            if (!isEnded(block)) {
                block.append(function.create(Op.UNREACHABLE, ValueType.VOID));
            }
        }
        variables.complete();
        function.tidy();
        return function;
    }

    private static boolean isEnded(Block block) {
        return block.successorCount() > 0
                || (!block.instructions().isEmpty() && block.last().op().isTerminator());
    }

    public Block newBlock() {
        return function.addBlock();
    }

    /** Goes on at the end of {@code block}, which must not have ended. The block that is left may be resumed. */
    public void switchTo(Block block) {
        if (isEnded(block)) {
            throw new IllegalStateException(block + " of " + function.symbol() + " has ended");
        }
        current = block;
    }

    /** The block being appended to. After a terminator it is a fresh one that nothing reaches. */
    public Block currentBlock() {
        if (current == null) {
            current = function.addBlock();
        }
        return current;
    }

    /** False after a terminator, and in a block that has no predecessor yet. */
    public boolean isReachable() {
        return current != null && (current.predecessorCount() > 0 || current == function.entry());
    }

    public Position position() {
        return position;
    }

    public void setPosition(Position value) {
        position = value;
    }

    /** Where the instructions that follow unwind to; with null, they leave the function. Any block will do. */
    public void setHandler(@Nullable Block block) {
        handler = block;
    }

    public void setInterruption(Interruption value) {
        interruption = value;
    }

    public Instruction read(Variable variable) {
        return variables.read(variable, currentBlock());
    }

    public void write(Variable variable, Instruction value) {
        variables.write(variable, currentBlock(), value);
    }

    /** Writes after all else that {@code block} has read or written so far, even if it has ended. */
    public void writeAtEnd(Variable variable, Block block, Instruction value) {
        variables.write(variable, block, value);
    }

    public Instruction parameter(int index) {
        return parameters[index];
    }

    public Instruction constant(long value) {
        return function.constant(value);
    }

    public Instruction floatConstant(double value) {
        return function.floatConstant(value);
    }

    public Instruction address(String symbol) {
        return function.address(symbol);
    }

    public Instruction context() {
        return function.context();
    }

    public Instruction frameSlot(int bytes) {
        return function.addFrameSlot(bytes);
    }

    /** Appends any instruction but a terminator. The methods below are shorthands for this. */
    public Instruction add(Op op, ValueType type, Instruction... operands) {
        Block block = currentBlock();
        Instruction instruction =
                block.append(function.create(op, type, operands).setPosition(position));
        if (op.mayUnwind()) {
            instruction.setInterruption(interruption);
            if (handler != null) {
                current = function.addBlock();
                block.addSuccessor(current);
                block.addSuccessor(handler);
            }
        }
        return instruction;
    }

    /** Arithmetic, a comparison, a conversion or a select. */
    public Instruction pure(Op op, Instruction... operands) {
        return add(op, op == Op.SELECT ? operands[1].type() : op.resultType(), operands);
    }

    /** The value as it would be after a store and a load of this width. */
    public Instruction extend(Instruction value, Width width) {
        if (width.bytes() == 8) {
            return value;
        }
        return pure(width.signed() ? Op.SIGN_EXTEND : Op.ZERO_EXTEND, value).setImmediate(width.bytes() * 8L);
    }

    public Instruction expect(Instruction condition, boolean expected) {
        return pure(Op.EXPECT, condition).setImmediate(expected ? 1 : 0);
    }

    public Instruction load(Width width, Alias alias, Instruction base, long offset) {
        return access(add(Op.LOAD, width.type(), base), width, alias, offset);
    }

    public void store(Width width, Alias alias, Instruction base, long offset, Instruction value) {
        access(add(Op.STORE, ValueType.VOID, base, value), width, alias, offset);
    }

    public Instruction loadReference(Alias alias, Instruction base, long offset) {
        return access(add(Op.LOAD_REF, ValueType.REF, base), Width.REF, alias, offset);
    }

    public Instruction swapReference(Alias alias, Instruction base, long offset, Instruction value, Instruction owner) {
        return access(add(Op.SWAP_REF, ValueType.REF, base, value, owner), Width.REF, alias, offset);
    }

    private static Instruction access(Instruction instruction, Width width, Alias alias, long offset) {
        return instruction
                .setDetail(new Detail.Access(width, alias, Order.RELAXED))
                .setImmediate(offset);
    }

    /** An atomic operation, whose first operand is the address. */
    public Instruction atomic(Op op, Width width, Order order, Instruction... operands) {
        ValueType type = op == Op.ATOMIC_STORE ? ValueType.VOID : ValueType.I64;
        return add(op, type, operands).setDetail(new Detail.Access(width, Alias.RAW, order));
    }

    public void fence(Order order) {
        add(Op.FENCE, ValueType.VOID).setDetail(new Detail.Access(Width.I64, Alias.RAW, order));
    }

    public Instruction emit(ValueType result, List<Detail.Word> words, Instruction... arguments) {
        return add(Op.EMIT, result, arguments).setDetail(new Detail.Code(words));
    }

    public Instruction call(String symbol, ValueType result, Instruction... arguments) {
        return add(Op.CALL, result, arguments).setSymbol(symbol);
    }

    public Instruction callIndirect(Instruction code, ValueType result, Instruction... arguments) {
        return add(Op.CALL_INDIRECT, result, prepend(code, arguments));
    }

    /** Answers one value for each result. */
    public List<Instruction> call(String symbol, List<ValueType> results, Instruction... arguments) {
        Instruction call = call(symbol, ValueType.ofCall(results), arguments);
        return function.project(call, results, currentBlock());
    }

    /** Answers one value for each result. */
    public List<Instruction> callIndirect(Instruction code, List<ValueType> results, Instruction... arguments) {
        Instruction call = callIndirect(code, ValueType.ofCall(results), arguments);
        return function.project(call, results, currentBlock());
    }

    public Instruction callForeign(Instruction code, ValueType result, Instruction... arguments) {
        return add(Op.CALL_FOREIGN, result, prepend(code, arguments));
    }

    private static Instruction[] prepend(Instruction first, Instruction[] rest) {
        Instruction[] all = new Instruction[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    public void check() {
        add(Op.CHECK, ValueType.VOID);
    }

    public void retain(Instruction reference) {
        add(Op.RETAIN, ValueType.VOID, reference);
    }

    public void release(Instruction reference) {
        add(Op.RELEASE, ValueType.VOID, reference);
    }

    public void releaseInert(Instruction reference) {
        add(Op.RELEASE_INERT, ValueType.VOID, reference);
    }

    public void releaseQuietly(Instruction reference) {
        add(Op.RELEASE_QUIET, ValueType.VOID, reference);
    }

    /** A reference as a word that holds no count. Any other value is answered as it is. */
    public Instruction bits(Instruction value) {
        return value.type() == ValueType.REF ? pure(Op.BITS, value) : value;
    }

    public Instruction give(Instruction reference) {
        return add(Op.GIVE, ValueType.I64, reference);
    }

    public Instruction adopt(Instruction word) {
        return add(Op.ADOPT, ValueType.REF, word);
    }

    public Instruction view(Instruction word) {
        return add(Op.VIEW, ValueType.REF, word);
    }

    public void take(Instruction holder, long offset, Instruction reference) {
        add(Op.TAKE, ValueType.VOID, holder, reference).setImmediate(offset);
    }

    public Instruction newObject(String descriptor, Detail.Shape shape) {
        return add(Op.NEW, ValueType.REF).setSymbol(descriptor).setDetail(shape);
    }

    /** An immutable object, given one value for each field of its shape. */
    public Instruction make(String descriptor, Detail.Shape shape, Instruction... fields) {
        return add(Op.MAKE, ValueType.REF, fields).setSymbol(descriptor).setDetail(shape);
    }

    public void jump(Block target) {
        end(Op.JUMP).block().addSuccessor(target);
    }

    public void jumpIfReachable(Block target) {
        if (isReachable()) {
            jump(target);
        }
    }

    public void branch(Instruction condition, Block ifTrue, Block ifFalse) {
        branch(condition, ifTrue, ifFalse, Hint.NONE);
    }

    public void branch(Instruction condition, Block ifTrue, Block ifFalse, Hint hint) {
        if (ifTrue == ifFalse || condition.isConstant()) {
            jump(condition.isConstant(0) ? ifFalse : ifTrue);
            return;
        }
        Block block = end(Op.BRANCH, condition).setHint(hint).block();
        block.addSuccessor(ifTrue);
        block.addSuccessor(ifFalse);
    }

    /** Goes to the target that has the index of the subject among the values. The values differ, as do all the blocks. */
    public void switchOn(Instruction subject, List<Long> values, List<Block> targets, Block otherwise) {
        if (values.size() == 1) {
            branch(pure(Op.EQ, subject, constant(values.getFirst())), targets.getFirst(), otherwise);
            return;
        }
        Block block =
                end(Op.SWITCH, subject).setDetail(new Detail.Cases(values)).block();
        for (Block target : targets) {
            block.addSuccessor(target);
        }
        block.addSuccessor(otherwise);
    }

    public void returnValue(Instruction value) {
        end(Op.RETURN, value);
    }

    public void returnValues(List<Instruction> values) {
        end(Op.RETURN, values.toArray(new Instruction[0]));
    }

    public void returnVoid() {
        end(Op.RETURN);
    }

    /** Leaves the function, whatever the current handler is. To reach an outer handler, jump to it. */
    public void unwind() {
        end(Op.UNWIND);
    }

    public void unreachable() {
        end(Op.UNREACHABLE);
    }

    private Instruction end(Op op, Instruction... operands) {
        Instruction terminator = add(op, ValueType.VOID, operands);
        current = null;
        return terminator;
    }
}
