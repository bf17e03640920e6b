/**
 * Where values are kept. Variables come in and get a {@link weft.jit.lower.storage.Location}; the loads and stores that
 * go out keep the counts right. Nothing here evaluates a term.
 */
@NullMarked
package weft.jit.lower.storage;

import org.jspecify.annotations.NullMarked;
