package weft.jit.opt.simplify;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.code.Datum;
import weft.jit.code.Relocation;
import weft.jit.ir.Alias;
import weft.jit.ir.Arithmetic;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.Memory;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Summary;
import weft.jit.opt.analysis.Values;
import weft.jit.opt.ownership.CountRemarks;
import weft.jit.opt.ownership.Rule;

/** One forward sweep of local rules: algebra, known loads, decided branches, and what summaries say about calls. */
final class Folding {
    /** Larger offsets would not fit an instruction, and would be rebuilt at every access. */
    private static final long LARGEST_OFFSET = 4095;

    private static final int MOST_PREDECESSORS = 64;

    private final Function function;
    private final Program program;
    private final Algebra algebra;
    private boolean changed;

    private Folding(Function function, Program program) {
        this.function = function;
        this.program = program;
        algebra = new Algebra(function);
    }

    /** The blocks must be ordered. Removed instructions and unreachable blocks are left for the caller. */
    static boolean run(Function function, Program program) {
        Folding folding = new Folding(function, program);
        List<Block> blocks = function.blocks();
        boolean[] visited = new boolean[function.blockLimit()];
        for (int b = 0, count = blocks.size(); b < count; b++) {
            Block block = blocks.get(b);
            if (b == 0 || hasVisitedPredecessor(block, visited)) {
                visited[block.id()] = true;
                folding.fold(block);
            } else {
                // The graph is reducible, so a block that has lost its forward edges is unreachable.
                detach(block);
            }
        }
        return folding.changed;
    }

    /**
     * Removes the edges out of an unreachable block, so that the phis of its successors can fold in this same sweep.
     * Each removal is linear in the target's predecessors, so a target with many is left for {@link
     * Function#orderBlocks}.
     */
    private static void detach(Block block) {
        for (int i = block.successorCount() - 1; i >= 0; i--) {
            if (block.successor(i).predecessorCount() <= MOST_PREDECESSORS) {
                block.removeSuccessor(i);
            }
        }
    }

