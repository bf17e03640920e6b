package weft.jit.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ImmediateDominatorsTest {
    @Test
    void aBlockDominatesWhatCannotBeReachedWithoutIt() {
        Random random = new Random(1);
        for (int graph = 0; graph < 300; graph++) {
            Function function = randomGraph(random);
            Dominators dominators = function.dominators();
            for (Block barrier : function.blocks()) {
                Set<Block> reached = reachedWithout(function, barrier);
                for (Block block : function.blocks()) {
                    assertThat(dominators.dominates(barrier, block)).isEqualTo(!reached.contains(block));
                }
            }
        }
    }

    @Test
    void aFrontierIsWhereDominanceEnds() {
        Random random = new Random(2);
        for (int graph = 0; graph < 300; graph++) {
            Function function = randomGraph(random);
            Dominators dominators = function.dominators();
            Frontiers frontiers = new Frontiers(function.blocks(), dominators);
            for (Block block : function.blocks()) {
                int[] expected = function.blocks().stream()
                        .filter(inside -> dominators.dominates(block, inside))
                        .flatMap(inside -> inside.successors().stream())
                        .filter(join -> join == block || !dominators.dominates(block, join))
                        .mapToInt(Block::id)
                        .distinct()
                        .toArray();
                assertThat(frontiers.of(block)).containsExactlyInAnyOrder(expected);
            }
        }
    }

    private static Function randomGraph(Random random) {
        Function function = new Function("f", List.of(), ValueType.VOID);
        int count = 2 + random.nextInt(24);
        for (int i = 0; i < count; i++) {
            function.addBlock();
        }
        for (Block block : function.blocks()) {
            for (int edges = 1 + random.nextInt(2); edges > 0; edges--) {
                Block target = function.blocks().get(1 + random.nextInt(count - 1));
                if (!block.successors().contains(target)) {
                    block.addSuccessor(target);
                }
            }
        }
        function.tidy();
        return function;
    }

    private static Set<Block> reachedWithout(Function function, Block barrier) {
        Set<Block> reached = new HashSet<>();
        Deque<Block> work = new ArrayDeque<>(List.of(function.entry()));
        while (!work.isEmpty()) {
            Block block = work.pop();
            if (block != barrier && reached.add(block)) {
                work.addAll(block.successors());
            }
        }
        return reached;
    }
}
