/** The interactive shell: keys come in and a screen goes out. Nothing else loads JLine. */
@NullMarked
package weft.repl.terminal;

import org.jspecify.annotations.NullMarked;
