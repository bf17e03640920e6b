package weft.jit.ir;

import java.util.List;
import java.util.Set;

/** Checks the invariants of a {@linkplain Function#tidy tidy} function: its graph, its cached analyses, its types and dominance. */
public final class Verifier {
    private final Function function;
    private final String stage;
    private final Instruction[] placed;
    private final Dominators dominators;

    private Verifier(Function function, String stage) {
        this.function = function;
        this.stage = stage;
        placed = new Instruction[function.instructionLimit()];
        for (int b = 0; b < function.blocks().size(); b++) {
            Block block = function.blocks().get(b);
            require(block.id() == b, block, "is out of order");
            checkEdges(block);
            place(block, block.phis(), true);
            place(block, block.instructions(), false);
        }
        checkPredecessors();
        String stale = function.analyses().findStale();
        require(stale == null, function.entry(), "heads a graph with a stale " + stale);
        dominators = function.dominators();
    }

    /**
     * Throws {@link IllegalStateException}, with the function's text, at the first fault.
     *
     * @param stage what last changed the function, for the message
     */
    public static void verify(Function function, String stage) {
        Verifier verifier = new Verifier(function, stage);
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                verifier.checkPhi(phi);
            }
            for (Instruction instruction : block.instructions()) {
                verifier.checkInstruction(instruction);
            }
        }
    }

    private void checkEdges(Block block) {
        require(!block.instructions().isEmpty(), block, "is empty");
        require((block.predecessorCount() == 0) == (block == function.entry()), block, "has the wrong predecessors");
        Op last = block.last().op();
        require(last.isTerminator() || last.mayUnwind(), block, "does not end");
        int expected =
                switch (last) {
                    case JUMP -> 1;
                    case BRANCH -> 2;
                    case SWITCH -> block.last().cases().values().size() + 1;
                    default -> last.mayUnwind() ? 2 : 0;
                };
        require(block.successorCount() == expected, block, "has the wrong number of successors");
    }

    /** A handler can have thousands of predecessors, so the edges are counted and not looked for. */
    private void checkPredecessors() {
        int[] arriving = new int[function.blockLimit()];
        Block[] listedBy = new Block[arriving.length];
        for (Block block : function.blocks()) {
            for (Block target : block.successors()) {
                require(isListed(target), block, "leads to a block that has been dropped");
                arriving[target.id()]++;
            }
        }
        for (Block block : function.blocks()) {
            require(arriving[block.id()] == block.predecessorCount(), block, "has a one-way edge");
            for (Block source : block.predecessors()) {
                require(isListed(source) && source.successorIndex(block) >= 0, block, "has a false predecessor");
                require(listedBy[source.id()] != block, block, "has a double edge");
                listedBy[source.id()] = block;
            }
        }
    }

    private boolean isListed(Block block) {
        return block.id() < function.blocks().size() && function.blocks().get(block.id()) == block;
    }

    private void place(Block block, List<Instruction> instructions, boolean phis) {
        for (Instruction instruction : instructions) {
            Op op = instruction.op();
            require(instruction.block() == block && placed[instruction.id()] == null, block, "holds another's " + op);
            require(
                    !instruction.isRemoved() && !op.isFloating() && (op == Op.PHI) == phis,
                    instruction,
                    "is misplaced");
            require(!op.isTerminator() || instruction == block.last(), instruction, "is not last");
            boolean ofEntry = op == Op.PARAMETER || op == Op.FRAME_SLOT;
            require(!ofEntry || block == function.entry(), instruction, "is outside the entry");
            placed[instruction.id()] = instruction;
        }
    }

    private void checkPhi(Instruction phi) {
        Block block = phi.block();
        require(phi.operandCount() == block.predecessorCount(), phi, "does not match its predecessors");
        for (int i = 0; i < phi.operandCount(); i++) {
            Instruction input = phi.operand(i);
            Block source = block.predecessor(i);
            require(input.fits(phi.type()) && phi.type() != ValueType.TUPLE, phi, "has an operand of another type");
            boolean onNormalEdge = input == source.last() && source.successor(0) == block;
            require(onNormalEdge || reaches(input, source), phi, "has an operand that does not reach its edge");
        }
    }

    private void checkInstruction(Instruction instruction) {
        Op op = instruction.op();
        require(op.arity() < 0 || op.arity() == instruction.operandCount(), instruction, "has the wrong arity");
        for (int i = 0; i < instruction.operandCount(); i++) {
            Instruction operand = instruction.operand(i);
            boolean inOrder = operand.op().isFloating() || operand.id() < instruction.id();
            require(inOrder && reaches(operand, instruction.block()), instruction, "is not dominated by an operand");
            require(accepts(instruction, i, operand), instruction, "has an operand of the wrong type");
        }
        boolean sound =
                switch (op) {
                    case PARAMETER ->
                        instruction.immediate() < function.parameterTypes().size()
                                && instruction.type()
                                        == function.parameterTypes().get((int) instruction.immediate());
                    case RETURN ->
                        instruction.operandCount() == function.resultTypes().size();
                    case RESULT -> isResultOf(instruction.operand(0), instruction);
                    case LOAD, LOAD_REF, SWAP_REF ->
                        instruction.type() == instruction.access().width().type();
                    case MAKE ->
                        instruction.operandCount()
                                == instruction.shape().fields().size();
                    case CALL, NEW -> instruction.hasSymbol();
                    case SWITCH ->
                        instruction.block().successorCount() > 1
                                && Set.copyOf(instruction.cases().values()).size()
                                        == instruction.cases().values().size();
                    case SIGN_EXTEND, ZERO_EXTEND -> List.of(8L, 16L, 32L).contains(instruction.immediate());
                    default -> !op.isPure() || op == Op.SELECT || instruction.type() == op.resultType();
                };
        require(sound && hasRightType(instruction), instruction, "is malformed");
    }

    private static boolean isResultOf(Instruction call, Instruction result) {
        List<ValueType> types = call.resultTypes();
        List<Instruction> alike = call.results().stream()
                .filter(other -> other.immediate() == result.immediate())
                .toList();
        return alike.equals(List.of(result))
                && Long.compareUnsigned(result.immediate(), types.size()) < 0
                && result.type() == types.get((int) result.immediate());
    }

    private boolean accepts(Instruction user, int index, Instruction operand) {
        if (user.op() == Op.RESULT || operand.type() == ValueType.TUPLE) {
            return user.op() == Op.RESULT && operand.type() == ValueType.TUPLE;
        }
        if (user.op().takesWordOrReference(index)) {
            return operand.type() == ValueType.I64 || operand.type() == ValueType.REF;
        }
        return switch (user.op()) {
            case CALL, EMIT -> operand.type() != ValueType.VOID;
            case CALL_INDIRECT, CALL_FOREIGN ->
                index == 0 ? operand.fits(ValueType.I64) : operand.type() != ValueType.VOID;
            case SELECT -> operand.fits(index == 0 ? ValueType.I64 : user.type());
            case STORE -> operand.fits(user.access().width().type());
            case MAKE ->
                index < user.shape().fields().size()
                        && operand.fits(user.shape().fields().get(index).width().type());
            case RETURN ->
                index >= function.resultTypes().size()
                        || operand.fits(function.resultTypes().get(index));
            case RETAIN, RELEASE, RELEASE_INERT, RELEASE_QUIET, SWAP_REF, BITS, GIVE, TAKE ->
                operand.fits(ValueType.REF);
            default -> operand.fits(user.op().operandType());
        };
    }

    /** Only these operations make references, so a word cannot become one unnoticed. */
    private static boolean hasRightType(Instruction instruction) {
        if (instruction.type() == ValueType.TUPLE) {
            return (instruction.op() == Op.CALL || instruction.op() == Op.CALL_INDIRECT)
                    && instruction.detail() instanceof Detail.Results results
                    && results.types().size() > 1
                    && ValueType.fitInRegisters(results.types());
        }
        boolean reference = instruction.type() == ValueType.REF;
        return switch (instruction.op()) {
            case LOAD_REF, SWAP_REF, NEW, MAKE, ADOPT, VIEW -> reference;
            case PARAMETER, RESULT, LOAD, CALL, CALL_INDIRECT -> true;
            default -> !reference;
        };
    }

    private boolean reaches(Instruction value, Block block) {
        if (value.op().isFloating()) {
            return function.floatingLike(value) == value;
        }
        if (value.id() >= placed.length || placed[value.id()] != value) {
            return false;
        }
        if (value.handler() == null) {
            return dominators.dominates(value.block(), block);
        }
        Block normal = value.block().successor(0);
        for (Block source : normal.predecessors()) {
            if (source != value.block() && !dominators.dominates(normal, source)) {
                return false;
            }
        }
        return dominators.dominates(normal, block);
    }

    private void require(boolean holds, Instruction instruction, String fault) {
        if (!holds) {
            Block block = instruction.block();
            int index = Math.max(
                    block.phis().indexOf(instruction), block.instructions().indexOf(instruction));
            require(false, block, "has a " + Printer.spelling(instruction.op()) + " (at " + index + ") that " + fault);
        }
    }

    private void require(boolean holds, Block block, String fault) {
        if (!holds) {
            throw new IllegalStateException(
                    "after " + stage + ", " + block + " " + fault + ":\n" + Printer.print(function));
        }
    }
}
