package weft.jit.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class AnalysesTest {
    private final Function function = Parser.parse("""
            function f(i64) -> void
            b0:
              v0 = parameter [0]
              branch v0 -> b1, b4
            b1:
              branch v0 -> b2, b3
            b2:
              branch v0 -> b1, b3
            b3:
              jump -> b4
            b4:
              return
            """).getFirst();

    private Block block(int id) {
        return function.blocks().get(id);
    }

    @Test
    void resultsOutliveChangesToInstructions() {
        Dominators dominators = function.dominators();
        Loops loops = function.loops();
        block(3).insertBeforeLast(function.create(Op.SPIN_HINT, ValueType.VOID));
        function.tidy();
        assertThat(function.dominators()).isSameAs(dominators);
        assertThat(function.loops()).isSameAs(loops);
    }

    @Test
    void aChangedEdgeGivesNewResults() {
        assertThat(function.loops().all()).hasSize(1);
        assertThat(function.dominators().parent(block(4))).isSameAs(block(0));
        block(0).keepSuccessor(0);
        block(2).keepSuccessor(1);
        function.tidy();
        assertThat(function.loops().isEmpty()).isTrue();
        assertThat(function.dominators().parent(block(4))).isSameAs(block(3));
    }

    @Test
    void nothingIsAnsweredBetweenAChangeAndTidying() {
        block(0).splitEdge(0);
        assertThatIllegalStateException().isThrownBy(function::dominators);
        assertThatIllegalStateException().isThrownBy(function::loops);
    }

    @Test
    void anOldResultRefusesQuestions() {
        Dominators dominators = function.dominators();
        Loops loops = function.loops();
        block(0).splitEdge(0);
        function.tidy();
        assertThatIllegalStateException().isThrownBy(() -> dominators.dominates(block(0), block(1)));
        assertThatIllegalStateException().isThrownBy(() -> loops.of(block(1)));
    }

    @Test
    void theVerifierFindsAStaleOrder() throws ReflectiveOperationException {
        redirectUnnoticed(block(1), 0, block(4));
        redirectUnnoticed(block(0), 1, block(2));
        assertStale("block order");
    }

    @Test
    void theVerifierFindsStaleDominators() throws ReflectiveOperationException {
        assertThat(function.dominators().parent(block(3))).isSameAs(block(1));
        redirectUnnoticed(block(0), 1, block(3));
        assertStale("dominator tree");
    }

    @Test
    void theVerifierFindsStaleLoops() throws ReflectiveOperationException {
        assertThat(function.loops().all()).hasSize(1);
        redirectUnnoticed(block(2), 0, block(2));
        assertStale("set of loops");
    }

    private void assertStale(String analysis) {
        assertThatIllegalStateException()
                .isThrownBy(() -> Verifier.verify(function, "the test"))
                .withMessageContaining("stale " + analysis);
    }

    /** Edits an edge as a method of {@link Block} would if it forgot to invalidate the analyses. */
    private static void redirectUnnoticed(Block source, int edge, Block target) throws ReflectiveOperationException {
        source.successor(edge).predecessors().remove(source);
        target.predecessors().add(source);
        Field successors = Block.class.getDeclaredField("successors");
        successors.setAccessible(true);
        ((Block[]) successors.get(source))[edge] = target;
    }
}
