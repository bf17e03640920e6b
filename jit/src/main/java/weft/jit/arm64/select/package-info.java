/**
 * Instruction selection. In: a function of the IR. Out: a machine function in SSA form.
 *
 * <p>Each instruction is translated in place, and folds in any operand that its machine instruction can compute at no
 * cost, such as a shift. Operands that this leaves unused are then removed.
 */
@NullMarked
package weft.jit.arm64.select;

import org.jspecify.annotations.NullMarked;
