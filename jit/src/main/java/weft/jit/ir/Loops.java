package weft.jit.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The natural loops, from {@link Function#loops}. */
public final class Loops {
    private final Analyses analyses;
    private final List<Loop> loops = new ArrayList<>();
    private final @Nullable Loop[] innermost;

    /** Asks for dominators only where an edge leads backwards, which in most functions none does. */
    Loops(Function function) {
        analyses = function.analyses();
        List<Block> blocks = function.blocks();
        innermost = new Loop[blocks.size()];
        for (int b = blocks.size() - 1; b > 0; b--) {
            Block header = blocks.get(b);
            List<Block> latches = null;
            for (int i = 0; i < header.predecessorCount(); i++) {
                Block source = header.predecessor(i);
                if (source.id() >= b && function.dominators().dominates(header, source)) {
                    latches = latches == null ? new ArrayList<>() : latches;
                    latches.add(source);
                }
            }
            if (latches != null) {
                discover(new Loop(header, latches));
            }
        }
        Collections.reverse(loops);
        for (Loop loop : loops) {
            loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
        }
        for (int b = 0; b < blocks.size(); b++) {
            for (Loop loop = innermost[b]; loop != null; loop = loop.parent) {
                loop.blocks.add(blocks.get(b));
            }
        }
    }

    /** Walks back from the latches. Inner loops are known already, and are crossed in one step. */
    private void discover(Loop loop) {
        loops.add(loop);
        innermost[loop.header().id()] = loop;
        List<Block> work = new ArrayList<>(loop.latches());
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            Loop inner = innermost[block.id()];
            if (inner == null) {
                innermost[block.id()] = loop;
                work.addAll(block.predecessors());
                continue;
            }
            while (inner.parent != null) {
                inner = inner.parent;
            }
            if (inner != loop) {
                inner.parent = loop;
                loop.innermost = false;
                work.addAll(inner.header().predecessors());
            }
        }
    }

    /** Every loop, each before those inside it. */
    public List<Loop> all() {
        analyses.requireCurrent(this);
        return loops;
    }

    public boolean isEmpty() {
        return all().isEmpty();
    }

    /** The innermost loop that holds the block. */
    public @Nullable Loop of(Block block) {
        analyses.requireCurrent(this);
        return innermost[block.id()];
    }

    public boolean contains(Loop loop, Block block) {
        Loop inner = of(block);
        while (inner != null && inner.depth > loop.depth) {
            inner = inner.parent;
        }
        return inner == loop;
    }

    /** Whether the loop computes the value. */
    public boolean defines(Loop loop, Instruction value) {
        return !value.op().isFloating() && contains(loop, value.block());
    }

    boolean isSameAs(Loops other) {
        boolean same = loops.size() == other.loops.size();
        for (int i = 0; same && i < loops.size(); i++) {
            Loop one = loops.get(i);
            Loop another = other.loops.get(i);
            same = one.blocks.equals(another.blocks)
                    && Set.copyOf(one.latches()).equals(Set.copyOf(another.latches()));
        }
        return same;
    }
}
