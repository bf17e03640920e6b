/** The command line: arguments and standard streams come in, an exit status goes out. */
@NullMarked
package weft.repl;

import org.jspecify.annotations.NullMarked;
