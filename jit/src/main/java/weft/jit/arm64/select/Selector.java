package weft.jit.arm64.select;

import static weft.jit.arm64.machine.MachineInstruction.NO_VALUES;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Phi;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Translates the control flow, and hands each other instruction to the class for its kind. */
public final class Selector {
    private static final int MOST_INPUTS_SEARCHED = 8;

    private final Function function;
    private final Selection selection;
    private final Comparisons comparisons;
    private final IntegerOperations integers;
    private final FloatOperations floats;
    private final MemoryAccesses memory;
    private final Calls calls;
    private final MachineBlock[] blocks;

    /** By a block's id and then a successor's index: which of that successor's predecessors the block is. */
    private final int[][] inputIndexes;

    private Selector(Function function) {
        this.function = function;
        selection = new Selection(function);
        comparisons = new Comparisons(selection);
        integers = new IntegerOperations(selection, comparisons);
        floats = new FloatOperations(selection);
        memory = new MemoryAccesses(selection);
        calls = new Calls(selection);
        blocks = new MachineBlock[function.blockLimit()];
        inputIndexes = new int[function.blockLimit()][];
        for (Block block : function.blocks()) {
            inputIndexes[block.id()] = new int[block.successorCount()];
        }
    }

    public static MachineFunction select(Function function) {
        return new Selector(function).run();
    }

    private MachineFunction run() {
        for (Block block : function.blocks()) {
            prepare(block);
        }
        calls.receiveParameters(function);
        for (Block block : function.blocks()) {
            if (block == function.entry() || !isBareReturn(block)) {
                selection.block = blocks[block.id()];
                for (Instruction instruction : block.instructions()) {
                    selection.current = instruction;
                    if (!selection.isRematerialised(instruction)) {
                        translate(instruction);
                    }
                }
            }
        }
        DeadValues.sweep(selection.machine);
        for (MachineBlock block : selection.machine.blocks) {
            Pairing.apply(block);
        }
        return selection.machine;
    }

