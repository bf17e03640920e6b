package weft.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import weft.jit.code.CompiledFunction;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.Binding;
import weft.jit.hooks.CustomExpression;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Primitive;
import weft.stdlib.StandardLibrary;

/** The hooks, each used for something that has nothing to do with concurrency; and that concurrency needs no more. */
class HooksTest {
    private static final SourceLoader NO_FILES = (_, path) -> {
        throw new IOException(path);
    };

    private record Statement(Consumer<Site> meaning, Span span) implements CustomStatement {
        @Override
        public void expand(Site site) {
            meaning.accept(site);
        }
    }

    private record Squared(Expr operand, Span span) implements CustomExpression {
        @Override
        public Expr expand(Site site) {
            return site.expression("$x * $x", Map.of("x", site.hold(site.check(operand))));
        }
    }

    /** A ticket must be used once, in the function that took it. */
    private static final class Ticket implements Binding {
        private final Object function;
        private boolean used;

        Ticket(Object function) {
            this.function = function;
        }

        @Override
        public Expr use(Site site, Name name) {
            require(site.function().equals(function), name, "belongs to another function");
            require(!site.holds(this), name, "is spent");
            require(!site.isIn("quietly"), name, "is used quietly");
            site.establish(this);
            used = true;
            return new Expr.Int(1, name.span());
        }

        @Override
        public String describe(String name) {
            return "ticket " + name;
        }
    }

    private static void require(boolean condition, Name name, String otherwise) {
        if (!condition) {
            throw new CompileError(name.span(), name.text() + " " + otherwise);
        }
    }

    private static void teachTickets(Hooks hooks) {
        Grammar grammar = hooks.grammar();
        grammar.statement("ticket", false, (reader, _) -> {
            Name name = reader.name();
            reader.endOfStatement();
            return new Statement(
                    site -> {
                        Ticket ticket = new Ticket(site.function());
                        site.bind(name, ticket);
                        site.afterBlock(() -> require(ticket.used, name, "is never used"));
                    },
                    name.span());
        });
        grammar.statement("quietly", false, (reader, word) -> {
            Stmt body = reader.block();
            return new Statement(site -> site.addInRegion("quietly", body), word.span());
        });
        grammar.statement("snapshot", false, (reader, word) -> {
            Stmt.Block body = reader.block();
            return new Statement(
                    site -> site.expand(
                            "var later = $body; later();",
                            Map.of("body", new Typed(site.copyingClosure(body, "quietly")))),
                    word.span());
        });
        grammar.type("money", (_, word) -> new Resolved(Primitive.I32, word.span()));
        grammar.modifier("obsolete");
        hooks.annotation("obsolete");
        hooks.variableAnnotation(
                "doubled",
                (site, variable) -> site.expand(
                        "var $name = 2 * $value;", Map.of("name", variable.name(), "value", variable.value())));
        hooks.pass((body, program) -> Walk.terms(body.block(), term -> {
            if (term instanceof Term.Call call && call.routine().annotation("obsolete") != null) {
                int count = program.declaration(call.routine()).parameters().size();
                throw new CompileError(call.span(), call.routine() + "/" + count + " is obsolete");
            }
        }));
    }

    private static ObjectCode compile(List<LanguageModule> modules, String text) {
        return StandardLibrary.compiler(NO_FILES, modules, true)
                .compileListing(new Source("test.lx", text, false))
                .code();
    }

    private static void refuses(String text, String message) {
        assertThatThrownBy(() -> compile(List.of(HooksTest::teachTickets), text))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining(message);
    }

    private static List<String> bytes(ObjectCode code) {
        List<String> all = new ArrayList<>();
        for (CompiledFunction function : code.functions()) {
            all.add(function.symbol() + Arrays.toString(function.words()) + function.relocations());
        }
        code.data().forEach(datum -> all.add(datum.symbol() + Arrays.toString(datum.bytes())));
        return all;
    }

    @Test
    void factsHoldOnlyWhereEveryPathEstablishedThem() {
        refuses(
                "fn f(bool b) { ticket t; if (b) print(t); print(t); print(t, nothing); }",
                "test.lx:1:59: error: t is spent");
        refuses(
                "fn f(bool b) { ticket t; if (b) print(t); else print(t); print(t); }",
                "test.lx:1:64: error: t is spent");
    }

    @Test
    void aBindingKnowsItsBlockFunctionAndRegion() {
        refuses("{ ticket t; }", "t is never used");
        refuses("ticket t; var f = () => t;", "t belongs to another function");
        refuses("ticket t; quietly { print(t); }", "t is used quietly");
    }

    @Test
    void aCopyingClosureCannotChangeWhatItCopied() {
        refuses("fn f() { var n = 1; snapshot { n = 2; } }", "n is a read-only copy here");
    }

