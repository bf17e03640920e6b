/**
 * Types as written come in; types go out, with their layouts and methods. Type arguments are inferred and constants are
 * folded here too. A constant expression inside a type is checked through {@code ConstantEvaluator}.
 */
@NullMarked
package weft.jit.check.typing;

import org.jspecify.annotations.NullMarked;
