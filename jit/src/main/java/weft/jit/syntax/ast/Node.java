package weft.jit.syntax.ast;

import weft.jit.source.Span;

/** Any part of a syntax tree. A template's holes are filled with these. */
public sealed interface Node permits Name, Expr, Stmt, TypeExpr, Pattern {
    Span span();
}
