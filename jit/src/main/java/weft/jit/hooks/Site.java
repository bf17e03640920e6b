package weft.jit.hooks;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.Type;

/** The checker, at the place where a module's statement or expression stands. */
public interface Site {
    /** The statement, expression or function that this site is for. */
    Span span();

    Term check(Expr expression);

    /** Checks an expression whose value nobody will see. */
    Term checkDropped(Expr expression);

    /** Checks an expression and converts it, as an assignment would. */
    Term convert(Expr expression, Type type);

    Type resolve(TypeExpr type);

    /** Checks a statement and adds it to the current block, which also gets whatever it declares. */
    void add(Stmt statement);

    /** Parses a template; see {@link weft.jit.syntax.parser.Template}. */
    List<Stmt> statements(String template, Map<String, ? extends Node> holes);

    Expr expression(String template, Map<String, ? extends Node> holes);

    /** Adds the statements of a template. */
    default void expand(String template, Map<String, ? extends Node> holes) {
        statements(template, holes).forEach(this::add);
    }

    /** Runs a statement when the current block is left, by any route. Nothing can interrupt it. */
    void cleanUp(Stmt statement);

    /**
     * Runs one statement, as ordinary code, when the current block ends or is left by a jump. If instead the block is
     * unwound, runs the other as a clean-up.
     */
    void onLeaving(Stmt normally, Stmt unwinding);

    /** Calls back once the whole of the current block is checked, unless it had errors. */
    void afterBlock(Runnable check);

    /** Evaluates a term now into a variable that no program can name, which lasts until the current block ends. */
    Expr hold(Term value);

    /** A zeroed global that no program can name. */
    Expr newGlobal(Type type);

    /**
     * A closure of no parameters that gets read-only copies of the local variables that it uses. The term is a sequence
     * that makes the copies and ends in the closure.
     *
     * <p>With a {@code region}, the module promises not to call the closure once the innermost one around this place
     * has been left and its clean-ups have run. The closure then takes no count from a variable that is declared before
     * that region and never changes.
     */
    Term.Sequence copyingClosure(Stmt.Block body, @Nullable Object region);

    void bind(Name name, Binding binding);

    /**
     * Binds a top-level name to something that is made from a constant expression. The supplier answers its present
     * value: in a session that follows the constants in it, and the code that uses the name is then compiled again.
     */
    void bindWithConstant(Name name, Expr value, Type type, Function<Supplier<Term>, Binding> binding);

    /** Says that a name's declaration had an error, so that its uses report nothing more. */
    void abandon(Name name);

    /** What a module bound to this name, or null if it stands for anything else or nothing. */
    @Nullable
    Binding binding(Name name);

    /** Stands for the innermost function or closure, and is equal for two sites only if that is the same. */
    Object function();

    /** The named function that holds this place, or null in top-level code. */
    @Nullable
    String functionName();

    /** Whether this is a script's or an input's own code, outside any function or closure. */
    boolean inEntry();

    /** Whether this is the outermost block of a script or an input, where variables are globals. */
    boolean atTopLevel();

    /** Whether later inputs may follow this one. */
    boolean inSession();

    /** Records that a fact is true from here on. */
    void establish(Object fact);

    /** Whether a fact was established on every path to here. */
    boolean holds(Object fact);

    /** Checks a statement as a block of its own, inside a region. A closure in it is outside the region. */
    void addInRegion(Object region, Stmt statement);

    boolean isIn(Object region);
}
