package weft.jit.hooks;

import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;

/** What a name stands for when a module declared it. */
public interface Binding {
    /** What the name means as an expression, which may be assignable. It may throw a compile error instead. */
    Expr use(Site site, Name name);

    /** How the name is shown in a list of variables. */
    String describe(String name);
}
