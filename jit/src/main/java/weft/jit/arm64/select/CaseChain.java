package weft.jit.arm64.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Branches that test one value against one constant after another, close enough together for a jump table. */
final class CaseChain {
    /** Up to about ten cases, a chain of branches is as quick. */
    private static final int FEWEST_CASES = 8;

    private static final int LARGEST_TABLE = 512;
    private static final int MOST_ENTRIES_PER_CASE = 8;

    /** The edge out of {@code block} that is taken when the value is {@code constant}. */
    record Case(Block block, int edge, Instruction subject, long constant) {}

    final List<Case> cases = new ArrayList<>();
    long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;

    private CaseChain() {}

    /** The longest chain that starts with the branch that ends {@code head}, if it is worth a table. */
    static @Nullable CaseChain from(Block head, Selection selection) {
        Case link = caseOf(head);
        CaseChain chain = new CaseChain();
        while (link != null && chain.add(link)) {
            Block next = link.block.successor(1 - link.edge);
            link = onlyTests(next, selection) && next.isCold() == head.isCold() ? caseOf(next) : null;
        }
        int count = chain.cases.size();
        return count >= FEWEST_CASES && chain.highest - chain.lowest < (long) MOST_ENTRIES_PER_CASE * count
                ? chain
                : null;
    }

    private static @Nullable Case caseOf(Block block) {
        if (block.last().op() != Op.BRANCH) {
            return null;
        }
        Instruction test = block.last().operand(0);
        if ((test.op() == Op.EQ || test.op() == Op.NE) && test.operand(1).isConstant()) {
            return new Case(
                    block,
                    test.op() == Op.EQ ? 0 : 1,
                    test.operand(0),
                    test.operand(1).immediate());
        }
        return new Case(block, 1, test, 0);
    }

    private static boolean onlyTests(Block block, Selection selection) {
        Instruction first = block.instructions().get(0);
        boolean compares = block.instructions().size() == 2
                && block.last().op() == Op.BRANCH
                && block.last().operand(0) == first
                && first.op().isComparison()
                && selection.isUsedOnce(first);
        return block.predecessorCount() == 1 && block.phis().isEmpty() && (compares || first == block.last());
    }

    private boolean add(Case link) {
        long low = Math.min(lowest, link.constant);
        long high = Math.max(highest, link.constant);
        if (cases.size() == LARGEST_TABLE
                || Long.compareUnsigned(high - low, LARGEST_TABLE) >= 0
                || (!cases.isEmpty() && link.subject != subject())) {
            return false;
        }
        lowest = low;
        highest = high;
        cases.add(link);
        return true;
    }

    Instruction subject() {
        return cases.getFirst().subject;
    }

    /** From the lowest constant up, the index of the first case that matches; the number of cases if none does. */
    List<Integer> table() {
        Integer[] table = new Integer[(int) (highest - lowest) + 1];
        Arrays.fill(table, cases.size());
        for (int i = cases.size() - 1; i >= 0; i--) {
            table[(int) (cases.get(i).constant - lowest)] = i;
        }
        return List.of(table);
    }
}
