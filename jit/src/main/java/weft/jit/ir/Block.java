package weft.jit.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Phis, then a straight run of instructions. The last is a terminator, or else an instruction that may unwind, in
 * which case successor 0 is where control goes on (and the only place where its result exists) and successor 1 is
 * its handler.
 *
 * <p>At most one edge joins two blocks. Each phi has one operand per predecessor, in the same order.
 */
public final class Block {
    private final Function function;
    int id;
    private final List<Instruction> phis = new ArrayList<>(0);
    private List<Instruction> instructions = new ArrayList<>();
    private final List<Block> predecessors = new ArrayList<>(2);

    // An array in place of a list: walks over the graph are much of the optimiser's time.
    private Block[] successors = new Block[2];
    private int successorCount;

    private boolean cold;
    private boolean holdsRemoved;
    private int lastFound;

    Block(Function function, int id) {
        this.function = function;
        this.id = id;
    }

    /** Unique in its function, and below {@link Function#blockLimit}. */
    public int id() {
        return id;
    }

    public Function function() {
        return function;
    }

    public List<Instruction> phis() {
        return phis;
    }

    /** The instructions after the phis. Add to them through this class, which tells each its block. */
    public List<Instruction> instructions() {
        return instructions;
    }

    public Instruction last() {
        return instructions.get(instructions.size() - 1);
    }

    public List<Block> predecessors() {
        return predecessors;
    }

    /** The successors as they are now. */
    public List<Block> successors() {
        return switch (successorCount) {
            case 0 -> List.of();
            case 1 -> List.of(successors[0]);
            case 2 -> List.of(successors[0], successors[1]);
            default -> List.of(Arrays.copyOf(successors, successorCount));
        };
    }

    /** Which edge leads to {@code target}, or -1 if none does. */
    public int successorIndex(Block target) {
        int index = successorCount - 1;
        while (index >= 0 && successors[index] != target) {
            index--;
        }
        return index;
    }

    public int predecessorCount() {
        return predecessors.size();
    }

    public int successorCount() {
        return successorCount;
    }

    public Block predecessor(int index) {
        return predecessors.get(index);
    }

    public Block successor(int index) {
        if (index >= successorCount) {
            throw new IndexOutOfBoundsException(index);
        }
        return successors[index];
    }

    /** Whether it is expected to run rarely. The pipeline works this out for the back end. */
    public boolean isCold() {
        return cold;
    }

    public void setCold(boolean value) {
        cold = value;
    }

    /** Adds a phi. It must be given one operand per predecessor. */
    public Instruction addPhi(ValueType type, Instruction... operands) {
        return append(function.create(Op.PHI, type, operands));
    }

    public Instruction append(Instruction instruction) {
        instruction.setBlock(this);
        function.noteChangedInstructions();
        holdsRemoved |= instruction.isRemoved();
        (instruction.op() == Op.PHI ? phis : instructions).add(instruction);
        return instruction;
    }

    public Instruction insert(int index, Instruction instruction) {
        instruction.setBlock(this);
        function.noteChangedInstructions();
        instructions.add(index, instruction);
        return instruction;
    }

    public Instruction insertBeforeLast(Instruction instruction) {
        return insert(instructions.size() - 1, instruction);
    }

    /** Empties the block, phis apart, and answers what it held: for a pass that appends a new sequence. */
    public List<Instruction> takeInstructions() {
        List<Instruction> taken = instructions;
        instructions = new ArrayList<>(taken.size() + 2);
        return taken;
    }

    /** Adds an edge. The caller gives each phi of the target its new operand. */
    public void addSuccessor(Block target) {
        appendSuccessor(target);
        target.predecessors.add(this);
    }

    /** Ends the block with a jump. The caller gives each phi of the target its new operand. */
    public void appendJump(Block target) {
        append(function.create(Op.JUMP, ValueType.VOID));
        addSuccessor(target);
    }

    /** Removes an edge, and its operands from the target's phis. */
    public void removeSuccessor(int index) {
        successor(index).removePredecessor(this);
        for (int i = index + 1; i < successorCount; i++) {
            setSuccessor(i - 1, successors[i]);
        }
        keepFirstSuccessors(successorCount - 1);
    }

    // These three are the only writers of the successors, so that no change can leave a stale analysis behind.

    private void setSuccessor(int index, Block target) {
        successors[index] = target;
        function.noteChangedEdges();
    }

    private void appendSuccessor(Block target) {
        if (successorCount == successors.length) {
            successors = Arrays.copyOf(successors, 2 * successorCount);
        }
        setSuccessor(successorCount++, target);
    }

    private void keepFirstSuccessors(int count) {
        successorCount = count;
        function.noteChangedEdges();
    }

    /** Points an edge elsewhere. The caller gives each phi of the new target its new operand. */
    public void redirect(int index, Block target) {
        successor(index).removePredecessor(this);
        setSuccessor(index, target);
        target.predecessors.add(this);
    }

