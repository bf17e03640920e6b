package weft.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.check.Checker;
import weft.jit.check.api.Checked;
import weft.jit.check.api.Description;
import weft.jit.check.api.Echo;
import weft.jit.code.Datum;
import weft.jit.code.LayoutTable;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.jit.hooks.LanguageModule;
import weft.jit.lower.Lowering;
import weft.jit.modules.Defer;
import weft.jit.pipeline.Background;
import weft.jit.pipeline.Build;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.ForeignLibraries;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Parser;
import weft.jit.tree.StackRules;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/**
 * Compiles a library, then either one script or the inputs of one session against it. A compilation leaves no trace
 * unless {@link #commit} is the next call. Deeply nested programs need a deep Java stack.
 */
public final class Compiler {
    private final Checker checker;
    private final Lowering lowering;
    private final Catalog catalog;
    private final Pipeline pipeline;
    private @Nullable Build pending;
    private final List<Build> committed = new ArrayList<>();

    /**
     * Reads the library's declarations.
     *
     * @param catalog what is already compiled: empty, or as {@link #compileLibrary} left it for the same library
     */
    public Compiler(
            List<Source> library,
            List<LanguageModule> modules,
            SourceLoader loader,
            Catalog catalog,
            Pipeline.Options options) {
        List<LanguageModule> all = new ArrayList<>(modules);
        all.addFirst(new Defer());
        this.checker = new Checker(library, all, loader);
        this.lowering = new Lowering(checker.program(), checker::entryOf);
        this.catalog = catalog;
        this.pipeline = new Pipeline(catalog, options);
        checker.setPrecompiled(catalog::holds);
    }

    /** From now on, a program's {@code extern} that {@code libraries} cannot bind is a compile error. */
    public void setForeignLibraries(ForeignLibraries libraries) {
        checker.setForeignLibraries(libraries);
    }

    /**
     * From now on a session's closures are forgotten once they are dead.
     *
     * @param search tells of each symbol whether the running program may hold a pointer to it
     */
    public void setMentionSearch(Supplier<Predicate<String>> search) {
        checker.setMentionSearch(search);
    }

    /** From now on a large program's machine code is made in the background, while the rest of it is optimised. */
    public void emitOn(Background background) {
        pipeline.emitOn(background);
    }

    /**
     * Checks that the library declares what Java expects of it.
     *
     * @param others what Java outside the compiler names in it
     * @throws weft.jit.source.CompileError with every difference
     */
    public void checkLibrary(List<LibraryName> others) {
        LibraryCheck.run(checker.librarySyntax(), others);
    }

    /** Compiles all of the library that is not generic, with its {@link LayoutTable}, and commits it. */
    public ObjectCode compileLibrary() {
        discard();
        List<String> roots = new ArrayList<>();
        List<Routine> routines = checker.libraryRoutines();
        StackRules.checkSystemCode(routines, checker.program());
        routines.forEach(routine -> roots.add(lowering.require(routine)));
        checker.libraryGlobals().forEach(global -> roots.add(lowering.require(global)));
        ObjectCode code = build(roots);
        commit();
        List<Datum> data = new ArrayList<>(code.data());
        data.add(LayoutTable.write(checker.libraryExports()));
        return new ObjectCode(code.functions(), data, code.imports(), code.redirects());
    }

    /** Compiles a whole program. Only what it can reach gets code, and its functions may be inlined anywhere. */
    public Compilation compileScript(Source source) {
        discard();
        return compile(checker.script(source), false);
    }

    /** Like {@link #compileScript}, but every function also gets code of its own, for reading. */
    public Compilation compileListing(Source source) {
        discard();
        return compile(checker.script(source), true);
    }

    /** Compiles one input of a session. */
    public Compilation compileInput(Source source, Echo echo) {
        discard();
        return compile(checker.input(source, echo), true);
    }

    /** Compiles a file as one input of a session. Unlike what is typed, it keeps the library's meaning of a name. */
    public Compilation compileLoaded(Source file) {
        discard();
        return compile(checker.loaded(file), true);
    }

    /** Notes that an input has run to its end, so that later code need not test whether its globals have values. */
    public void finished(Compilation input) {
        checker.finished(input.entry());
    }

