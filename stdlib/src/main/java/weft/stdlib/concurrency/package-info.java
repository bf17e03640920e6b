/**
 * Teaches the compiler {@code spawn}, {@code intent}, {@code await} and the other concurrent statements through its
 * public hooks. Statements come in; calls of the library's lx go out, or an error if the program breaks a rule about
 * what tasks may share.
 */
@NullMarked
package weft.stdlib.concurrency;

import org.jspecify.annotations.NullMarked;
