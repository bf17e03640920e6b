package weft.jit.hooks;

import weft.jit.tree.Body;
import weft.jit.tree.Program;

/** Looks at each function of a program once it is typed. Closures are reached through the terms that make them. */
public interface TreePass {
    /** Throws a compile error if the function breaks the module's rules. */
    void run(Body body, Program program);
}