    /**
     * The index of a predecessor. A handler can have thousands, and passes ask for them in order, so the search goes
     * outwards from the index that it found last time.
     */
    private int indexOf(Block source) {
        int count = predecessors.size();
        for (int distance = 0; distance < count; distance++) {
            int above = (lastFound + distance) % count;
            int below = Math.floorMod(lastFound - distance, count);
            if (predecessors.get(above) == source || predecessors.get(below) == source) {
                lastFound = predecessors.get(above) == source ? above : below;
                return lastFound;
            }
        }
        throw new IllegalArgumentException(source + " does not lead to " + this);
    }

    private void removePredecessor(Block source) {
        int index = indexOf(source);
        predecessors.remove(index);
        for (Instruction phi : phis) {
            phi.removeOperand(index);
        }
    }

    /** Hands every outgoing edge to {@code newSource}, which has none. Phis are unaffected. */
    public void moveSuccessorsTo(Block newSource) {
        for (int i = 0; i < successorCount(); i++) {
            Block target = successor(i);
            target.predecessors.set(target.indexOf(this), newSource);
            newSource.appendSuccessor(target);
        }
        keepFirstSuccessors(0);
    }

    /** Puts a new block, which holds only a jump, on an outgoing edge. */
    public Block splitEdge(int index) {
        Block target = successor(index);
        Block middle = function.addBlock();
        middle.cold = cold || target.cold;
        middle.append(function.create(Op.JUMP, ValueType.VOID));
        middle.predecessors.add(this);
        middle.appendSuccessor(target);
        setSuccessor(index, middle);
        target.predecessors.set(target.indexOf(this), middle);
        return middle;
    }

    /** Takes the handler from the last instruction, and ends the block with a jump to where control goes on. */
    public void dropHandler() {
        removeSuccessor(1);
        append(function.create(Op.JUMP, ValueType.VOID));
    }

    /** Turns the final branch or switch into a jump to one of its successors. */
    public void keepSuccessor(int index) {
        for (int i = successorCount - 1; i >= 0; i--) {
            if (i != index) {
                removeSuccessor(i);
            }
        }
        last().become(Op.JUMP).setHint(Hint.NONE).setDetail(null);
    }

    /** Exchanges the targets of the final branch, whose condition the caller inverts. */
    public void swapSuccessors() {
        Block first = successor(0);
        setSuccessor(0, successor(1));
        setSuccessor(1, first);
        last().setHint(last().hint().inverted());
    }

    /** Gives each phi an operand for the predecessor that was added last, by copying its operand for {@code model}. */
    public void copyPhiInputs(Block model) {
        int index = phis.isEmpty() ? -1 : indexOf(model);
        for (Instruction phi : phis) {
            phi.addOperand(phi.operand(index));
        }
    }

    /** Moves the instructions from {@code index} on, and the outgoing edges, to a new block. This one is left open. */
    public Block splitAt(int index) {
        Block rest = function.addBlock();
        rest.cold = cold;
        List<Instruction> moved = instructions.subList(index, instructions.size());
        for (Instruction instruction : moved) {
            rest.append(instruction);
        }
        moved.clear();
        moveSuccessorsTo(rest);
        return rest;
    }

    /** Drops the edges from the blocks that are not kept, in one sweep however many there are. */
    void keepPredecessors(boolean[] kept) {
        int count = 0;
        for (int i = 0; i < predecessors.size(); i++) {
            if (kept[predecessors.get(i).id]) {
                for (int p = 0; count != i && p < phis.size(); p++) {
                    phis.get(p).setOperand(count, phis.get(p).operand(i));
                }
                predecessors.set(count++, predecessors.get(i));
            }
        }
        if (count < predecessors.size()) {
            predecessors.subList(count, predecessors.size()).clear();
            for (Instruction phi : phis) {
                phi.become(Op.PHI, Arrays.copyOf(phi.operands(), count));
            }
        }
    }

    /** For a block that is being dropped, together with its predecessors. */
    void forgetEdges() {
        predecessors.clear();
        keepFirstSuccessors(0);
    }

    void noteRemoval() {
        holdsRemoved = true;
        function.noteRemoval();
    }

    void sweep() {
        if (holdsRemoved) {
            sweep(phis);
            sweep(instructions);
            holdsRemoved = false;
        }
    }

    private static void sweep(List<Instruction> list) {
        int kept = 0;
        for (int i = 0; i < list.size(); i++) {
            Instruction instruction = list.get(i);
            if (!instruction.isRemoved()) {
                if (kept != i) {
                    list.set(kept, instruction);
                }
                kept++;
            }
        }
        while (list.size() > kept) {
            list.remove(list.size() - 1);
        }
    }

    @Override
    public String toString() {
        return "b" + id;
    }
}
