package weft.jit.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.CompileError;
import weft.jit.source.ForeignLibraries;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Parser;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * The front half of the compiler: the library's and a program's declarations, and the checking of a script or of each
 * input of a session. What a check changes is then committed or rolled back.
 */
public final class Checker {
    private static final Source NOTHING = new Source("<shell>", "", true);

    private final World world = new World();
    private final SourceLoader loader;
    private final List<Stmt> files = new ArrayList<>();
    private final List<Symbol> libraryDeclarations;
    private Scope top = new Scope(world.program, world);
    private List<Rebindings.Rebinding> rebindings = List.of();

    /** Reads the library's declarations. Its bodies are checked only when asked for. */
    public Checker(List<Source> library, List<LanguageModule> modules, SourceLoader loader) {
        this.loader = loader;
        modules.forEach(module -> module.teach(world.teachings));
        Namespace internal = new Namespace(world.library, Namespace.INTERNAL);
        world.library.members.put(Namespace.INTERNAL, internal);
        for (Builtin builtin : Builtin.values()) {
            (builtin.doc.isEmpty() ? internal : world.library).members.put(builtin.spelling, builtin);
        }
        Grammar grammar = world.teachings.grammar.copy();
        List<Source> sources = new ArrayList<>(library);
        sources.addAll(world.teachings.library);
        for (Source source : sources) {
            files.add(new Decl.Include(source, Parser.file(source, grammar, loader), new Span(source, 0, 0)));
        }
        Problems problems = new Problems();
        libraryDeclarations = world.declarations
                .hoist(files, new Scope(world.library, world), problems)
                .declared();
        problems.throwIfAny();
    }

    /** The syntax of the library's files, with those that modules have added. */
    public List<Stmt> librarySyntax() {
        return files;
    }

    public Program program() {
        return new Rewritten(world);
    }

    /** Names the library's generic instances that are already compiled, and so need no checking. */
    public void setPrecompiled(Predicate<String> symbols) {
        world.bodies.setPrecompiled(symbols);
    }

    public void setMentionSearch(Supplier<Predicate<String>> search) {
        world.redefinitions.closures.setSearch(search);
    }

    public void setForeignLibraries(ForeignLibraries libraries) {
        world.foreignLibraries = libraries;
    }

    /** Every routine of the library that is not generic, with its body checked. */
    public List<Routine> libraryRoutines() {
        Problems problems = new Problems();
        List<Bodies.Use> uses = new ArrayList<>();
        libraryDeclarations.forEach(symbol -> uses.addAll(Roots.of(world, symbol, problems)));
        for (Symbol.Function method : world.methods.plainExtensions()) {
            problems.attempt(() -> Roots.add(world, method, uses));
        }
        uses.forEach(use -> problems.attempt(() -> world.body(use.routine())));
        problems.throwIfAny();
        return uses.stream().map(Bodies.Use::routine).toList();
    }

    public List<Global> libraryGlobals() {
        List<Global> globals = new ArrayList<>();
        for (Symbol symbol : libraryDeclarations) {
            if (symbol instanceof Symbol.LibraryGlobal global) {
                globals.add(global.global().get());
            }
        }
        return globals;
    }

    /** The values of the library's {@code @export} constants, and the sizes and offsets of such classes, by name. */
    public Map<String, Long> libraryExports() {
        Map<String, Long> numbers = new LinkedHashMap<>();
        for (Symbol symbol : libraryDeclarations) {
            if (symbol instanceof Symbol.Constant constant
                    && Annotation.has(constant.decl().annotations(), "export")) {
                numbers.put(
                        constant.symbol(),
                        Constants.integer(
                                constant.value().get(), constant.decl().span()));
            } else if (symbol instanceof Symbol.Generic generic
                    && generic.decl() instanceof Decl.ClassDecl decl
                    && Annotation.has(decl.annotations(), "export")) {
                ClassType type = (ClassType) world.types.instance(generic, List.of(), decl.span());
                numbers.put(type.symbol(), (long) type.instanceSize());
                type.fields().forEach(field -> numbers.put(type.symbol() + "." + field.name(), (long) field.offset()));
            }
        }
        return numbers;
    }

    /** Checks a whole program, to which nothing will be added. */
    public Checked script(Source source) {
        world.inclusions.addFile(source);
        return check(source, false, Echo.NONE);
    }

    /** Checks a file as one input of a session. */
    public Checked loaded(Source file) {
        world.inclusions.addFile(file);
        return input(file, Echo.NONE);
    }

    /** Checks one input of a session. */
    public Checked input(Source source, Echo echo) {
        return check(source, true, echo);
    }

    /** Notes that the input with this entry has run to its end. */
    public void finished(String entry) {
        world.initialisation.finished(entry);
    }

