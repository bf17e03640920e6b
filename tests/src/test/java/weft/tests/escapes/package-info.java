/**
 * Random programs that carry a {@code ref}, a lent value or a local object along a chain of routes. A seed goes in; lx
 * text comes out, with whether the compiler must refuse it or run it.
 */
@NullMarked
package weft.tests.escapes;

import org.jspecify.annotations.NullMarked;
