/** The numbers that compiled code has built in. Every stage may read them, and they depend on none. */
@NullMarked
package weft.jit.abi;

import org.jspecify.annotations.NullMarked;
