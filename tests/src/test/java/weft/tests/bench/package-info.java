/** The driver of scripts/bench. In: tests/bench. Out: a table of Weft's times and their ratios to the peers'. */
@NullMarked
package weft.tests.bench;

import org.jspecify.annotations.NullMarked;
