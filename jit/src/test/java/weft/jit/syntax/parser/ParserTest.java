package weft.jit.syntax.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.jit.syntax.parser.Trees.errors;
import static weft.jit.syntax.parser.Trees.parse;
import static weft.jit.syntax.parser.Trees.show;
import static weft.jit.syntax.parser.Trees.tree;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;

class ParserTest {
    private static void check(String table) {
        for (String row : table.lines().toList()) {
            String[] sides = row.split(" +~> ", -1);
            assertThat(tree(sides[0])).as(sides[0]).isEqualTo(sides[1]);
        }
    }

    private static String input(String text) {
        return show(Parser.input(new Source("input", text, false), new Grammar(), Trees.NO_FILES));
    }

    @Test
    void literals() {
        check("""
            1_000; 0xff; 0b101; 'a'; '\\n'; 'é';   ~> 1000 255 5 97 10 233
            5ns; 20us; 300ms; 2s; 1.5s;            ~> 5 20000 300000000 2000000000 1500000000
            18446744073709551615; 0x1e+2;          ~> (Cast u64 -1) (30 + 2)
            1.5; 1e3; 2.5e-1;                      ~> (Real 1.5) (Real 1000.0) (Real 0.25)
            "caf\\u{e9} \\"x\\"";                  ~> 'café "x"'
            f"a{{{x}}}";                           ~> (Interpolation (Part 'a{') (Part x) (Part '}'))
            f"{c ? a : b:08.3}";                   ~> (Interpolation (Part (Conditional c a b) (Format AFTER_ZEROS 8 3 10)))
            f"{m["}"]:x}";                         ~> (Interpolation (Part (Index m '}') (Format BY_TYPE 0 -1 16)))
            f"{x:^{w + 1}b}";                      ~> (Interpolation (Part x (Format CENTRE 0 -1 2) (w + 1)))
            """);
    }

    @Test
    void whereTheGrammarCouldGoTwoWays() {
        check("""
            1 + 2 * 3 << 4 < 5 == 6 & 7 ^ 8 | 9 && a || b; ~> (((((((((1 + (2 * 3)) << 4) < 5) == 6) & 7) ^ 8) | 9) && a) || b)
            f(a < b, c > d);                ~> (Call f (a < b) (c > d))
            f(a < b, c > (d));              ~> (Call f (Call (Instantiate a b c) d))
            f<List<i64>>(x); a < b >> (c);  ~> (Call (Instantiate f List<i64>) x) (a < (b >> c))
            List<List<i64>> x;              ~> (Variable List<List<i64>> x)
            (i64) -x; (a) - x; (A) x; (A) (x); ~> (Cast i64 (Unary NEGATE x)) (a - x) (Cast A x) (Call A x)
            (A) (B) x;                      ~> (Cast A (Cast B x))
            A<N * 2> x; f(a < b + 1, c > (d)); ~> (Variable A<(Constant (N * 2))> x) (Call f (a < (b + 1)) (c > d))
            (x) is Book;                    ~> (Is x Book)
            var match = scope; match(x);    ~> (Variable match scope) (Call match x)
            for (i in 0..n + 1) x++;        ~> (ForRange i 0 (n + 1) (Assign x ADD 1))
            f((n) => n += 1);               ~> (Call f (Lambda (LambdaParameter n) (Assign n ADD 1)))
            new i64[][n]; a[i] = b;         ~> (NewArray (Array i64) n) (Assign (Index a i) b)
            fn(ref i64) -> str f;           ~> (Variable (Function (Slot ref i64) str) f)
            a ? b : c ? d : e;              ~> (Conditional a b (Conditional c d e))
            """);
    }

    @Test
    void tuples() {
        check("""
            t.0.1 + 0.1;                    ~> ((Member (Member t 0) 1) + (Real 0.1))
            (a, b) c = (a, b);              ~> (Variable (Tuple a b) c (Tuple a b))
            (a, b) = (b, a);                ~> (Assign (Tuple a b) (Tuple b a))
            var (a, _) = t; var(a, b);      ~> (Unpack (Tuple a _) t) (Call var a b)
            type = struct * type;           ~> (Assign type (struct * type))
            type t = f(); type T = (a, b);  ~> (Variable type t (Call f)) (Alias type T (Tuple a b))
            """);
    }

