/** The last step of the launcher's build. In: the product's jars. Out: the same jars, quicker to start. */
@NullMarked
package weft.repl.packaging;

import org.jspecify.annotations.NullMarked;
