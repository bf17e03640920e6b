package weft.jit.hooks;

import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;

/** An expression that is already checked, to be put back into syntax. */
public record Typed(Term term) implements Expr.Extension {
    @Override
    public Span span() {
        return term.span();
    }
}
