package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Checked;
import weft.jit.check.api.Description;
import weft.jit.check.api.Echo;
import weft.jit.check.query.Descriptions;
import weft.jit.check.scope.Scope;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.CompileError;
import weft.jit.source.ForeignLibraries;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Parser;
import weft.jit.tree.Program;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * The front half of the compiler: the library's and a program's declarations, and the checking of a script or of each
 * input of a session. What a check changes is then committed or rolled back.
 */
public final class Checker {
    private static final Source NOTHING = new Source("<shell>", "", true);

    private final HookRegistry hooks = new HookRegistry();
    private final SourceLoader loader;
    private final Wiring parts;
    private final List<Stmt> files = new ArrayList<>();

    /** The scope in which the next input begins. */
    private Scope top;

    /** Reads the library's declarations. Its bodies are checked only when asked for. */
    public Checker(List<Source> library, List<LanguageModule> modules, SourceLoader loader) {
        this.loader = loader;
        modules.forEach(module -> module.teach(hooks));
        this.parts = new Wiring(hooks);
        this.top = parts.namespaces.fileScope(parts.namespaces.program());
        Grammar grammar = hooks.grammar.copy();
        List<Source> sources = new ArrayList<>(library);
        sources.addAll(hooks.library);
        for (Source source : sources) {
            files.add(new Decl.Include(source, false, Parser.file(source, grammar, loader), start(source)));
        }
        parts.libraryContents.declare(files);
    }

    /** The syntax of the library's files, with those that modules have added. */
    public List<Stmt> librarySyntax() {
        return files;
    }

    public Program program() {
        return parts.checkedProgram.rewrittenBy(hooks.rewriters);
    }

    /** Names the library's generic instances that are already compiled, and so need no checking. */
    public void setPrecompiled(Predicate<String> symbols) {
        parts.bodyCache.setPrecompiled(symbols);
    }

    public void setMentionSearch(Supplier<Predicate<String>> search) {
        parts.liveClosures.setSearch(search);
    }

    public void setForeignLibraries(ForeignLibraries libraries) {
        parts.roots.setForeignLibraries(libraries);
    }

    /** Every routine of the library that is not generic, with its body checked. */
    public List<Routine> libraryRoutines() {
        return parts.libraryContents.routines(files);
    }

    public List<Global> libraryGlobals() {
        return parts.libraryContents.globals();
    }

    /** The values of the library's {@code @export} constants, and the sizes and offsets of such classes, by name. */
    public Map<String, Long> libraryExports() {
        return parts.libraryContents.exports();
    }

    /** Checks a whole program, to which nothing will be added. */
    public Checked script(Source source) {
        parts.inclusions.addFile(source);
        return check(source, false, Echo.NONE);
    }

    /** Checks a file as one input of a session. */
    public Checked loaded(Source file) {
        parts.inclusions.addFile(file);
        return input(file, Echo.NONE);
    }

    /** Checks one input of a session. */
    public Checked input(Source source, Echo echo) {
        return check(source, true, echo);
    }

    private Checked check(Source source, boolean session, Echo echo) {
        List<Stmt> statements = begin(source, session);
        return parts.inputs.check(statements, top, echo, start(source), next -> top = next);
    }

    private List<Stmt> begin(Source source, boolean session) {
        parts.inputs.begin(session);
        Grammar grammar = hooks.grammar;
        Scope scope = top;
        parts.undoLog.onRollBack(() -> {
            hooks.grammar = grammar;
            top = scope;
        });
        hooks.grammar = grammar.copy();
        return session ? Parser.input(source, hooks.grammar, loader) : Parser.file(source, hooks.grammar, loader);
    }

    private static Span start(Source source) {
        return new Span(source, 0, 0);
    }

    /** Notes that the input with this entry has run to its end. */
    public void finished(String entry) {
        parts.initialisation.finished(entry);
    }

    public void commit() {
        parts.undoLog.commit();
    }

    /** Undoes all that was checked since the last commit. */
    public void rollBack() {
        parts.undoLog.rollBack(0);
    }

    /** Drops the body of an entry or a closure that will not be compiled again. */
    public void forget(Routine routine) {
        parts.redefinitions.forget(routine);
        parts.bodyCache.forget(routine);
    }

    /** After the last input has failed, gives back the names that its variables took, from {@code first} on. */
    public Checked restore(int first) {
        begin(NOTHING, true);
        return parts.internalInputs.restore(first, top, start(NOTHING));
    }

    /** An input that empties the replaced variables which no code can reach, or null if there are none. */
    public @Nullable Checked release(Predicate<String> running) {
        begin(NOTHING, true);
        return parts.internalInputs.release(running, top, start(NOTHING));
    }

    /** The routine that callers of this one call. */
    public Routine entryOf(Routine routine) {
        return parts.entryPoints.entryOf(routine);
    }

    /** Whether the library gives a name a meaning, shadowed or not. */
    public boolean isLibraryName(Name name) {
        return parts.inclusions.isLibraryName(name);
    }

    public boolean isHidingVariant(Span word) {
        return parts.hidingVariants.contains(word);
    }

    public Grammar grammar() {
        return hooks.grammar;
    }

    public Type typeOf(Source expression) {
        return parts.descriptions.typeOf(top, expression(expression));
    }

    private Expr expression(Source source) {
        List<Stmt> statements = begin(source, true);
        if (statements.size() == 1 && statements.getFirst() instanceof Stmt.Expression only) {
            return only.value();
        }
        throw new CompileError(new Span(source, 0, source.text().length()), "expected an expression");
    }

    /** Every name that an input could use: the program's, in the order of their definition, then the library's. */
    public List<Description> describe() {
        return Descriptions.of(top.visible());
    }

    /** What may follow a dot after this value, type or namespace. Empty if it is none of those. */
    public List<Description> membersOf(Source expression) {
        try {
            // A type such as str or List<i64> reads as an expression only before a dot.
            Expr parsed = expression(new Source(expression.name(), expression.text() + ".member", false));
            return parsed instanceof Expr.Member member
                    ? parts.descriptions.membersOf(top, member.target())
                    : List.of();
        } catch (CompileError _) {
            return List.of();
        }
    }

    /**
     * The routines of a function or method, such as {@code f} or {@code List<i64>.push}: of a generic, each instance so
     * far.
     */
    public List<Routine> routinesOf(String name) {
        return parts.lookups.find(top, name);
    }

    /** A routine that {@link #routinesOf} has returned. */
    public Routine routine(String symbol) {
        return parts.routines.withSymbol(symbol);
    }
}
