package weft.jit.hooks;

import java.util.function.Consumer;
import java.util.function.Function;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.tree.Confinement;
import weft.jit.tree.Program;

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
     * Adds the module's {@link Confinement}, which may look at the program's declarations. The descriptors of its
     * confined types say that they are, and the cycle collector leaves their {@code dispose} to the code that made
     * them.
     */
    void confine(Function<Program, Confinement> rules);

    void pass(TreePass pass);

    void rewrite(TreeRewriter rewriter);

    /** Adds lx to the library, for the module's templates to call. The source must be marked as library. */
    void library(Source source);

    /**
     * Calls back where each of a program's functions and closures begins, and its top-level code. A clean-up added
     * there runs on every way out, and for top-level code after {@code main}.
     */
    void onFunction(Consumer<Site> probe);

    /** Calls back before each of a program's statements. What the probe adds is not probed. */
    void onStatement(Consumer<Site> probe);
}
