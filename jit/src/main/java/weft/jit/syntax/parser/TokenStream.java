package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;
import weft.jit.syntax.rules.Holes;
import weft.jit.syntax.rules.SyntaxRules;

/** A position in a stream of tokens, which come from a lexer or were saved from a directive. */
final class TokenStream {
    final ParseState parse;
    final Source source;
    SyntaxRules syntax;

    /** What fills the holes, while a template is read. */
    private @Nullable Holes holes;

    /** In an expansion, where the rule or template is used. Every node that is made gets this span. */
    @Nullable
    Span expansionSite;

    /** While a rule's template is first read, the word that opens the rule. */
    @Nullable
    String ruleBeingTaught;

    /** Whether the end of a line may stand for a semicolon here, as it may outside braces at the prompt. */
    boolean linesEndStatements;

    private final List<Token> buffer;
    private @Nullable Lexer lexer;
    private int index;
    private int previousEnd;

    /** The current token, once looked at. It differs from the buffer's if it is a filled hole or has been split. */
    private @Nullable Token current;

    TokenStream(ParseState parse, Source source, Lexer lexer, SyntaxRules syntax) {
        this.parse = parse;
        this.source = source;
        this.lexer = lexer;
        this.syntax = syntax;
        this.buffer = new ArrayList<>();
    }

    TokenStream(ParseState parse, SyntaxRules.Body body) {
        this.parse = parse;
        this.source = body.source();
        this.syntax = body.syntax();
        this.buffer = body.tokens();
    }

    /** Whether these are tokens saved from a directive, so that their end is not the end of the text. */
    boolean isSaved() {
        return lexer == null;
    }

    boolean inTemplate() {
        return holes != null;
    }

    /** Whether a node is the placeholder for a hole, which it can be only while a rule's definition is read. */
    boolean isPlaceholder(Node node) {
        return holes != null && expansionSite == null && holes.holds(node);
    }

    void fillWith(@Nullable Holes contents) {
        holes = contents;
        current = null;
    }

    Token peek() {
        Token token = current;
        if (token == null) {
            token = fetch(index);
            current = token;
        }
        return token;
    }

    Token peek(int ahead) {
        return ahead == 0 ? peek() : fetch(index + ahead);
    }

    private Token fetch(int wanted) {
        while (wanted >= buffer.size()) {
            if (lexer == null || (!buffer.isEmpty() && buffer.getLast().kind() == Kind.END)) {
                return buffer.getLast();
            }
            lexer.next(buffer, syntax.symbols());
        }
        Token token = buffer.get(wanted);
        if (holes != null && token.kind() == Kind.HOLE) {
            Node node = holes.find(token.text(), parse.grammar, spanOf(token));
            return node == null ? token : token.filledWith(node);
        }
        return token;
    }

    Token next() {
        Token token = peek();
        if (token.kind() != Kind.END) {
            index++;
            current = null;
            previousEnd = token.end();
            parse.size += holes != null && token.kind() == Kind.HOLE ? holes.sizeOf(token.text()) : 1;
        }
        return token;
    }

    boolean at(String text) {
        return peek().text().equals(text);
    }

