/**
 * A running pool of workers, as Java sees it. In: object code, and the symbols of entries to run. Out: how each run
 * ended, and what programs print.
 *
 * <p>The pool itself is the lx under {@code tasks/}. Java calls the functions that it exports, and it answers through
 * one mailbox. No task ever calls into Java.
 */
@NullMarked
package weft.runtime;

import org.jspecify.annotations.NullMarked;
