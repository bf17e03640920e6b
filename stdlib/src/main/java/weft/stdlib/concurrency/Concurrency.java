package weft.stdlib.concurrency;

import java.util.List;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeClass;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.parser.Grammar;

/** The concurrency module: everything that it adds to the language. */
public final class Concurrency implements LanguageModule {
    private final Source library;

    /** {@code library} is the lx that the module's statements call, and that gives programs channels and locks. */
    public Concurrency(Source library) {
        this.library = library;
    }

    /** What its templates name in the runtime and in that lx. */
    public static List<LibraryName> libraryNames() {
        return TaskRuntime.all();
    }

    @Override
    public void teach(Hooks hooks) {
        hooks.library(library);
        Grammar grammar = hooks.grammar();
        grammar.statement("spawn", true, Spawn::parse);
        grammar.statement("intent", true, Intent::parse);
        grammar.statement("await", true, Await::parse);
        grammar.statement("cancel", false, Cancel::parse);
        grammar.statement("lock", true, Lock::parse);
        grammar.statement("scope", false, Scope::parse);
        grammar.statement("within", false, Within::parse);
        grammar.statement("select", false, Select::parse);
        grammar.type(
                "chan",
                (_, word) -> named(TaskRuntime.PublicType.CHAN, word.span(), named(RuntimeClass.OBJECT, word.span())));
        grammar.type("intent", (_, word) -> {
            throw new CompileError(word.span(), "`intent` is not a type: it may only declare a local");
        });
        grammar.modifier(LocalClasses.LOCAL);

        List.of(
                        LocalClasses.LOCAL,
                        LocalClasses.GUARDS,
                        CrossingCheck.CROSSING,
                        LendsCheck.LENDS,
                        LockPairs.LENDS_UNTIL)
                .forEach(hooks::annotation);
        hooks.variableAnnotation("thread_local", ThreadLocalBinding::declare);
        hooks.pass(new LendsCheck());
        CrossingCheck crossing = new CrossingCheck();
        hooks.pass(crossing);
        hooks.confine(crossing::localClasses);
        hooks.pass(new OrderingCheck());
        hooks.pass(new StaleCopyCheck());
    }

    private static TypeExpr named(LibraryName.OfClass name, Span span, TypeExpr... arguments) {
        return new TypeExpr.Named(List.of(new Name(name.symbol(), span, true)), List.of(arguments), span);
    }
}