    public void commit() {
        world.journal.commit();
    }

    /** Drops the body of an entry or a closure that will not be compiled again. */
    public void forget(Routine routine) {
        world.bodies.forget(routine);
    }

    /** Undoes all that was checked since the last commit. */
    public void rollBack() {
        world.journal.rollBack(0);
    }

    private List<Stmt> begin(Source source, boolean session) {
        world.session = session;
        world.redefinitions.beginInput();
        world.initialisation.beginInput();
        Grammar grammar = world.teachings.grammar;
        Scope scope = top;
        world.journal.onRollBack(() -> {
            world.teachings.grammar = grammar;
            top = scope;
        });
        world.teachings.grammar = grammar.copy();
        return session
                ? Parser.input(source, world.teachings.grammar, loader)
                : Parser.file(source, world.teachings.grammar, loader);
    }

    private Checked check(Source source, boolean session, Echo echo) {
        List<Stmt> statements = begin(source, session);
        Context cx = new Context(world, top, world.newSymbol(world.program, "top_level"));
        Problems problems = cx.problems;
        Declarations.Unit unit = world.declarations.hoist(statements, top, problems);
        top = unit.last();
        world.redefinitions.propagate();
        Body entry = Entry.check(cx, unit, echo, new Span(source, 0, 0));
        world.bodies.add(entry, cx.uses);
        boolean isChecked = problems.failures() == 0;
        world.redefinitions.propagate();

        List<Bodies.Use> declared = new ArrayList<>();
        for (Symbol symbol : unit.declared()) {
            if (!session || !(symbol instanceof Symbol.Function)) {
                declared.addAll(Roots.of(world, symbol, problems));
            }
        }
        world.bodies.complete(declared, problems);
        world.bodies.complete(cx.uses, problems);
        declared.forEach(use -> world.redefinitions.report.defined.add(use.routine()));
        if (session) {
            world.redefinitions.settle(problems);
        }
        if (isChecked) {
            problems.attempt(() -> world.bodies.inspect(entry));
        }
        problems.throwIfAny();
        world.bodies.add(world.initialisation.settle(entry), cx.uses);
        rebindings = world.redefinitions.rebindings.all();
        return result(entry, !unit.declared().isEmpty());
    }

    private Checked result(Body entry, boolean declares) {
        Redefinitions redefinitions = world.redefinitions;
        Report report = redefinitions.report;
        return new Checked(
                entry.routine(),
                declares,
                report.defined,
                redefinitions.rebindings.stages(),
                new Checked.Aftermath(
                        report.namings,
                        report.notices(),
                        report.outdated,
                        redefinitions.rebindings.hasOrphans(),
                        redefinitions.closures.holdings()));
    }

    /** After the last input has failed, gives back the names that its variables took, from {@code first} on. */
    public Checked restore(int first) {
        begin(NOTHING, true);
        for (Rebindings.Rebinding undone :
                rebindings.subList(first, rebindings.size()).reversed()) {
            world.redefinitions.restore(undone.namespace(), undone.name(), undone.old());
            world.redefinitions.rebindings.undone(undone);
        }
        world.redefinitions.settle(new Problems());
        return releasing(List.of());
    }

    /** An input that empties the replaced variables which no code can reach, or null if there are none. */
    public @Nullable Checked release(Predicate<String> running) {
        begin(NOTHING, true);
        world.redefinitions.closures.sweep();
        List<Global> orphans = world.redefinitions.rebindings.unreachable(running);
        return orphans.isEmpty() ? null : releasing(orphans);
    }

    private Checked releasing(List<Global> orphans) {
        Context cx = new Context(world, top, world.newSymbol(world.program, "top_level"));
        Body entry = Entry.releasing(cx, orphans, new Span(NOTHING, 0, 0));
        world.bodies.add(entry, cx.uses);
        return result(entry, false);
    }

    /** The routine that callers of this one call. */
    public Routine entryOf(Routine routine) {
        return world.redefinitions.entries.entryOf(routine);
    }

    /** Whether the library gives a name a meaning, shadowed or not. */
    public boolean isLibrarys(Name name) {
        return world.inclusions.isLibrarys(name);
    }

    public Grammar grammar() {
        return world.teachings.grammar;
    }

    public Type typeOf(Source expression) {
        Expr parsed = expression(expression);
        Context cx = new Context(world, top, "query");
        Type type = Expressions.check(cx, parsed, null).type();
        cx.problems.throwIfAny();
        return type;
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
                    ? Descriptions.membersOf(
                            world, Names.meaning(new Context(world, top, "query"), member.target(), null))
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
        return Lookups.routines(world, top, name);
    }

    /** A routine that {@link #routinesOf} has answered. */
    public Routine routine(String symbol) {
        return world.routines.withSymbol(symbol);
    }
}
