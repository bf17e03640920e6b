package weft.jit.arm64.select;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;

/**
 * A loop of one block that counts up by one to a fixed end, and does the same to each element of some arrays, so that
 * several iterations can be done at once. All its elements have one size; it may also keep sums of 64-bit integers.
 */
final class ElementLoop {
    private static final int LONGEST = 40;

    /** Consecutive elements, of which the loop's index picks one, starting at {@code base} plus {@code offset}. */
    record Stream(Instruction base, long offset, Alias alias) {}

    final Block block;
    final Instruction index;
    final Instruction end;

    /** The bytes of one element; 0 until the first access is seen. */
    int elementBytes;

    final List<Stream> streams = new ArrayList<>();
    final List<Stream> written = new ArrayList<>();

    /** The values from outside the loop that its arithmetic uses. */
    final List<Instruction> invariants = new ArrayList<>();

    /** The phis of its sums. */
    final List<Instruction> sums = new ArrayList<>();

    /** The loads, stores and arithmetic that act on elements, in order. */
    final List<Instruction> steps = new ArrayList<>();

    private final int backEdge;

    private ElementLoop(Block block, Instruction index, Instruction end) {
        this.block = block;
        this.index = index;
        this.end = end;
        backEdge = block.predecessors().indexOf(block);
    }

    /** Null if {@code block} is no such loop. */
    static @Nullable ElementLoop of(Block block) {
        if (block.last().op() != Op.BRANCH
                || block.predecessorCount() != 2
                || !block.predecessors().contains(block)
                || block.instructions().size() > LONGEST) {
            return null;
        }
        Instruction test = block.last().operand(0);
        if (test.op() != (block.successor(0) == block ? Op.NE : Op.EQ)) {
            return null;
        }
        for (int side = 0; side < 2; side++) {
            Instruction next = test.operand(side);
            if (next.op() == Op.ADD
                    && next.operand(1).isConstant(1)
                    && block.phis().contains(next.operand(0))) {
                ElementLoop loop = new ElementLoop(block, next.operand(0), test.operand(1 - side));
                return loop.nextOf(loop.index) == next && loop.isInvariant(loop.end) && loop.analyse() ? loop : null;
            }
        }
        return null;
    }

    /** A phi's value on the next iteration. */
    Instruction nextOf(Instruction phi) {
        return phi.operand(backEdge);
    }

    boolean isInvariant(Instruction value) {
        return value.op().isFloating() || value.block() != block;
    }

    private boolean analyse() {
        for (Instruction phi : block.phis()) {
            if (phi != index) {
                sums.add(phi);
            }
        }
        Set<Instruction> elements = new HashSet<>();
        int sumsFound = 0;
        for (Instruction instruction : block.instructions()) {
            Op op = instruction.op();
            if (op == Op.LOAD || op == Op.STORE) {
                if (!access(instruction) || (op == Op.STORE && !take(instruction.operand(1), elements))) {
                    return false;
                }
                elements.add(instruction);
            } else if (sumOf(instruction) != null) {
                if (elementBytes != Long.BYTES || !take(termOf(instruction), elements)) {
                    return false;
                }
                sumsFound++;
            } else if (worksOnLanes(instruction, elements)) {
                elements.add(instruction);
            } else if (op.isPure() || op == Op.BRANCH) {
                continue;
            } else {
                return false;
            }
            steps.add(instruction);
        }
        return sumsFound == sums.size() && (sumsFound > 0 || !written.isEmpty());
    }

    /** The sum that {@code instruction} is the next value of, if any. */
    @Nullable
    Instruction sumOf(Instruction instruction) {
        for (Instruction sum : instruction.op() == Op.ADD ? sums : List.<Instruction>of()) {
            if (nextOf(sum) == instruction && (instruction.operand(0) == sum || instruction.operand(1) == sum)) {
                return sum;
            }
        }
        return null;
    }

    /** What one iteration adds to a sum. */
    Instruction termOf(Instruction addition) {
        return addition.operand(addition.operand(0) == sumOf(addition) ? 1 : 0);
    }

    /** The low bits of each of these results depend only on the low bits of the operands, so narrow lanes will do. */
    private boolean worksOnLanes(Instruction instruction, Set<Instruction> elements) {
        boolean supported =
                switch (instruction.op()) {
                    case ADD, SUB, AND, OR, XOR, FADD, FSUB, FMUL, FDIV -> true;
                    case MUL -> elementBytes < Long.BYTES;
                    case SIGN_EXTEND, ZERO_EXTEND -> instruction.immediate() >= (long) elementBytes * Byte.SIZE;
                    default -> false;
                };
        Instruction first = instruction.operandCount() == 0 ? instruction : instruction.operand(0);
        Instruction last =
                instruction.operandCount() == 0 ? instruction : instruction.operand(instruction.operandCount() - 1);
        return supported
                && ((elements.contains(first) && take(last, elements))
                        || (elements.contains(last) && take(first, elements)));
    }

    /** Whether {@code value} can be had in every lane. */
    private boolean take(Instruction value, Set<Instruction> elements) {
        if (isInvariant(value) && !invariants.contains(value)) {
            invariants.add(value);
        }
        return isInvariant(value) || elements.contains(value);
    }

    private boolean access(Instruction instruction) {
        Width width = instruction.access().width();
        elementBytes = elementBytes == 0 ? width.bytes() : elementBytes;
        Stream stream = streamOf(instruction);
        if (stream == null || width.bytes() != elementBytes) {
            return false;
        }
        if (indexOf(stream, streams) < 0) {
            streams.add(stream);
        }
        if (instruction.op() == Op.STORE && indexOf(stream, written) < 0) {
            written.add(streams.get(indexOf(stream, streams)));
        }
        return true;
    }

    static int indexOf(@Nullable Stream stream, List<Stream> streams) {
        for (int i = 0; stream != null && i < streams.size(); i++) {
            if (streams.get(i).base == stream.base && streams.get(i).offset == stream.offset) {
                return i;
            }
        }
        return -1;
    }

    @Nullable
    Stream streamOf(Instruction access) {
        Instruction address = access.operand(0);
        for (int side = 0; address.op() == Op.ADD && side < 2; side++) {
            Instruction scaled = address.operand(1 - side);
            boolean byIndex = elementBytes == 1
                    ? scaled == index
                    : scaled.op() == Op.SHL
                            && scaled.operand(0) == index
                            && scaled.operand(1).isConstant(scale());
            if (byIndex && isInvariant(address.operand(side))) {
                return new Stream(
                        address.operand(side),
                        access.immediate(),
                        access.access().alias());
            }
        }
        return null;
    }

    int scale() {
        return Integer.numberOfTrailingZeros(elementBytes);
    }
}
