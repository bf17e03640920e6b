/**
 * How a module teaches the compiler. A {@link weft.jit.hooks.LanguageModule} registers syntax, annotations and passes;
 * its statements then expand through a {@link weft.jit.hooks.Site} into ordinary lx.
 */
@NullMarked
package weft.jit.hooks;

import org.jspecify.annotations.NullMarked;
