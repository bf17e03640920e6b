/** The parts of the core language that are taught through the same hooks as anyone's module. */
@NullMarked
package weft.jit.modules;

import org.jspecify.annotations.NullMarked;
