/** Tests of the whole product: programs, terminal sessions and documents go in, and what a user would see is checked. */
@NullMarked
package weft.tests;

import org.jspecify.annotations.NullMarked;
