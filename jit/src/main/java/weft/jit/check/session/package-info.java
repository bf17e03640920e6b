/**
 * Brings a session up to date. The facts that an input has changed come in; whatever depended on them is checked again,
 * and redirects and notices for the user go out.
 */
@NullMarked
package weft.jit.check.session;

import org.jspecify.annotations.NullMarked;
