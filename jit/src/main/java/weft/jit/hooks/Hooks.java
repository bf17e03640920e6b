package weft.jit.hooks;

import weft.jit.syntax.Grammar;
import weft.jit.syntax.Stmt;

/** What a module may register. */
public interface Hooks {
    /** Declares a variable that bears a module's annotation, in place of the core. */
    interface VariableHook {
        void declare(Site site, Stmt.Variable variable);
    }

    /** New statements, expressions, type words and modifiers go here. */
    Grammar grammar();

    /** Lets classes and functions bear {@code @name}, or a modifier of that name. */
    void annotation(String name);

    void variableAnnotation(String name, VariableHook hook);

    void pass(TreePass pass);
}
