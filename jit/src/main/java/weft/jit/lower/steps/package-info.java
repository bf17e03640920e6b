/**
 * Lowers statements. The steps of a body come in; its blocks, branches, loops and returns go out.
 */
@NullMarked
package weft.jit.lower.steps;

import org.jspecify.annotations.NullMarked;