    @Test
    void aCopyingClosureBorrowsOnlyWhatOutlastsItsRegion() {
        assertThat(countsIn("var a = new i64[1]; quietly { snapshot { print(a); } }"))
                .isFalse();
        assertThat(countsIn("quietly { var a = new i64[1]; snapshot { print(a); } }"))
                .isTrue();
        assertThat(countsIn("var a = new i64[1]; quietly { snapshot { print(a); } } a = null;"))
                .isTrue();
        assertThat(countsIn("var a = new i64[1]; snapshot { print(a); }")).isTrue();
    }

    /** Whether the one closure in a function with this body holds a count. */
    private static boolean countsIn(String body) {
        List<Boolean> counted = new ArrayList<>();
        LanguageModule watcher = hooks -> hooks.pass((function, _) -> Walk.terms(function.block(), term -> {
            if (term instanceof Term.Closure closure) {
                counted.add(!closure.body()
                        .captures()
                        .getFirst()
                        .isBorrowedBy(closure.body().routine()));
            }
        }));
        compile(List.of(HooksTest::teachTickets, watcher), "fn f() { " + body + " }");
        return counted.getFirst();
    }

    @Test
    void aPassSeesModifiersAndDeclarations() {
        refuses("obsolete fn old(i64 a, i64 b) {} fn f() { old(1, 2); }", "old/2 is obsolete");
    }

    @Test
    void typeWordsAndVariableAnnotationsMeanWhatTheyExpandTo() {
        List<LanguageModule> tickets = List.of(HooksTest::teachTickets);
        assertThat(bytes(compile(tickets, "fn f(i64 n) -> money { @doubled var x = n; return x; }")))
                .isEqualTo(bytes(compile(tickets, "fn f(i64 n) -> i32 { var x = 2 * n; return x; }")));
    }

    @Test
    void anExpressionWordMeansWhatItExpandsTo() {
        LanguageModule module = hooks -> hooks.grammar()
                .expression("squared", true, (reader, word) -> new Squared(reader.parenthesised(), word.span()));
        assertThat(bytes(compile(List.of(module), "fn f(i64 n) -> i64 { return 1 + squared(n - 3); }")))
                .isEqualTo(bytes(compile(List.of(), "fn f(i64 n) -> i64 { var x = n - 3; return 1 + x * x; }")));
    }

    @Test
    void aRewriterChangesFunctionsAndTheirClosures() {
        Rewrite sevens = new Rewrite() {
            @Override
            protected Term term(Term term) {
                return term instanceof Term.Constant constant && constant.bits() == 1234
                        ? new Term.Constant(7777, term.type(), term.span())
                        : super.term(term);
            }
        };
        LanguageModule module = hooks -> hooks.rewrite((body, _) -> sevens.body(body));
        String text = "fn f(i64 n) -> fn(i64) -> i64 { if (n == 1234) return null; return (x) => x * 1234; }";
        assertThat(bytes(compile(List.of(module), text)))
                .isEqualTo(bytes(compile(List.of(), text.replace("1234", "7777"))));
    }

    @Test
    void concurrencyCostsAProgramThatDoesNotUseItNothing() throws IOException {
        for (String name : List.of("arithmetic_and_loops", "objects_and_dispose", "recursion_and_globals")) {
            String text = Files.readString(Project.ROOT.resolve("tests/programs/first/" + name + ".lx"));
            assertThat(bytes(compile(List.of(), text)))
                    .isNotEmpty()
                    .isEqualTo(bytes(compile(List.of(StandardLibrary.concurrency()), text)));
        }
    }

    @Test
    void withoutConcurrencyItsWordsAreNames() {
        String text =
                "fn spawn(i64 await) -> i64 { var lock = await; var intent = lock; return intent; } print(spawn(1));";
        assertThat(compile(List.of(), text).functions())
                .extracting(CompiledFunction::symbol)
                .contains("spawn#1");
        assertThatThrownBy(() -> compile(List.of(StandardLibrary.concurrency()), text))
                .isInstanceOf(CompileError.class);
        assertThatThrownBy(() -> compile(List.of(), "var c = new Chan<i64>();"))
                .hasMessageContaining("unknown type: Chan");
    }

    @Test
    void modulesUseOnlyThePublicHooks() {
        classes()
                .that()
                .resideInAnyPackage("weft.stdlib.concurrency", "weft.stdlib.debugging", "weft.jit.modules")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "weft.stdlib.debugging",
                        "weft.stdlib.concurrency",
                        "weft.jit.modules",
                        "weft.jit.abi",
                        "weft.jit.escape",
                        "weft.jit.hooks",
                        "weft.jit.source",
                        "weft.jit.syntax.ast",
                        "weft.jit.syntax.parser",
                        "weft.jit.types",
                        "weft.jit.tree")
                .check(new ClassFileImporter()
                        .importPackages("weft.stdlib.concurrency", "weft.stdlib.debugging", "weft.jit.modules"));
    }
}
