/** Finds, replays and shows concurrency bugs. A script comes in and runs under the observer; reports go out as text. */
@NullMarked
package weft.repl.debugging;

import org.jspecify.annotations.NullMarked;
