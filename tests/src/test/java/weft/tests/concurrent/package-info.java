/**
 * Random concurrent programs whose result no schedule can change. A seed goes in; lx text comes out, with what it must
 * print.
 */
@NullMarked
package weft.tests.concurrent;

import org.jspecify.annotations.NullMarked;
