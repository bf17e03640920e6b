/**
 * The syntax tree: records for declarations, statements, expressions, types and patterns as they were written. The parser
 * makes them and the checker reads them. Nothing here knows about tokens.
 */
@NullMarked
package weft.jit.syntax.ast;

import org.jspecify.annotations.NullMarked;