    @Test
    void declarations() {
        check("""
            fn f<T>(T a, i64 b = 1) where T : P -> T {} ~> (Function f (TypeParameter T P) (Parameter T a) (Parameter i64 b 1) T (Block))
            class S<const N: i64> : A { private u8 x[N]; } ~> (ClassDecl S (TypeParameter N constant) A (Variable (Annotation private) u8 x N))
            interface P { i64 price(self); }  ~> (ClassDecl (Annotation interface) P (Function price takesSelf i64))
            extern "libz" void f();           ~> (Function (Annotation extern 'libz') f void)
            enum E { A, B(i64 n, str s), }    ~> (EnumDecl E (Case A) (Case B i64 str n s))
            match (m) { E.A(-1, _) => {} }    ~> (Match m (Arm (Named E A (Parts (Part (Literal -1)) (Part (Wildcard)))) (Block)))
            """);
        assertThat(tree("#!/bin/weft\n/// One.\n/// Two.\n#define N 1\n-2;"))
                .isEqualTo("(Const N 1 One.\nTwo.) (Unary NEGATE 2)");
    }

    @Test
    void independentErrorsAreAllReportedAndNothingElse() {
        assertThat(errors("""
                fn f() {
                    var a = 1
                    print(a;
                    for (i64 i = 0; i < ; i++) { g(); }
                    if a > 1 { g(); } else { g(); }
                    print("open);
                    g();
                }
                class C { x: i64; fn m(self) { let y = 1; } }
                """))
                .containsExactly(
                        "2:14 expected `;`, found `print`",
                        "3:12 expected `,` or `)`, found `;`",
                        "4:25 expected an expression, found `;`",
                        "5:8 expected `(` after `if`, found `a`",
                        "6:11 this quote is never closed",
                        "9:12 expected a name, found `:`",
                        "9:32 lx has no `let`");
        assertThat(errors("fn f() { if (x) {\n")).containsExactly("1:18 expected `}`, found the end of the input");
    }

    @Test
    void nestingIsLimitedAndChainsAreNot() {
        assertThat(errors("x = " + "(".repeat(998) + "1" + ")".repeat(998) + ";"))
                .isEmpty();
        assertThat(errors("x = " + "(".repeat(999) + "1" + ")".repeat(999) + ";"))
                .hasSize(1);
        for (String opening : List.of("(", "{", "-", "[", "f(", "if (x) ", "() => ", "x ? ", "new A<", "f\"{")) {
            assertThat(errors(opening.repeat(20_000))).as(opening).hasSize(1);
        }
        for (String link : List.of("x + ", "x ? y : ", "x.", "if (x) {} else ")) {
            assertThat(parse(link.repeat(20_000) + "x;")).hasSize(1);
        }
    }

    @Test
    void atThePromptALineEndsAStatement() {
        assertThat(input("1 +\n2\nx\ny;\nvar z = (a)\nb")).isEqualTo("(1 + 2)! x! y (Variable z a) b!");
        assertThat(input("if (a) b\nelse c")).isEqualTo("(If a b! c!)");
        assertThatThrownBy(() -> input("{ a }")).hasMessageContaining("expected `;`");
    }

    @Test
    void anInputIsIncompleteOnlyIfMoreLinesCouldHelp() {
        assertThat(List.of(
                        "1 +",
                        "fn f()",
                        "fn f() {",
                        "[1,",
                        "/* a",
                        "try {}",
                        "fn f() { 1 1;",
                        "{ f(\"a);",
                        "fn f(a b c) {\n1;"))
                .noneMatch(text -> Parser.isComplete(text, new Grammar()));
        assertThat(List.of("", "1", "1 1", "f(1 2", "\"a", "{ f(\"a); }", ")", "}", "#define X", "if (a) {} // {"))
                .allMatch(text -> Parser.isComplete(text, new Grammar()));
    }

    @Test
    void aFileIsIncludedOnce() {
        String main = "#include \"a.lx\"\nimport a;\n3;";
        var files = Trees.files(Map.of("a.lx", "#include \"main.lx\"\n1;", "main.lx", main));
        assertThat(show(Parser.file(new Source("main.lx", main, false), new Grammar(), files)))
                .isEqualTo("(Include a.lx (Include main.lx) 1) (Include a.lx imported) (Using a) 3");
        assertThat(errors("import b;")).containsExactly("1:1 cannot include `b.lx`: no such file");
    }

