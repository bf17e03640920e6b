package weft.jit.syntax.parser;

import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Malformed;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Writes syntax errors: what was expected, what was found, and how lx spells what looks like another language. */
final class SyntaxErrors {
    static final String TYPE_FIRST = "the type comes before the name, with no colon: `i64 x`";

    private static final int LONGEST_QUOTE = 40;

    private SyntaxErrors() {}

    static CompileError expected(TokenStream tokens, String what, @Nullable String help) {
        Token found = tokens.peek();
        if (found.value() instanceof Malformed malformed) {
            boolean openComment = malformed.problem.equals(Lexer.OPEN_COMMENT);
            tokens.parse.incomplete |= malformed.isUnfinished();
            tokens.parse.stringSwallowedBrace |=
                    !malformed.isUnfinished() && closesBraces(tokens.here().text());
            int end = openComment
                    ? malformed.start + 2
                    : Math.min(malformed.end, tokens.source.text().length());
            Span span =
                    tokens.expansionSite != null ? tokens.expansionSite : new Span(tokens.source, malformed.start, end);
            return new CompileError(span, malformed.problem, malformed.help);
        }
        if (found.kind() == Kind.HOLE && found.value() == null) {
            return !tokens.inTemplate()
                    ? new CompileError(tokens.here(), "unexpected character `$`", "holes stand only in templates")
                    : new CompileError(tokens.here(), "the pattern has no hole `" + found.text() + "`");
        }
        if (found.value() instanceof Stmt && what.equals("`{`")) {
            return new CompileError(
                    tokens.here(),
                    "`" + found.text() + "` holds statements, but these braces hold arms or variants",
                    "write the braces in the template, with holes inside: `match ($e) { $pattern => $s }`, `enum $n { $a, $b }`");
        }
        boolean ended = found.kind() == Kind.END;
        tokens.parse.incomplete |= ended && !tokens.isSaved();
        Span span = ended || (found.startsLine() && what.startsWith("`")) ? tokens.justAfter() : tokens.here();
        String message = "expected " + what + ", found " + describe(tokens, found);
        return new CompileError(span, message, help != null ? help : likelyMeaning(tokens));
    }

    private static boolean closesBraces(String text) {
        return text.replace("}", "").length() < text.replace("{", "").length();
    }

    private static String describe(TokenStream tokens, Token token) {
        return switch (token.kind()) {
            case END -> tokens.isSaved() ? "the end of the line" : "the end of the input";
            case STRING, INTERPOLATION -> "a string";
            case PART -> "a format";
            case PART_END -> token.value() == null ? "`}`" : "a format";
            default -> {
                String text = tokens.source.text().substring(token.start(), token.end());
                yield "`" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "`";
            }
        };
    }

    /** What was probably meant, judging by the token that does not fit. */
    private static @Nullable String likelyMeaning(TokenStream tokens) {
        return switch (tokens.peek().text()) {
            case ":" ->
                tokens.at(1, "=")
                        ? "declare a variable with `var x = ...;`"
                        : tokens.at(1, ":") ? "a path has dots: `a.b`" : TYPE_FIRST;
            case "=" -> "an assignment is a statement and has no value; `==` compares";
            case "++", "--" -> "`++` and `--` are statements and have no value";
            case "->" -> "a member is reached with `.`, and a closure is `(x) => x + 1`";
            case "=>" -> "a closure's parameters stand in parentheses: `(x) => x + 1`";
            case "|", "||" -> tokens.peek(1).isWord() && tokens.at(2, "|") ? "a closure is `(x) => x + 1`" : null;
            case "..", "..." ->
                "a range stands only in a loop or a pattern: `for (i in 0..n)`; `x.slice(lo, hi)` takes a part";
            case "!" -> tokens.at(1, "(") ? "there are no macros: to print, write `print(a, b)`" : null;
            case "*" -> "there is no `*p` or `**`: `ld64(p)` reads memory and `pow(x, y)` raises to a power";
            case "and" -> "write `&&`";
            case "or" -> "write `||`";
            case "as" -> "a cast is `(i64) x`";
            case "instanceof" -> "write `x is T`";
            case "extends", "implements" -> "bases follow a colon: `class Book : Item, Priced`";
            case "{" ->
                tokens.peek(1).isWord() && tokens.at(2, ":") ? "a struct is built with `Point(x: 1, y: 2)`" : null;
            case "else" -> "this `else` follows no `if`";
            default -> null;
        };
    }

    /** Refuses a statement or member that opens as it would in another language. These words are otherwise names. */
    static void refuseForeignKeyword(TokenStream tokens) {
        String help = foreignKeywordHelp(tokens);
        if (help != null) {
            throw new CompileError(tokens.here(), "lx has no `" + tokens.peek().text() + "`", help);
        }
    }

    private static @Nullable String foreignKeywordHelp(TokenStream tokens) {
        Token second = tokens.peek(1);
        boolean named = second.isWord() && !second.is("is") && !tokens.startsInput(second);
        return switch (tokens.peek().text()) {
            case "let" ->
                named
                        ? "declare a variable with `var x = ...;`"
                        : new Lookahead(tokens, 1).parenthesesThen("=") ? "write `var (a, b) = ...;`" : null;
            case "func", "def", "function", "fun" ->
                named && tokens.at(2, "(") ? "a function is `fn add(i64 a, i64 b) -> i64 { ... }`" : null;
            case "record" -> named && tokens.at(2, "{") ? "write `struct Point { i64 x; i64 y; }`" : null;
            case "impl" ->
                named && (tokens.at(2, "{") || tokens.at(2, "for"))
                        ? "methods stand inside their `struct`, `class` or `enum`, and interfaces follow its name:"
                                + " `struct Point : Sized { ... }`"
                        : null;
            case "typedef" -> named && !tokens.at(2, "=") && !tokens.at(2, ";") ? "write `type Name = i64;`" : null;
            case "trait" -> named && tokens.at(2, "{") ? "write `interface`" : null;
            case "public", "pub" -> named && tokens.peek(2).isWord() ? "all is public unless it is `private`" : null;
            case "final" -> named && tokens.peek(2).isWord() ? "a constant is `const LIMIT = 100;`" : null;
            case "throw", "raise" -> second.is("new") || second.isLiteral() ? "write `panic(\"why\");`" : null;
            case "switch" -> opensBlock(tokens, named) ? "write `match (x) { 1 => ...; _ => ...; }`" : null;
            case "elif" -> opensBlock(tokens, named) ? "write `else if (...)`" : null;
            case "foreach" -> opensBlock(tokens, named) ? "write `for (x in xs)`" : null;
            case "do" -> second.is("{") ? "write `loop { ...; if (!condition) break; }`" : null;
            case "finally" -> second.is("{") ? "`defer` runs a statement on every way out of a block" : null;
            default -> null;
        };
    }

    private static boolean opensBlock(TokenStream tokens, boolean named) {
        return named ? tokens.at(2, "{") : new Lookahead(tokens, 1).parenthesesThenBlock();
    }
}
