/**
 * Random programs in the shapes that the optimiser rewrites: loops over arrays, fields, every integer width, enums,
 * closures and caught panics. A seed goes in and lx text comes out, which must print the same however it is compiled.
 */
@NullMarked
package weft.tests.arithmetic;

import org.jspecify.annotations.NullMarked;
