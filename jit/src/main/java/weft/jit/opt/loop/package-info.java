/**
 * Passes over loops. A function comes in, and goes out with less to do in each iteration: fewer checks and
 * bounds tests, one branch back, and invariant values computed beforehand.
 */
@NullMarked
package weft.jit.opt.loop;

import org.jspecify.annotations.NullMarked;