    private static boolean hasVisitedPredecessor(Block block, boolean[] visited) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            int source = block.predecessor(i).id();
            if (source < visited.length && visited[source]) {
                return true;
            }
        }
        return false;
    }

    private void fold(Block block) {
        for (int i = 0; i < block.phis().size(); i++) {
            Instruction phi = block.phis().get(i);
            replace(phi, phi.soleInput());
        }
        boolean hasBits = function.mayHold(Op.BITS);
        for (int i = 0; i < block.instructions().size(); i++) {
            Instruction instruction = block.instructions().get(i);
            if (hasBits) {
                skipBits(instruction);
            }
            switch (instruction.op()) {
                case LOAD -> {
                    absorbOffset(instruction);
                    replace(instruction, knownContents(instruction));
                }
                case LOAD_OR_ZERO -> foldLoadOrZero(instruction);
                case STORE, LOAD_REF, SWAP_REF -> absorbOffset(instruction);
                case RETAIN, RELEASE, RELEASE_INERT, RELEASE_QUIET -> foldCount(instruction);
                case BITS ->
                    replace(instruction, instruction.operand(0).op().isFloating() ? instruction.operand(0) : null);
                case VIEW -> foldView(instruction);
                case TAKE -> foldTake(instruction);
                case CALL, CALL_INDIRECT -> foldCall(instruction, i);
                case BRANCH -> foldBranch(instruction, block);
                case SWITCH -> foldSwitch(instruction, block);
                default -> foldPure(instruction);
            }
        }
    }

    private void replace(Instruction instruction, @Nullable Instruction value) {
        if (value != null) {
            instruction.replaceWith(value);
            changed = true;
        }
    }

    private void foldPure(Instruction instruction) {
        if (instruction.op().isPure()) {
            Instruction simpler = algebra.simplify(instruction);
            while (simpler == instruction) {
                changed = true;
                simpler = algebra.simplify(instruction);
            }
            if (simpler != null && simpler.type() == ValueType.REF) {
                // Such as a reference plus zero, which is still a word.
                instruction.become(Op.BITS, simpler);
                changed = true;
            } else {
                replace(instruction, simpler);
            }
        }
    }

    /** Gives an access or a test the reference itself, so that other passes see which object it is about. */
    private void skipBits(Instruction user) {
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i).op() == Op.BITS && user.op().takesWordOrReference(i)) {
                user.setOperand(i, user.operand(i).operand(0));
                changed = true;
            }
        }
    }

    private void foldLoadOrZero(Instruction load) {
        Instruction base = load.operand(0);
        if (base.isConstant(0)) {
            replace(load, base);
        } else if (Values.isNonZero(base)) {
            load.become(Op.LOAD, base).setDetail(Memory.access(Width.I64, Alias.IMMUTABLE));
            replace(load, knownContents(load));
            changed = true;
        }
    }

    private void absorbOffset(Instruction access) {
        Instruction base = access.operand(0);
        if (base.op() == Op.ADD && base.operand(1).isConstant()) {
            long offset = access.immediate() + base.operand(1).immediate();
            // The context register may change at a call or a check. An address made from it is folded into the access
            // only if there is none between the two.
            if (offset >= 0
                    && offset <= LARGEST_OFFSET
                    && (!Values.readsContext(base) || nothingUnwindsBetween(base, access))) {
                access.setImmediate(offset).setOperand(0, base.operand(0));
                changed = true;
            }
        }
    }

    private static boolean nothingUnwindsBetween(Instruction first, Instruction second) {
        List<Instruction> instructions = second.block().instructions();
        for (int i = instructions.indexOf(second) - 1;
                i >= 0 && !instructions.get(i).op().mayUnwind();
                i--) {
            if (instructions.get(i) == first) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Instruction knownContents(Instruction load) {
        Instruction base = load.operand(0);
        Alias.Kind kind = load.access().alias().kind();
        if (base.op() == Op.ADDRESS && kind != Alias.Kind.GLOBAL) {
            Datum datum = program.constant(base.symbol());
            return datum == null
                    ? null
                    : read(datum, load.immediate(), load.access().width());
        }
        if (kind != Alias.Kind.IMMUTABLE || (base.op() != Op.MAKE && base.op() != Op.NEW)) {
            return null;
        }
        if (load.immediate() == Abi.OBJECT_TYPE.bytes && load.access().width() == Width.I64) {
            return function.address(base.symbol());
        }
        for (int i = 0; i < base.operandCount(); i++) {
            Detail.Field field = base.shape().fields().get(i);
            if (field.offset() == load.immediate()
                    && Memory.readAlike(field.width(), load.access().width())) {
                return base.operand(i);
            }
        }
        return null;
    }

    private @Nullable Instruction read(Datum datum, long offset, Width width) {
        if (offset < 0 || offset > datum.bytes().length - width.bytes()) {
            return null;
        }
        for (Relocation relocation : datum.relocations()) {
            if (relocation.offset() < offset + width.bytes() && offset < relocation.offset() + 8L) {
                boolean whole = relocation.offset() == offset && (width == Width.I64 || width == Width.REF);
                return whole && relocation.addend() == 0 ? function.address(relocation.symbol()) : null;
            }
        }
        long bits = 0;
        for (int i = width.bytes() - 1; i >= 0; i--) {
            bits = (bits << 8) | (datum.bytes()[(int) offset + i] & 0xff);
        }
        return function.constant(
                width.type(),
                width.signed() ? Arithmetic.evaluate(Op.SIGN_EXTEND, 8L * width.bytes(), bits, 0, 0) : bits);
    }

    /** Null has no count, and neither has an object in the data section. */
    private void foldCount(Instruction instruction) {
        if (instruction.operand(0).isConstant(0) || instruction.operand(0).op() == Op.ADDRESS) {
            if (instruction.op() == Op.RETAIN) {
                CountRemarks.removed(instruction, Rule.NO_COUNT);
            }
            instruction.remove();
            changed = true;
        }
    }

    private void foldView(Instruction view) {
        if (view.operand(0).isConstant(0) || view.operand(0).op() == Op.ADDRESS) {
            view.become(Op.ADOPT, view.operand(0));
            changed = true;
        }
    }

    /** A frame slot must be emptied whatever it holds, so that the verifier can pair its stores with its takes. */
    private void foldTake(Instruction take) {
        if (take.operand(1).op().isFloating() && take.operand(0).op() != Op.FRAME_SLOT) {
            take.remove();
            changed = true;
        }
    }

    private void foldCall(Instruction call, int index) {
        if (call.op() == Op.CALL_INDIRECT) {
            Instruction target = call.operand(0);
            if (target.op() != Op.ADDRESS) {
                return;
            }
            call.become(Op.CALL, Arrays.copyOfRange(call.operands(), 1, call.operandCount()));
            call.setSymbol(target.symbol());
            changed = true;
        }
        Summary callee = program.summaryOf(call.symbol());
        if (call.detail() == null && (callee.neverNull() || allocates(call.symbol()))) {
            call.setDetail(Detail.Result.NON_NULL);
            changed = true;
        }
        Block block = call.block();
        if (!callee.unwinds() && call.handler() != null) {
            block.dropHandler();
            changed = true;
        }
        if (!callee.has(Flag.NORETURN)) {
            return;
        }
        boolean handled = call.handler() != null;
        Instruction next = handled
                ? block.successor(0).instructions().getFirst()
                : block.instructions().get(index + 1);
        if (next.op() != Op.UNREACHABLE) {
            Block end = block;
            if (handled) {
                end = function.addBlock();
                block.redirect(0, end);
            } else {
                Block rest = block.splitAt(index + 1);
                while (rest.successorCount() > 0) {
                    rest.removeSuccessor(0);
                }
            }
            end.append(function.create(Op.UNREACHABLE, ValueType.VOID));
            changed = true;
        }
    }

    private static boolean allocates(String symbol) {
        return symbol.equals(RuntimeFunction.ALLOCATE.symbol())
                || symbol.equals(RuntimeFunction.ALLOCATE_ARRAY.symbol());
    }

    private void foldSwitch(Instruction choice, Block block) {
        if (choice.operand(0).isConstant()) {
            block.keepSuccessor(choice.cases().edgeFor(choice.operand(0).immediate()));
            changed = true;
        }
    }

    private void foldBranch(Instruction branch, Block block) {
        while (true) {
            Instruction condition = branch.operand(0);
            Op op = condition.op();
            if (condition.isConstant() || Values.isNonZero(condition)) {
                block.keepSuccessor(condition.isConstant(0) ? 1 : 0);
                changed = true;
                return;
            }
            if (op == Op.EXPECT) {
                branch.setHint(condition.immediate() != 0 ? Hint.LIKELY : Hint.UNLIKELY);
            } else if (op == Op.EQ && condition.operand(1).isConstant(0)) {
                block.swapSuccessors();
            } else if (op != Op.NE || !condition.operand(1).isConstant(0)) {
                return;
            }
            branch.setOperand(0, condition.operand(0));
            changed = true;
        }
    }
}