    boolean at(int ahead, String text) {
        return peek(ahead).text().equals(text);
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    boolean accept(String text) {
        if (!at(text)) {
            return false;
        }
        next();
        return true;
    }

    void expect(String text) {
        if (!accept(text)) {
            throw expected("`" + text + "`");
        }
    }

    /** After an item of a list: whether another follows. A comma may trail; the closing bracket is consumed. */
    boolean continuesUntil(String closing) {
        if (accept(",")) {
            return !accept(closing);
        }
        if (!accept(closing)) {
            throw expected("`,` or `" + closing + "`");
        }
        return false;
    }

    /** Takes one {@code >}, from the front of a longer symbol if need be. */
    boolean acceptClosingAngle() {
        Token token = peek();
        if (token.text().length() > 1 && token.text().charAt(0) == '>') {
            current = token.without(1);
            previousEnd = token.start() + 1;
            return true;
        }
        return accept(">");
    }

    boolean isName(Token token) {
        return token.kind() == Kind.WORD
                ? !parse.grammar.reserved.contains(token.text())
                        && !syntax.words().contains(token.text())
                : token.kind() == Kind.HOLE && token.value() instanceof Name;
    }

    /** Whether a token is cut off from what precedes it by the end of a line at the prompt. */
    boolean startsInput(Token token) {
        return linesEndStatements && token.startsLine();
    }

    /**
     * Whether it is a name, or an expression hole that holds one. Such a hole is accepted where a name is required, but
     * is not looked at to tell one kind of statement from another.
     */
    boolean isOrHoldsName(Token token) {
        return isName(token) || token.value() instanceof Expr.Identifier;
    }

    Name name() {
        if (peek().value() instanceof Expr.Identifier(Name name)) {
            next();
            return name;
        }
        if (peek().value() instanceof Expr content) {
            throw new CompileError(content.span(), "expected a name, found an expression");
        }
        if (!isName(peek())) {
            throw peek().isWord()
                    ? new CompileError(here(), "expected a name, but `" + peek().text() + "` is a reserved word")
                    : expected("a name");
        }
        return word();
    }

    /** The name of a member, which may be a word that a module or a rule reserves. */
    Name memberName() {
        return at(Kind.WORD) ? word() : name();
    }

    /** Takes the current token as a name, whatever it is. */
    Name word() {
        Token token = next();
        return token.value() instanceof Name name ? name : new Name(token.text(), spanOf(token), source.library());
    }

    /** Names with dots between them. */
    List<Name> path() {
        Name first = name();
        if (!at(".")) {
            return List.of(first);
        }
        List<Name> path = new ArrayList<>(List.of(first));
        while (accept(".")) {
            path.add(memberName());
        }
        return path;
    }

    /** The text of the {@code ///} comment before the current token. */
    String doc() {
        Token token = peek();
        if (token.docStart() < 0) {
            return "";
        }
        String text = source.text();
        StringBuilder doc = new StringBuilder();
        for (int at = token.docStart(); at >= 0; ) {
            int end = text.indexOf('\n', at, token.start());
            if (end < 0) {
                break;
            }
            doc.append(doc.isEmpty() ? "" : "\n")
                    .append(text.substring(at + 3, end).strip());
            at = text.indexOf("///", end, token.start());
        }
        return doc.toString();
    }

    Span spanOf(Token token) {
        return expansionSite != null ? expansionSite : new Span(source, token.start(), token.end());
    }

    Span here() {
        return spanOf(peek());
    }

    /** From a token up to the end of the last one consumed. */
    Span from(Token first) {
        return expansionSite != null
                ? expansionSite
                : new Span(source, first.start(), Math.max(first.start(), previousEnd));
    }

    Span from(Span start) {
        return expansionSite != null ? expansionSite : start.to(justAfter());
    }

    /** The empty place after the last token consumed. */
    Span justAfter() {
        return expansionSite != null ? expansionSite : new Span(source, previousEnd, previousEnd);
    }

    CompileError expected(String what) {
        return SyntaxErrors.expected(this, what, null);
    }

    CompileError expected(String what, String help) {
        return SyntaxErrors.expected(this, what, help);
    }

    /** Refuses the syntax that starts here unless the source has its feature. */
    void require(Feature feature, String construct) {
        if (!source.has(feature)) {
            throw new CompileError(here(), construct + " is not allowed here", feature.help(source));
        }
    }

    void descend() {
        if (++parse.depth > ParseState.DEEPEST_NESTING) {
            throw parse.tooDeep(here());
        }
    }

    void ascend() {
        parse.depth--;
    }

    int mark() {
        return index;
    }

    void reset(int mark) {
        index = mark;
        current = null;
    }

    /** The tokens from a mark up to here, to be read again later. */
    SyntaxRules.Body save(int mark) {
        List<Token> saved = new ArrayList<>(buffer.subList(mark, index));
        saved.add(new Token(Kind.END, "", null, previousEnd, previousEnd, true, -1));
        return new SyntaxRules.Body(source, saved, syntax);
    }

    /** Uses new syntax from here on. Tokens that were looked ahead at are lexed again, since the symbols may differ. */
    void switchSyntax(SyntaxRules taught) {
        syntax = taught;
        parse.grammar.syntax = taught;
        continueAt(previousEnd);
    }

    /** Passes over the block that opens here without making tokens of it, and answers a lexer for it. */
    @Nullable
    Lexer skipBlock() {
        int start = peek().start();
        int end = lexer == null ? -1 : lexer.blockEnd(start);
        if (lexer == null || end < 0) {
            return null;
        }
        Lexer block = lexer.from(start);
        continueAt(end);
        return block;
    }

    private void continueAt(int offset) {
        if (lexer != null) {
            buffer.subList(index, buffer.size()).clear();
            lexer = lexer.from(offset);
            previousEnd = offset;
            current = null;
        }
    }
}