    private void prepare(Block block) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block from = block.predecessor(i);
            inputIndexes[from.id()][from.successorIndex(block)] = i;
        }
        if (block == function.entry()) {
            blocks[block.id()] = selection.block;
        } else if (!isBareReturn(block)) {
            blocks[block.id()] = selection.machine.addBlock(isCold(block));
            for (Instruction phi : block.phis()) {
                blocks[block.id()].phis.add(new Phi(selection.value(phi)));
            }
        }
    }

    /** Cold means rarer than the entry, so a function whose entry is cold has no cold blocks. */
    private boolean isCold(Block block) {
        return block.isCold() && !function.entry().isCold();
    }

    /**
     * Whether the block only returns. Each edge to it then gets its own return, so that a path which needs no frame
     * does not share an epilogue with one that does.
     */
    private static boolean isBareReturn(Block block) {
        return block.instructions().size() == 1 && block.last().op() == Op.RETURN;
    }

    private void translate(Instruction instruction) {
        switch (instruction.op()) {
            case PARAMETER, RESULT, FRAME_SLOT -> {}
            case ADD, SUB, MUL, MUL_HIGH, UMUL_HIGH, DIV, UDIV, REM, UREM, AND, OR, XOR, SHL, SHR, SAR, NEG, NOT ->
                integers.select(instruction);
            case SIGN_EXTEND, ZERO_EXTEND, LEADING_ZEROS, TRAILING_ZEROS, COUNT_ONES, BYTE_SWAP ->
                integers.selectBits(instruction);
            case EQ, NE, LT, LE, ULT, ULE, FEQ, FNE, FLT, FLE -> comparisons.materialise(instruction);
            case SELECT -> comparisons.select(instruction);
            case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FSQRT, FFLOOR, FCEIL, FROUND, FMA -> floats.select(instruction);
            case SIGNED_TO_FLOAT, UNSIGNED_TO_FLOAT, FLOAT_TO_SIGNED, FLOAT_TO_UNSIGNED, FLOAT_TO_BITS, BITS_TO_FLOAT ->
                floats.convert(instruction);
            case FRAME_POINTER, STACK_POINTER -> {
                boolean isFramePointer = instruction.op() == Op.FRAME_POINTER;
                selection.machine.inspectsFrame = true;
                selection.define(r -> Aliases.movSp(r.result(), isFramePointer ? X.X29 : Sp.SP));
            }
            case LOAD, STORE -> memory.select(instruction);
            case ATOMIC_LOAD, ATOMIC_STORE, ATOMIC_SWAP, ATOMIC_ADD, ATOMIC_OR, ATOMIC_XOR, ATOMIC_CLEAR, ATOMIC_CAS ->
                new Atomics(selection).select(instruction);
            case FENCE -> new Atomics(selection).fence(instruction.access().order());
            case SPIN_HINT -> selection.perform(Effect.WRITES, r -> new Control.Hint(Control.HintOp.YIELD));
            case PREFETCH ->
                selection.perform(
                        Effect.WRITES,
                        r -> new Memory.Prefetch(Memory.PrefetchOp.PSTL1KEEP, r.x(0), new Imm.Scaled(0)),
                        selection.value(instruction.operand(0)));
            case INSTRUCTION_BARRIER -> selection.perform(Effect.WRITES, r -> new Control.InstructionBarrier());
            case EMIT, CALL, CALL_INDIRECT, CALL_FOREIGN -> call(instruction);
            case CHECK -> check(instruction);
            case JUMP -> followEdge(instruction.block(), 0);
            case BRANCH -> {
                comparisons.branch(instruction.operand(0));
                forkAll(instruction.block());
            }
            case SWITCH -> {
                jumpTable(instruction);
                forkAll(instruction.block());
            }
            case RETURN -> calls.leave(instruction.operands());
            case UNWIND -> {
                calls.callRuntime(RuntimeFunction.RESUME.symbol());
                selection.end(Operation.TRAP);
            }
            case UNREACHABLE -> selection.end(Operation.TRAP);
            default -> throw new IllegalArgumentException(instruction + " has no place in the back end's input");
        }
    }

    private void jumpTable(Instruction choice) {
        List<Long> values = choice.cases().values();
        long lowest = Collections.min(values);
        long span = Collections.max(values) - lowest;
        if (Long.compareUnsigned(span, Detail.Cases.LARGEST_TABLE) >= 0) {
            throw new IllegalArgumentException("the cases " + values + " are too far apart for a jump table");
        }
        List<Integer> table = new ArrayList<>(Collections.nCopies((int) span + 1, values.size()));
        for (int edge = 0; edge < values.size(); edge++) {
            table.set((int) (values.get(edge) - lowest), edge);
        }
        selection.end(new Operation.JumpTable(table), integers.plus(selection.value(choice.operand(0)), -lowest));
    }

    private void forkAll(Block source) {
        MachineBlock from = selection.block;
        for (int edge = 0; edge < source.successorCount(); edge++) {
            fork(from, source, edge, false);
        }
    }

    private void call(Instruction call) {
        calls.call(call);
        comparisons.forgetFlags();
        if (call.handler() == null) {
            calls.receiveResults(call);
            return;
        }
        MachineBlock from = selection.block;
        startSuccessor(from, isCold(call.block().successor(0)));
        calls.receiveResults(call);
        followEdge(call.block(), 0);
        fork(from, call.block(), 1, true);
    }

    private void check(Instruction check) {
        selection.machine.hasLoopCheck = true;
        selection.perform(Effect.WRITES, r -> {
            r.first(Aliases.access(Access.LDR_X, X.X16, X.X28, Abi.CONTEXT_LIMIT.bytes)
                    .orElseThrow());
            return Aliases.cmpSp(X.X16);
        });
        selection.end(new Operation.Branch(new Operation.Test.Flags(Condition.LS)));
        MachineBlock from = selection.block;
        MachineBlock rest = selection.machine.addBlock(from.cold);
        MachineBlock slow = startSuccessor(from, true);
        calls.callRuntime(RuntimeFunction.POLL.symbol());
        if (check.handler() != null) {
            startSuccessor(slow, true);
        }
        jump(rest);
        startSuccessor(from, false);
        jump(rest);
        selection.block = rest;
        if (check.handler() != null) {
            followEdge(check.block(), 0);
            fork(slow, check.block(), 1, true);
        }
    }

    private MachineBlock startSuccessor(MachineBlock from, boolean cold) {
        selection.block = selection.machine.addBlock(cold || from.cold);
        from.addSuccessor(selection.block);
        return selection.block;
    }

    /** Adds one of several edges out of {@code from}, with a block on it if it would be critical. */
    private void fork(MachineBlock from, Block source, int index, boolean unwinds) {
        Block target = source.successor(index);
        if (target.predecessorCount() == 1 && target.phis().isEmpty() && !isBareReturn(target)) {
            blocks[target.id()].cold |= unwinds;
            from.addSuccessor(blocks[target.id()]);
        } else {
            startSuccessor(from, unwinds || isCold(target));
            followEdge(source, index);
        }
    }

    /** Ends the block being built by following an edge of the IR. */
    private void followEdge(Block source, int index) {
        Block target = source.successor(index);
        int input = inputIndexes[source.id()][index];
        if (isBareReturn(target)) {
            returnAs(target, input);
            return;
        }
        List<Phi> phis = blocks[target.id()].phis;
        int[] inputs = new int[phis.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = selection.value(inputOf(target.phis().get(i), input, source, index));
        }
        ElementLoop loop = source == target || isCold(target) ? null : ElementLoop.of(target);
        if (loop != null) {
            Vectorisation.apply(selection, loop, inputs);
        }
        for (int i = 0; i < inputs.length; i++) {
            phis.get(i).inputs.add(inputs[i]);
        }
        jump(blocks[target.id()]);
    }

    /**
     * A phi's input on an edge. If that is 0, and the branch has just found another of the phi's inputs to be 0, the
     * other is used in its place: it is in the right register already.
     */
    private static Instruction inputOf(Instruction phi, int input, Block source, int edge) {
        Instruction value = phi.operand(input);
        Instruction zero = value.isConstant(0) ? Comparisons.zeroOnEdge(source, edge) : null;
        for (int i = 0; zero != null && i < Math.min(phi.operandCount(), MOST_INPUTS_SEARCHED); i++) {
            if (phi.operand(i) == zero) {
                return zero;
            }
        }
        return value;
    }

    private void returnAs(Block target, int input) {
        Instruction[] results = target.last().operands();
        for (int i = 0; i < results.length; i++) {
            if (results[i].op() == Op.PHI && results[i].block() == target) {
                results[i] = results[i].operand(input);
            }
        }
        Instruction edge = selection.current;
        selection.current = target.last();
        calls.leave(results);
        selection.current = edge;
    }

    private void jump(MachineBlock target) {
        selection.add(Operation.JUMP, NO_VALUES);
        selection.block.addSuccessor(target);
    }
}
