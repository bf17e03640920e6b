/**
 * Random programs full of objects, structs, closures, clean-ups, jumps and panics. A seed goes in; lx text comes out, with the
 * output that a plain model of the language's release rules says it must print.
 */
@NullMarked
package weft.tests.ownership;

import org.jspecify.annotations.NullMarked;
