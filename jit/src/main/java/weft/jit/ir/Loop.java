package weft.jit.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that can reach one of its back edges without passing it. */
public final class Loop {
    private final Block header;
    private final List<Block> latches;
    final List<Block> blocks = new ArrayList<>();

    @Nullable
    Loop parent;

    /** 1 for an outermost loop. */
    int depth;

    boolean innermost = true;

    Loop(Block header, List<Block> latches) {
        this.header = header;
        this.latches = latches;
    }

    public Block header() {
        return header;
    }

    /** The sources of its back edges. */
    public List<Block> latches() {
        return latches;
    }

    /** Its blocks in reverse postorder, those of inner loops included. */
    public List<Block> blocks() {
        return blocks;
    }

    public boolean isInnermost() {
        return innermost;
    }
}
