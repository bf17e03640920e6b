package weft.jit.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Function.Flag;

/** A function in SSA form. Its first block is the entry, which has no predecessors. */
public final class Function {
    public enum Flag {
        /** Its prologue has no stack check. */
        UNCHECKED,
        /** Always inlined. */
        INLINE,
        NOINLINE,
        /** A call to it is a cold path. */
        COLD,
        /** Runs once, so only its loops are worth making larger. */
        RUNS_ONCE,
        NORETURN,
        /** Only instruction words: no prologue, epilogue or return is added. */
        NAKED,
        /** May be redefined while it runs, so it is never inlined into or summarised for another function. */
        PATCHABLE
    }

    private final String symbol;
    private List<ValueType> parameterTypes;
    private List<ValueType> resultTypes;
    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private int nakedStackBytes;
    private Position position = Position.NONE;
    private List<Block> blocks = new ArrayList<>();
    private int blockLimit;
    private int instructionLimit;
    private final List<Instruction> floating = new ArrayList<>();
    private final Map<Long, Instruction> integers = new HashMap<>();
    private final Map<Long, Instruction> floats = new HashMap<>();
    private final Map<String, Instruction> addresses = new HashMap<>();
    private @Nullable Instruction context;
    private @Nullable Remarks remarks;

    // These let mayHold, sweep and tidy answer at once when nothing has changed.
    private final EnumSet<Op> used = EnumSet.noneOf(Op.class);
    private boolean swept = true;
    private final Analyses analyses = new Analyses(this);
    private boolean numbered;

    /** A function with no blocks yet. */
    public Function(String symbol, List<ValueType> parameterTypes, List<ValueType> resultTypes) {
        if (!ValueType.fitInRegisters(resultTypes)) {
            throw new IllegalArgumentException(symbol + " has more results than there are registers for");
        }
        this.symbol = symbol;
        this.parameterTypes = List.copyOf(parameterTypes);
        this.resultTypes = List.copyOf(resultTypes);
    }

    /** A function with one result, or with none if that is {@link ValueType#VOID}. */
    public Function(String symbol, List<ValueType> parameterTypes, ValueType resultType) {
        this(symbol, parameterTypes, resultType.asResults());
    }

    public String symbol() {
        return symbol;
    }

    public List<ValueType> parameterTypes() {
        return parameterTypes;
    }

    public List<ValueType> resultTypes() {
        return resultTypes;
    }

