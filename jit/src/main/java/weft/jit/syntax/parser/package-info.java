/**
 * Tokens come in and syntax trees go out; {@link weft.jit.syntax.parser.Parser} is the entry. Modules add statements,
 * expressions and types through {@link weft.jit.syntax.parser.Grammar}. Programs add them with directives, which are expanded
 * here, so no later stage sees a rule.
 */
@NullMarked
package weft.jit.syntax.parser;

import org.jspecify.annotations.NullMarked;
