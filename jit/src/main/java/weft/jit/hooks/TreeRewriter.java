package weft.jit.hooks;

import weft.jit.tree.Body;
import weft.jit.tree.Program;

/**
 * Changes a typed function just before it is lowered, as instrumentation of memory accesses does. It sees each closure
 * on its own, and the library's functions too, apart from those that were compiled beforehand.
 */
public interface TreeRewriter {
    Body rewrite(Body body, Program program);
}