    /** The type of a call of it. */
    public ValueType resultType() {
        return ValueType.ofCall(resultTypes);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** The flags, which may be changed through this set. */
    public Set<Flag> flags() {
        return flags;
    }

    /** How much of its caller's stack a naked function uses. */
    public int nakedStackBytes() {
        return nakedStackBytes;
    }

    public void setNakedStackBytes(int bytes) {
        nakedStackBytes = bytes;
    }

    /** Where it is declared, which is the position of its prologue. */
    public Position position() {
        return position;
    }

    public void setPosition(Position value) {
        position = value;
    }

    /** Where the current pass explains itself; null unless somebody has asked. */
    public @Nullable Remarks remarks() {
        return remarks;
    }

    public void setRemarks(@Nullable Remarks value) {
        remarks = value;
    }

    public List<Block> blocks() {
        return blocks;
    }

    public Block entry() {
        return blocks.get(0);
    }

    /** The size of an array indexed by block id. */
    public int blockLimit() {
        return blockLimit;
    }

    /** The size of an array indexed by instruction id. */
    public int instructionLimit() {
        return instructionLimit;
    }

    public Block addBlock() {
        Block block = new Block(this, blockLimit++);
        blocks.add(block);
        noteChangedEdges();
        return block;
    }

    /** A new instruction that is in no block yet. */
    public Instruction create(Op op, ValueType type, Instruction... operands) {
        noteUse(op);
        return new Instruction(this, instructionLimit++, op, type, operands);
    }

    /** A new instruction, in no block yet, that is like {@code model} but for its operands. */
    public Instruction createLike(Instruction model, Instruction... operands) {
        return create(model.op(), model.type(), operands)
                .setImmediate(model.immediate())
                .setSymbol(model.hasSymbol() ? model.symbol() : null)
                .setDetail(model.detail())
                .setHint(model.hint())
                .setPosition(model.position())
                .setInterruption(model.interruption());
    }

    /** Appends a call of this function itself and a return of its results. */
    public Instruction appendSelfCall(Block block, Instruction... arguments) {
        Instruction call = block.append(create(Op.CALL, resultType(), arguments));
        List<Instruction> results = project(call, resultTypes, block);
        block.append(create(Op.RETURN, ValueType.VOID, results.toArray(new Instruction[0])));
        return call.setSymbol(symbol).setInterruption(Interruption.ANY);
    }

    /** One value for each result of a new call. If there are several, they are appended to {@code next}. */
    List<Instruction> project(Instruction call, List<ValueType> types, Block next) {
        if (call.type() != ValueType.TUPLE) {
            return call.results();
        }
        call.setDetail(new Detail.Results(types));
        List<Instruction> results = new ArrayList<>();
        for (ValueType type : types) {
            Instruction result = create(Op.RESULT, type, call).setImmediate(results.size());
            results.add(next.append(result.setPosition(call.position())));
        }
        return results;
    }

    public Instruction constant(long value) {
        return constant(ValueType.I64, value);
    }

    public Instruction floatConstant(double value) {
        return constant(ValueType.F64, Double.doubleToRawLongBits(value));
    }

    /** A constant that {@linkplain Instruction#fits fits} the type. */
    public Instruction constant(ValueType type, long bits) {
        Map<Long, Instruction> known = type == ValueType.F64 ? floats : integers;
        Instruction constant = known.get(bits);
        if (constant == null) {
            constant = createFloating(Op.CONSTANT, type.erased()).setImmediate(bits);
            known.put(bits, constant);
        }
        return constant;
    }

    public Instruction addFrameSlot(long bytes) {
        List<Instruction> first = entry().instructions();
        int index = 0;
        while (index < first.size() && first.get(index).op() == Op.PARAMETER) {
            index++;
        }
        return entry().insert(index, create(Op.FRAME_SLOT, ValueType.I64).setImmediate(bytes));
    }

    public Instruction address(String target) {
        Instruction address = addresses.get(target);
        if (address == null) {
            address = createFloating(Op.ADDRESS, ValueType.I64).setSymbol(target);
            addresses.put(target, address);
        }
        return address;
    }

    public Instruction context() {
        if (context == null) {
            context = createFloating(Op.CONTEXT, ValueType.I64);
        }
        return context;
    }

    /** This function's instance of a floating instruction of any function. */
    public Instruction floatingLike(Instruction model) {
        return switch (model.op()) {
            case CONSTANT -> constant(model.type(), model.immediate());
            case ADDRESS -> address(model.symbol());
            default -> context();
        };
    }

    private Instruction createFloating(Op op, ValueType type) {
        Instruction instruction = create(op, type);
        floating.add(instruction);
        return instruction;
    }

    /** Makes every reference a word. No operation on counts may be left. */
    public void eraseReferences() {
        parameterTypes = ValueType.erased(parameterTypes);
        resultTypes = ValueType.erased(resultTypes);
        for (int b = 0; b < blocks.size(); b++) {
            eraseReferences(blocks.get(b).phis());
            eraseReferences(blocks.get(b).instructions());
        }
    }

    private static void eraseReferences(List<Instruction> instructions) {
        for (int i = 0; i < instructions.size(); i++) {
            instructions.get(i).eraseReference();
        }
    }

    /** Takes removed instructions out of their blocks. */
    public void sweep() {
        for (int b = 0; !swept && b < blocks.size(); b++) {
            blocks.get(b).sweep();
        }
        swept = true;
    }

    /**
     * False only if no instruction has this operation. Passes ask first, to skip a function that they cannot change.
     */
    public boolean mayHold(Op op) {
        return used.contains(op);
    }

    /** False only if no instruction has a {@linkplain Op#isHighLevel high-level} operation. */
    public boolean mayHoldHighLevelOperations() {
        for (Op op : used) {
            if (op.isHighLevel()) {
                return true;
            }
        }
        return false;
    }

    /** The instructions with an operation other than a phi, in the order of the blocks. */
    public List<Instruction> find(Op op) {
        List<Instruction> found = new ArrayList<>();
        for (int b = 0; mayHold(op) && b < blocks.size(); b++) {
            List<Instruction> instructions = blocks.get(b).instructions();
            for (int i = 0; i < instructions.size(); i++) {
                if (instructions.get(i).op() == op) {
                    found.add(instructions.get(i));
                }
            }
        }
        return found;
    }

    void noteUse(Op op) {
        used.add(op);
    }

    void noteRemoval() {
        swept = false;
        numbered = false;
    }

    void noteChangedInstructions() {
        numbered = false;
    }

    void noteChangedEdges() {
        analyses.invalidate();
        numbered = false;
    }

    /**
     * Drops unreachable blocks and puts the others in reverse postorder, a block's first successor first. In that
     * order every value comes before its uses, those by phis apart.
     */
    public void orderBlocks() {
        if (analyses.ordered) {
            return;
        }
        List<Block> order = reversePostorder();
        if (order.size() < blocks.size()) {
            dropAllBut(order);
        }
        blocks = order;
        analyses.ordered = true;
    }

    List<Block> reversePostorder() {
        int[] visitedEdges = new int[blockLimit];
        boolean[] reached = new boolean[blockLimit];
        List<Block> order = new ArrayList<>(blocks.size());
        Block[] path = new Block[blocks.size()];
        int depth = 0;
        path[depth++] = entry();
        reached[entry().id] = true;
        while (depth > 0) {
            Block block = path[depth - 1];
            int next = block.successorCount() - ++visitedEdges[block.id];
            if (next < 0) {
                order.add(block);
                depth--;
            } else if (!reached[block.successor(next).id]) {
                reached[block.successor(next).id] = true;
                path[depth++] = block.successor(next);
            }
        }
        Collections.reverse(order);
        return order;
    }

    private void dropAllBut(List<Block> reachable) {
        boolean[] kept = new boolean[blockLimit];
        for (Block block : reachable) {
            kept[block.id] = true;
        }
        for (Block block : blocks) {
            if (kept[block.id]) {
                block.keepPredecessors(kept);
            } else {
                block.forgetEdges();
            }
        }
    }

    /** Sweeps, orders the blocks, and makes ids dense: a block's id is then its index. */
    public void tidy() {
        if (numbered) {
            return;
        }
        numberBlocks();
        sweep();
        used.clear();
        instructionLimit = 0;
        for (Block block : blocks) {
            number(block.phis());
            number(block.instructions());
        }
        number(floating);
        numbered = true;
    }

    /** Orders the blocks, and makes each one's id its index. */
    void numberBlocks() {
        if (analyses.numbered) {
            return;
        }
        orderBlocks();
        blockLimit = 0;
        for (Block block : blocks) {
            block.id = blockLimit++;
        }
        analyses.numbered = true;
    }

    /** The dominator tree of a tidy function. It answers until a block or an edge changes. */
    public Dominators dominators() {
        return analyses.dominators();
    }

    /** The loops of a tidy function. They answer until a block or an edge changes. */
    public Loops loops() {
        return analyses.loops();
    }

    Analyses analyses() {
        return analyses;
    }

    private void number(List<Instruction> instructions) {
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            instruction.id = instructionLimit++;
            noteUse(instruction.op());
        }
    }

    /**
     * Replaces each phi that can have only one value by that value, and answers whether there was any. Every block must
     * be reachable.
     */
    public boolean removeTrivialPhis() {
        boolean any = false;
        boolean changed = mayHold(Op.PHI);
        while (changed) {
            changed = false;
            for (Block block : blocks) {
                for (int i = 0; i < block.phis().size(); i++) {
                    Instruction phi = block.phis().get(i);
                    Instruction only = phi.isRemoved() ? null : phi.soleInput();
                    if (only != null) {
                        phi.replaceWith(only);
                        changed = true;
                        any = true;
                    }
                }
            }
        }
        sweep();
        return any;
    }

    /** How many operands refer to each instruction, by id. */
    public int[] useCounts() {
        int[] counts = new int[instructionLimit];
        for (Block block : blocks) {
            countUses(block.phis(), counts);
            countUses(block.instructions(), counts);
        }
        return counts;
    }

    private static void countUses(List<Instruction> users, int[] counts) {
        for (int u = 0; u < users.size(); u++) {
            Instruction user = users.get(u);
            for (int i = 0; i < user.operandCount(); i++) {
                counts[user.operand(i).id]++;
            }
        }
    }
}
