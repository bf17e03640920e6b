package weft.jit.tree;

import java.util.List;
import weft.jit.types.Routine;

/**
 * A checked function. The end of its block is reached only if it answers nothing or emits instruction words, though
 * that may rest on a call that never returns.
 *
 * @param captures a closure's free variables, in the order of first use
 */
public record Body(Routine routine, List<Local> parameters, List<Local> captures, Step.Block block) {}
