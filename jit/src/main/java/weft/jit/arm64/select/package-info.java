/**
 * Instruction selection. In: a function of the IR. Out: a machine function in SSA form.
 *
 * <p>Every instruction is translated where it stands, taking in whatever of its operands' work it can do for free.
 * What that leaves unused is then swept away.
 */
@NullMarked
package weft.jit.arm64.select;

import org.jspecify.annotations.NullMarked;
