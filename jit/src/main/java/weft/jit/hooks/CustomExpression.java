package weft.jit.hooks;

import weft.jit.syntax.ast.Expr;

/** An expression that a module parsed. */
public interface CustomExpression extends Expr.Extension {
    Expr expand(Site site);
}
