/**
 * Steps that run when Weft is built or packaged. In: the product's jars, and the table of options. Out: the same jars,
 * quicker to start, and the completion files for bash and zsh.
 */
@NullMarked
package weft.repl.packaging;

import org.jspecify.annotations.NullMarked;
