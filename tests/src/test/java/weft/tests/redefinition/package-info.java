/**
 * Random sessions that define names again and again. A seed goes in; the session comes out, with a script that must print
 * the same.
 */
@NullMarked
package weft.tests.redefinition;

import org.jspecify.annotations.NullMarked;
