/** Evaluation with no terminal: source text comes in, and results and output go out. */
@NullMarked
package weft.repl.session;

import org.jspecify.annotations.NullMarked;
