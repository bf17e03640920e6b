package weft.jit.opt.expand;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Emitter;

/**
 * Chooses how each switch is done. A few cases are tested in their order. Many that lie close together stay a switch,
 * which the back end makes a jump table. Any other set is halved by a comparison, and each half is treated likewise.
 */
public final class SwitchExpansion {
    /** Up to about ten cases, a chain of branches is as quick as a table. */
    private static final int FEWEST_IN_TABLE = 8;

    private static final int MOST_ENTRIES_PER_CASE = 8;

    private record Case(long value, Block target) implements Comparable<Case> {
        @Override
        public int compareTo(Case other) {
            return Long.compare(value, other.value);
        }
    }

    private final Instruction original;
    private final Function function;
    private final Block otherwise;

    private SwitchExpansion(Instruction original, Block otherwise) {
        this.original = original;
        this.otherwise = otherwise;
        function = otherwise.function();
    }

    public static boolean run(Function function, Program program) {
        List<Instruction> switches = function.find(Op.SWITCH);
        for (Instruction each : switches) {
            Block block = each.block();
            List<Long> values = each.cases().values();
            Block otherwise = detachLastEdge(block);
            List<Case> cases = new ArrayList<>();
            for (long value : values.reversed()) {
                cases.add(new Case(value, detachLastEdge(block)));
            }
            block.instructions().removeLast();
            new SwitchExpansion(each, otherwise).dispatch(block, cases.reversed());
        }
        return !switches.isEmpty();
    }

    /** Answers a block with no phis that goes where the edge went, so that any number of new edges may lead to it. */
    private static Block detachLastEdge(Block block) {
        int edge = block.successorCount() - 1;
        Block target = block.successor(edge).phis().isEmpty() ? block.successor(edge) : block.splitEdge(edge);
        block.removeSuccessor(edge);
        return target;
    }

    private void dispatch(Block block, List<Case> cases) {
        if (cases.size() < FEWEST_IN_TABLE) {
            testEach(block, cases);
            return;
        }
        List<Case> sorted = new ArrayList<>(cases);
        Collections.sort(sorted);
        long entries = Math.min(Detail.Cases.LARGEST_TABLE, (long) MOST_ENTRIES_PER_CASE * cases.size());
        if (Long.compareUnsigned(sorted.getLast().value - sorted.getFirst().value, entries) < 0) {
            keepAsTable(block, cases);
            return;
        }
        int middle = sorted.size() / 2;
        Block lower = function.addBlock();
        Block upper = function.addBlock();
        Emitter out = new Emitter(block, original.position());
        out.branch(out.pure(Op.LT, original.operand(0), sorted.get(middle).value), lower, upper);
        dispatch(lower, sorted.subList(0, middle));
        dispatch(upper, sorted.subList(middle, sorted.size()));
    }

    private void testEach(Block first, List<Case> cases) {
        Block block = first;
        for (Case each : cases) {
            Block next = function.addBlock();
            Emitter out = new Emitter(block, original.position());
            out.branch(out.pure(Op.EQ, original.operand(0), each.value), each.target, next);
            block = next;
        }
        block.appendJump(otherwise);
    }

    private void keepAsTable(Block block, List<Case> cases) {
        List<Long> values = new ArrayList<>();
        for (Case each : cases) {
            values.add(each.value);
            block.addSuccessor(each.target);
        }
        block.addSuccessor(otherwise);
        new Emitter(block, original.position())
                .add(Op.SWITCH, ValueType.VOID, original.operand(0))
                .setDetail(new Detail.Cases(values));
    }
}
