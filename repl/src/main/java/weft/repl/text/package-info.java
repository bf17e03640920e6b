/** Text for people: any text comes in, and text that is safe for a terminal goes out, with or without colour. */
@NullMarked
package weft.repl.text;

import org.jspecify.annotations.NullMarked;