    /**
     * After the last input has failed, gives the old meaning back to the names of its variables that got no value.
     *
     * @param declared how many of its {@linkplain Compilation#stages stages} it reached
     * @return null if no code has to change, in which case there is nothing to commit either
     */
    public @Nullable Compilation restore(int declared) {
        discard();
        Checked checked = checker.restore(declared);
        if (checked.redirects().getFirst().isEmpty()
                && checked.sessionEffects().notices().isEmpty()) {
            checker.commit();
            checker.forget(checked.entry());
            return null;
        }
        return compile(checked, true);
    }

    /**
     * An input that releases the replaced variables which no code can reach any more, or null if there are none.
     *
     * @param running whether a call of the function with a symbol may be under way
     */
    public @Nullable Compilation release(Predicate<String> running) {
        discard();
        Checked checked = checker.release(running);
        return checked == null ? null : compile(checked, true);
    }

    private Compilation compile(Checked checked, boolean everyFunction) {
        String entry = lowering.require(checked.entry());
        List<String> roots = new ArrayList<>();
        if (everyFunction) {
            checked.defined().forEach(routine -> roots.add(lowering.require(routine)));
        }
        List<List<Redirect>> stages = new ArrayList<>();
        for (Map<Routine, Routine> due : checked.redirects()) {
            List<Redirect> redirects = new ArrayList<>();
            due.forEach((from, to) -> {
                roots.addAll(List.of(lowering.require(from), lowering.require(to)));
                redirects.add(new Redirect(from.symbol(), to.symbol()));
            });
            stages.add(redirects);
        }
        roots.add(entry);
        ObjectCode code = build(roots);
        return new Compilation(
                new ObjectCode(code.functions(), code.data(), code.imports(), stages.removeFirst()),
                entry,
                checked.declares(),
                stages,
                checked.sessionEffects());
    }

    private ObjectCode build(List<String> roots) {
        Build build = pipeline.compile(roots, lowering);
        pending = build;
        return build.code();
    }

    /** Keeps the last compilation, once its code is loaded. */
    public void commit() {
        catalog.commit(Objects.requireNonNull(pending, "nothing to commit"));
        committed.add(pending);
        pending = null;
        lowering.commit();
        checker.commit();
    }

    /**
     * Drops the code of the last commit, so that a long session does not grow. What it declared stays declared.
     *
     * @param compilation the last one committed and not forgotten, which is {@linkplain Compilation#isSelfContained
     *     self-contained}
     */
    public void forgetLast(Compilation compilation) {
        discard();
        catalog.forget(committed.removeLast());
        for (Routine routine : lowering.forgetLastCommit()) {
            if (Symbols.belongsTo(routine.symbol(), compilation.entry())) {
                checker.forget(routine);
            }
        }
    }

    private void discard() {
        pending = null;
        lowering.rollBack();
        checker.rollBack();
    }

    /** False only if more lines could finish this input. */
    public boolean isComplete(String text) {
        discard();
        return Parser.isComplete(text, checker.grammar());
    }

    /** A copy of the grammar, with all that modules and earlier inputs have taught it. */
    public Grammar grammar() {
        discard();
        return checker.grammar().copy();
    }

    /** Whether the library gives a name a meaning, shadowed or not. */
    public boolean isLibraryName(Name name) {
        return checker.isLibraryName(name);
    }

    /** Whether a word of an earlier input is a variant, although a declaration has the same name. */
    public boolean isHidingVariant(Span word) {
        return checker.isHidingVariant(word);
    }

    public String typeOf(Source expression) {
        discard();
        return checker.typeOf(expression).toString();
    }

    /** Every name that an input could use: the program's, in the order of their definition, then the library's. */
    public List<Description> describe() {
        discard();
        return checker.describe();
    }

    /** What may follow a dot after a value, a type or a namespace. Empty if the text is none of those. */
    public List<Description> membersOf(Source expression) {
        discard();
        return checker.membersOf(expression);
    }

    /**
     * The symbols of a function or method, such as {@code f} or {@code List<i64>.push}; of a generic, each instance's.
     */
    public List<String> symbolsOf(String name) {
        discard();
        return checker.routinesOf(name).stream().map(Routine::symbol).toList();
    }

    /**
     * Compiles those of a name's routines that have no code of their own, having been inlined wherever they were used.
     */
    public ObjectCode compileNamed(String name) {
        discard();
        return build(checker.routinesOf(name).stream().map(lowering::require).toList());
    }

    /** The IR of one of a name's routines after a pass, or after the last if {@code pass} is null. */
    public String ir(String symbol, @Nullable String pass) {
        discard();
        return pipeline.dump(lowering.require(checker.routine(symbol)), lowering, pass);
    }
}
