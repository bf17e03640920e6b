/**
 * A statement comes in; its steps go into the function's current block. {@code Statements} hands each kind to its rules,
 * and a module's to the module, through a {@code Site}.
 */
@NullMarked
package weft.jit.check.statement;

import org.jspecify.annotations.NullMarked;
