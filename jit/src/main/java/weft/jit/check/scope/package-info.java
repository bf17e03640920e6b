/**
 * Name resolution. A name and the scope where it is written come in; the symbol that it stands for goes out. The undo log
 * here takes back what an input that fails has declared.
 */
@NullMarked
package weft.jit.check.scope;

import org.jspecify.annotations.NullMarked;
