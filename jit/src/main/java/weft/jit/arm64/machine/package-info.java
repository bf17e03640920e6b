/**
 * The form that a function has between instruction selection and emission: arm64 operations on SSA values, in blocks
 * with no critical edges. Register allocation gives each operand a location and adds the moves.
 */
@NullMarked
package weft.jit.arm64.machine;

import org.jspecify.annotations.NullMarked;
