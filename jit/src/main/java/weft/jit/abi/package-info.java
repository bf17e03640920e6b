/**
 * What the compiler and the runtime's lx agree on: the numbers that compiled code has built in, and the declarations
 * that the compiler knows by name. Every stage may read them, and they depend on none.
 */
@NullMarked
package weft.jit.abi;

import org.jspecify.annotations.NullMarked;
