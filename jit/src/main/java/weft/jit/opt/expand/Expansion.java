package weft.jit.opt.expand;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Memory;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Emitter;
import weft.jit.opt.inline.Inlining;
import weft.jit.opt.ownership.Loans;

/**
 * Turns the high-level operations into calls of the runtime and stores, and inlines the runtime's fast paths where
 * they are likely to repay their size. The runtime works on words, so no value is a reference afterwards.
 */
public final class Expansion {

    /** More rounds than this mean that the runtime's fast paths use the operations that they implement. */
    private static final int ROUNDS = 4;

    private static final int MOST_BYTES_ZEROED_INLINE = 1024;

    private final Function function;
    private final Program program;
    private final List<Instruction> fastPaths = new ArrayList<>();

    private Expansion(Function function, Program program) {
        this.function = function;
        this.program = program;
    }

    public static boolean run(Function function, Program program) {
        int round = 0;
        for (; function.mayHoldHighLevelOperations(); round++) {
            Expansion expansion = new Expansion(function, program);
            expansion.expand();
            if (round < ROUNDS) {
                Inlining.inlineAll(expansion.fastPaths, program);
            }
            function.tidy();
        }
        // This alone is no change that simplifying could profit from.
        function.eraseReferences();
        return round > 0;
    }

    private void expand() {
        for (Instruction load : function.find(Op.LOAD_OR_ZERO).reversed()) {
            branchOnNull(load);
        }
        function.tidy();
        Predicate<Block> isFrequent = Costs.frequentBlocks(function, program);
        for (Block block : List.copyOf(function.blocks())) {
            boolean frequent = isFrequent.test(block);
            List<Instruction> instructions = block.takeInstructions();
            for (Instruction instruction : instructions) {
                if (instruction.op().isHighLevel()) {
                    boolean handled = instruction == instructions.getLast();
                    expand(instruction, new Emitter(block, instruction.position()), handled, frequent);
                } else {
                    block.append(instruction);
                    if (frequent && Loans.isPart(instruction)) {
                        inlineLater(instruction);
                    }
                }
            }
        }
    }

    private void branchOnNull(Instruction load) {
        Block block = load.block();
        Block join = block.splitAt(block.instructions().lastIndexOf(load));
        Block present = function.addBlock();
        new Emitter(block, load.position()).branch(load.operand(0), present, join);
        Instruction loaded = present.append(function.createLike(load).become(Op.LOAD, load.operand(0)));
        loaded.setDetail(Memory.access(Width.I64, Alias.IMMUTABLE));
        present.appendJump(join);
        load.replaceWith(join.addPhi(load.type(), function.constant(0), loaded));
    }

    private void inlineLater(Instruction call) {
        if (program.summaryOf(call.symbol()).body() != null) {
            fastPaths.add(call);
        }
    }

    private void expand(Instruction it, Emitter out, boolean handled, boolean frequent) {
        Op op = it.op();
        if (op == Op.TAKE) {
            out.append(it).remove();
            return;
        }
        if (op == Op.VIEW) {
            Instruction retain = function.create(Op.RETAIN, ValueType.VOID, it.operand(0));
            expand(retain.setPosition(it.position()), out, false, frequent);
        }
        if (op == Op.EXPECT || op == Op.BITS || op.convertsCount()) {
            out.append(it).replaceWith(it.operand(0));
            return;
        }
        Instruction[] operands = it.operands();
        Detail detail = it.detail();
        switch (op) {
            case RETAIN -> call(it, RuntimeFunction.RETAIN, operands);
            case RELEASE, RELEASE_INERT -> call(it, RuntimeFunction.RELEASE, operands);
            case RELEASE_QUIET -> call(it, RuntimeFunction.RELEASE_QUIETLY, operands);
            case LOAD_REF -> call(it, RuntimeFunction.LOAD_REFERENCE, slot(it, out));
            case SWAP_REF -> {
                if (Loans.isOfGlobal(it)) {
                    call(it, RuntimeFunction.SWAP_GLOBAL, operands[0], operands[1]);
                } else {
                    call(it, RuntimeFunction.SWAP_REFERENCE, operands[2], slot(it, out), operands[1]);
                }
            }
            default -> {
                Instruction size = function.constant(it.shape().size());
                Instruction declared = function.constant(it.shape().declared() ? 1 : 0);
                Instruction disposes = function.constant(it.shape().disposes() ? 1 : 0);
                call(it, RuntimeFunction.ALLOCATE, function.address(it.symbol()), size, declared, disposes);
            }
        }
        Block block = out.append(it).block();
        if (frequent && op != Op.RELEASE_QUIET) {
            inlineLater(it);
        }
        if (detail instanceof Detail.Shape shape) {
            Emitter after = handled ? Emitter.beforeLast(block.splitEdge(0), it.position()) : out;
            initialise(it, shape, op == Op.MAKE ? operands : null, after);
        }
    }

    private static void call(Instruction it, RuntimeFunction callee, Instruction... arguments) {
        it.become(Op.CALL, arguments).setSymbol(callee.symbol()).setImmediate(0).setDetail(null);
    }

    private Instruction slot(Instruction access, Emitter out) {
        return out.pure(Op.ADD, access.operand(0), function.constant(access.immediate()));
    }

    private void initialise(Instruction object, Detail.Shape shape, Instruction @Nullable [] fields, Emitter out) {
        if (fields == null) {
            int end = 0;
            for (Detail.Field field : shape.fields()) {
                end = Math.max(end, field.offset() + field.width().bytes());
            }
            if (end > MOST_BYTES_ZEROED_INLINE) {
                Instruction first = out.pure(Op.ADD, object, Abi.FIRST_FIELD.bytes);
                out.add(Op.CALL, ValueType.VOID, first, function.constant(end - Abi.FIRST_FIELD.bytes))
                        .setSymbol(RuntimeFunction.CLEAR_VALUE.symbol());
                return;
            }
            // Blocks are whole words, so the last store may pass the last field.
            for (int offset = Abi.FIRST_FIELD.bytes; offset < end; offset += 8) {
                out.store(Width.I64, object, offset, function.constant(0));
            }
            return;
        }
        for (int i = 0; i < fields.length; i++) {
            Detail.Field field = shape.fields().get(i);
            out.store(field.width(), object, field.offset(), fields[i]);
        }
    }
}