    @Test
    void aLibraryBodyIsParsedWhenAskedFor() {
        Source source = new Source(
                "lib.lx", "#feature prefix_casts\nfn f() { '}'; \"}\"; // }\n ) } fn g() { (A) (1); }", true);
        List<Stmt> library = Parser.file(source, new Grammar(), Trees.NO_FILES);
        assertThat(show(library.get(1))).isEqualTo("(Function g (Block (Cast A 1)))");
        assertThatThrownBy(() -> Objects.requireNonNull(((Decl.Function) library.get(0)).body())
                        .get())
                .hasMessageContaining("lib.lx:3:2: error: expected an expression");
    }

    @Test
    void aHookBuildsItsTreeFromATemplate() {
        Grammar grammar = new Grammar();
        grammar.statement("twice", false, (reader, word) -> {
            Map<String, Node> holes = Map.of("s", reader.statement());
            Span span = reader.from(word.span());
            return new Stmt.Block(Template.statements("for ($$i in 0..2) $s", holes, span, reader.grammar()), span);
        });
        assertThat(show(Parser.file(new Source("t", "twice f(); twice(1);", false), grammar, Trees.NO_FILES)))
                .isEqualTo("(Block (ForRange i$1 0 2 (Call f))) (Call twice 1)");
    }

    @Test
    void taughtOperatorsHaveTheirPrecedenceAndDirection() {
        assertThat(tree("#infix \"**\" 10 right p($1, $2)\n1 + 2 ** 3 ** 4 * 5;"))
                .isEqualTo("(1 + (Call p 2 (Call p 3 (4 * 5))))");
        assertThat(tree("#infix \"mod\" 9 left $1 % $2\n1 mod 2 * 3 mod 4;")).isEqualTo("((1 % (2 * 3)) % 4)");
        assertThat(tree("#token \"^^\"\n#prefix \"^^\" $1 * $1\n^^a.b + 1;"))
                .isEqualTo("(((Member a b) * (Member a b)) + 1)");
    }

    @Test
    void aTemplateUsesTheRulesBeforeIt() {
        assertThat(tree("""
                #rule stmt: say expr $e ; => print(f"{$e}");
                #rule stmt: say expr $e ; => { say $e + 1; }
                say 2;
                """)).isEqualTo("(Block (Call print (Interpolation (Part (2 + 1)))))");
    }

    @Test
    void expansionIsLimited() {
        assertThat(errors("#rule stmt: again ; => { again; }\nagain;"))
                .containsExactly("1:26 this rule would expand into itself endlessly");
        String square = "#prefix \"^^\" $1 * $1\n";
        assertThat(errors(square + "^^".repeat(18) + "x;")).isEmpty();
        assertThat(errors(square + "^^".repeat(20) + "x;"))
                .singleElement()
                .asString()
                .contains("too large");
        assertThat(errors("#infix \"<->\" 9 left ($1 + $2) / 2\n" + "x <-> ".repeat(10_000) + "x;"))
                .isEmpty();
    }

    @Test
    void noTextBreaksTheParserOrTheHighlighter() {
        String[] pieces =
                ("fn class enum match try catch if else for in var new x y i64 ( ) ( ) { } { } [ ] < > >> , ; ; . = => -> "
                                + "? : 1 1. 0x ' \" f\" \\ \\u{ /* */ // /// \n \n $x $$t #rule stmt: expr #infix \"+\" left #define @ # é \0")
                        .split(" ", -1);
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            StringBuilder soup = new StringBuilder();
            for (int n = random.nextInt(14); n > 0; n--) {
                soup.append(pieces[random.nextInt(pieces.length)]).append(random.nextInt(3) > 0 ? " " : "");
            }
            String text = soup.toString();
            try {
                parse(text);
            } catch (CompileError error) {
                assertThat(error.getMessage()).as(text).contains("error: ");
            }
            int covered = 0;
            for (Lexeme lexeme : Lexeme.scan(text, new Grammar())) {
                assertThat(text.substring(covered, lexeme.start())).as(text).isBlank();
                covered = lexeme.end();
            }
            assertThat(text.substring(covered)).as(text).isBlank();
        }
    }
}
