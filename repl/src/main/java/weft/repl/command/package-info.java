/** Whole inputs come in, code or colon commands, and their answers go out to a console. */
@NullMarked
package weft.repl.command;

import org.jspecify.annotations.NullMarked;
