package weft.jit.opt.scalar;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Replaces the release of an object that no longer exists by releases of what it would have held. */
final class Releases {
    private Releases() {}

    /**
     * The parts go in order. If one's {@code dispose} unwinds, the rest are still released, as they would be by
     * the object's destruction. For speed, take a block's releases from last to first.
     */
    static void distribute(Instruction release, List<Instruction> parts) {
        Block block = release.block();
        Function function = block.function();
        if (parts.isEmpty()) {
            release.remove();
            return;
        }
        release.setOperand(0, parts.getLast());
        int index = block.instructions().lastIndexOf(release);
        if (release.op() != Op.RELEASE || parts.size() == 1) {
            for (int i = 0; i < parts.size() - 1; i++) {
                block.insert(index + i, function.createLike(release, parts.get(i)));
            }
            return;
        }
        Block last = block.splitAt(index);
        Block outer = release.handler() == null ? null : last.splitEdge(1);
        Block pad = function.addBlock();
        for (int i = 1; i < parts.size(); i++) {
            boolean more = i < parts.size() - 1;
            Block next = more ? function.addBlock() : last;
            block.append(function.createLike(release, parts.get(i - 1)));
            block.addSuccessor(next);
            block.addSuccessor(pad);
            block = next;
            pad.append(function.createLike(release).become(Op.RELEASE_QUIET, parts.get(i)));
            if (more) {
                Block rest = function.addBlock();
                pad.appendJump(rest);
                pad = rest;
            }
        }
        if (outer == null) {
            pad.append(function.createLike(release).become(Op.UNWIND));
        } else {
            pad.appendJump(outer);
        }
    }
}
