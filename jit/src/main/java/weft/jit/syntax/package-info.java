/**
 * Source text comes in and syntax trees go out. Modules add statements, expressions and types through {@link
 * weft.jit.syntax.Grammar}; programs add them with directives, which are expanded here, so no later stage sees a rule.
 */
@NullMarked
package weft.jit.syntax;

import org.jspecify.annotations.NullMarked;
