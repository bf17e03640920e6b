package weft.jit.hooks;

import java.util.function.BiPredicate;
import java.util.function.Consumer;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.tree.Program;
import weft.jit.types.Type;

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

    /**
     * Names the types whose objects must stay with the code that made them. Their descriptors say so, and the cycle
     * collector leaves their {@code dispose} to that code alone.
     */
    void confine(BiPredicate<Type, Program> isConfined);

    void pass(TreePass pass);

    void rewrite(TreeRewriter rewriter);

    /** Adds lx to the library, for the module's templates to call. The source must be marked as library. */
    void library(Source source);

    /**
     * Calls back where each of a program's functions and closures begins, and its top-level code. A clean-up added there
     * runs on every way out, and for top-level code after {@code main}.
     */
    void onFunction(Consumer<Site> probe);

    /** Calls back before each of a program's statements. What the probe adds is not probed. */
    void onStatement(Consumer<Site> probe);
}
