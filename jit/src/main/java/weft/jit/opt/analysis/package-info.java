/**
 * What passes may ask about a function and the program around it: ranges and known bits, aliasing, cold
 * paths, sizes, and summaries of callees. A function comes in and answers go out. Nothing here changes an instruction.
 */
@NullMarked
package weft.jit.opt.analysis;

import org.jspecify.annotations.NullMarked;
