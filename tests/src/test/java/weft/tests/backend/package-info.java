/** The back end on generated and extreme input, and the ABI on real output. Code is run as well as read. */
@NullMarked
package weft.tests.backend;

import org.jspecify.annotations.NullMarked;
