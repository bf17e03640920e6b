/**
 * What a session records while code is checked. Look-ups, calls and definitions come in; what depends on each fact, and
 * which facts an input has changed, go out. Nothing here checks code: {@code session} acts on the records.
 */
@NullMarked
package weft.jit.check.dependency;

import org.jspecify.annotations.NullMarked;
