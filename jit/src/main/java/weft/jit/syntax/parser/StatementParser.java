package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;
import weft.jit.syntax.rules.SyntaxRules;

/** Parses statements, and decides which kind starts here: a rule's, a module's, the core's or a declaration. */
final class StatementParser {
    private final Reader reader;
    private final TokenStream tokens;

    StatementParser(Reader reader, TokenStream tokens) {
        this.reader = reader;
        this.tokens = tokens;
    }

    /** All the statements up to the end of the text. A file's attributes go on a namespace with no name around them. */
    List<Stmt> all() {
        Token first = tokens.peek();
        List<Annotation> attributes = FileHeader.read(tokens);
        List<Stmt> statements = new ArrayList<>();
        ItemList items = ItemList.untilEnd(tokens);
        while (items.hasNext()) {
            item(items, statements);
        }
        return attributes.isEmpty()
                ? statements
                : List.of(new Decl.Namespace(attributes, List.of(), statements, tokens.from(first)));
    }

    boolean atBlock() {
        return tokens.at("{") || tokens.peek().value() instanceof Stmt;
    }

    Stmt.Block block() {
        Token first = tokens.peek();
        if (first.value() instanceof Stmt content) {
            tokens.next();
            return content instanceof Stmt.Block block ? block : new Stmt.Block(List.of(content), content.span());
        }
        List<Stmt> statements = new ArrayList<>();
        ItemList items = ItemList.inBraces(tokens);
        while (items.hasNext()) {
            item(items, statements);
        }
        return new Stmt.Block(statements, tokens.from(first));
    }

    private void item(ItemList items, List<Stmt> statements) {
        try {
            if (tokens.at(Kind.DIRECTIVE) || tokens.at("import")) {
                new DirectiveParser(reader).directive(statements);
            } else if (tokens.linesEndStatements && tokens.at("match") && new Lookahead(tokens, 1).armsOfShownValue()) {
                statements.add(simpleStatement());
            } else {
                statements.add(statement());
            }
        } catch (CompileError error) {
            items.recover(error);
        }
    }

    Stmt statement() {
        tokens.descend();
        Stmt statement = dispatch(tokens.peek());
        tokens.ascend();
        return statement;
    }

    private Stmt dispatch(Token first) {
        if (first.value() instanceof Stmt content) {
            tokens.next();
            tokens.accept(";");
            return content;
        }
        SyntaxRules.Rule rule = tokens.syntax.rules().get(first.text());
        if (rule == null && !tokens.syntax.rulesAfterName().isEmpty() && tokens.isName(first)) {
            rule = tokens.syntax.rulesAfterName().get(tokens.peek(1).text());
        }
        if (rule != null) {
            return new Expander(reader).statement(rule);
        }
        Hook<Stmt> hook = tokens.parse.grammar.statements.get(first.text());
        if (hook != null && (!tokens.isName(first) || Lookahead.keyword(tokens))) {
            return hook.parse(reader, tokens.word());
        }
        if (first.kind() == Kind.DIRECTIVE || first.is("import")) {
            throw new CompileError(tokens.here(), "`" + first.text() + "` cannot be the body of another statement");
        }
        return switch (first.text()) {
            case "{" -> block();
            case ";" -> new Stmt.Block(List.of(), tokens.spanOf(tokens.next()));
            case "if" -> conditional();
            case "while" -> new Stmt.While(head(), statement(), tokens.from(first));
            case "loop" -> {
                tokens.next();
                yield new Stmt.While(null, statement(), tokens.from(first));
            }
            case "for" -> forLoop();
            case "break" -> new Stmt.Break(levels(), tokens.from(first));
            case "continue" -> new Stmt.Continue(levels(), tokens.from(first));
            case "return" -> returning();
            case "using" -> using();
            case "." -> tokens.at(2, ":") ? label() : declarationOrSimple();
            case "match" -> Lookahead.keyword(tokens) ? new MatchParser(reader).statement() : declarationOrSimple();
            case "try" ->
                Lookahead.tryOperator(tokens)
                        ? simpleStatement()
                        : Lookahead.keyword(tokens) ? attempt() : declarationOrSimple();
            default -> declarationOrSimple();
        };
    }

    private Stmt declarationOrSimple() {
        if (tokens.at(Kind.WORD)) {
            if (tokens.peek().text().equals(tokens.ruleBeingTaught)) {
                throw new CompileError(
                        tokens.here(),
                        "this rule would expand into itself endlessly",
                        "a template may use earlier rules");
            }
            SyntaxErrors.refuseForeignKeyword(tokens);
        }
        TupleParser tuples = new TupleParser(reader);
        if (tuples.atDeclaration()) {
            Stmt declaration = tuples.declaration();
            end();
            return declaration;
        }
        if (reader.declarations.startsHere()) {
            return reader.declarations.declaration();
        }
        return simpleStatement();
    }

    private Stmt simpleStatement() {
        Stmt statement = simple();
        if (tokens.at(",") && (tokens.at(2, "=") || tokens.at(2, ":"))) {
            throw tokens.expected(
                    "`;`", "several places stand in parentheses: `(a, b) = (b, a);` or `var (a, b) = f();`");
        }
        boolean shown = !end();
        return shown && statement instanceof Stmt.Expression expression
                ? new Stmt.Expression(expression.value(), true, expression.span())
                : statement;
    }

    /** Ends a statement, and answers whether it had its semicolon. */
    boolean end() {
        if (tokens.accept(";")) {
            return true;
        }
        if (atEnd()) {
            return false;
        }
        if (tokens.expansionSite != null && tokens.at(Kind.END)) {
            // A rule taught at the prompt may have left out its last semicolon.
            return true;
        }
        CompileError missing = tokens.expected("`;`");
        if (!tokens.at("}") && !(tokens.peek().startsLine() && tokens.peek().isWord())) {
            throw missing;
        }
        // What follows is evidently the next statement, so it can be read as usual.
        tokens.parse.report(missing);
        return true;
    }

    private boolean atEnd() {
        Token next = tokens.peek();
        return next.is(";") || tokens.startsInput(next) || (tokens.linesEndStatements && next.kind() == Kind.END);
    }

    /** An assignment or an expression, without its semicolon. */
    Stmt simple() {
        Token first = tokens.peek();
        if (isStep(first) && !tokens.syntax.prefixes().containsKey(first.text())) {
            tokens.next();
            return step(reader.expressions.unary(), first, first);
        }
        Expr target = reader.expression();
        Token symbol = tokens.peek();
        if (isStep(symbol) && !tokens.startsInput(symbol)) {
            return step(target, tokens.next(), first);
        }
        Operator operator = compound(symbol.text());
        if (operator == null && !symbol.is("=")) {
            return new Stmt.Expression(target, false, tokens.from(first));
        }
        tokens.next();
        return new Stmt.Assign(target, operator, reader.expression(), tokens.from(first));
    }

    private static @Nullable Operator compound(String symbol) {
        return symbol.endsWith("=") ? Operator.spelt(symbol.substring(0, symbol.length() - 1)) : null;
    }

    private static boolean isStep(Token token) {
        return token.is("++") || token.is("--");
    }

    private Stmt step(Expr target, Token symbol, Token first) {
        Operator operator = symbol.is("++") ? Operator.ADD : Operator.SUBTRACT;
        return new Stmt.Assign(target, operator, new Expr.Int(1, tokens.spanOf(symbol)), tokens.from(first));
    }

    /** A keyword, and the expression in parentheses after it. */
    Expr head() {
        openHead("...");
        Expr value = reader.expression();
        tokens.expect(")");
        return value;
    }

    private void openHead(String example) {
        String keyword = tokens.next().text();
        int let = tokens.at("(") ? 1 : 0;
        if (tokens.at(let, "let")
                && tokens.isName(tokens.peek(let + 1))
                && !tokens.at(let + 1, "is")
                && (keyword.equals("if") || keyword.equals("while"))) {
            throw new CompileError(
                    tokens.spanOf(tokens.peek(let)),
                    "lx has no `" + keyword + " let`",
                    "write `" + keyword + " (value is Some(x)) { ... }`");
        }
        if (!tokens.accept("(")) {
            throw tokens.expected("`(` after `" + keyword + "`", "write `" + keyword + " (" + example + ") { ... }`");
        }
    }

    /** An {@code else if} chain is not nesting, so it is read by a loop. */
    private Stmt conditional() {
        List<Stmt.If> links = new ArrayList<>();
        Stmt otherwise = null;
        do {
            Token first = tokens.peek();
            links.add(new Stmt.If(head(), statement(), null, tokens.from(first)));
            if (!tokens.accept("else")) {
                break;
            }
            if (!tokens.at("if") || tokens.syntax.rules().containsKey("if")) {
                otherwise = statement();
            }
        } while (otherwise == null);
        Stmt.If chain = linked(links.getLast(), otherwise);
        for (int i = links.size() - 2; i >= 0; i--) {
            chain = linked(links.get(i), chain);
        }
        return chain;
    }

    private Stmt.If linked(Stmt.If link, @Nullable Stmt otherwise) {
        return new Stmt.If(link.condition(), link.then(), otherwise, tokens.from(link.span()));
    }

    private Stmt forLoop() {
        Token first = tokens.peek();
        openHead("x in xs");
        if (tokens.at("(")
                ? new Lookahead(tokens, 0).parenthesesThen("in") || new Lookahead(tokens, 0).parenthesesThen(",")
                : tokens.at(1, "in") || tokens.at(1, ",")) {
            return forIn(first);
        }
        if (tokens.at(2, "in") || tokens.at(2, ":") || (tokens.at(1, ":") && !tokens.at(2, "="))) {
            throw new CompileError(tokens.here(), "expected a name and `in`", "write `for (x in xs)`, with no type");
        }
        Stmt start = loopStart();
        Expr condition = tokens.at(";") ? null : reader.expression();
        tokens.expect(";");
        Stmt step = tokens.at(")") ? null : tokens.peek().value() instanceof Stmt ? statement() : simple();
        tokens.expect(")");
        return new Stmt.For(start, condition, step, statement(), tokens.from(first));
    }

    /** The first part of a {@code for}, with its semicolon. A statement in a hole includes its own. */
    private @Nullable Stmt loopStart() {
        if (tokens.peek().value() instanceof Stmt) {
            return statement();
        }
        TupleParser tuples = new TupleParser(reader);
        Stmt start = null;
        if (tuples.atDeclaration()) {
            start = tuples.declaration();
        } else if (!tokens.at(";")) {
            start = reader.declarations.startsHere() ? reader.declarations.local() : simple();
        }
        tokens.expect(";");
        return start;
    }

    private Stmt forIn(Token first) {
        TupleParser tuples = new TupleParser(reader);
        List<Stmt> pass = new ArrayList<>();
        Name name = tuples.loopVariable(pass);
        List<Name> names = tokens.accept(",") ? List.of(name, tuples.loopVariable(pass)) : List.of(name);
        tokens.expect("in");
        Expr source = reader.expression();
        if (tokens.at("..") && tokens.at(1, "=")) {
            throw new CompileError(tokens.here(), "lx has no `..=`", PatternParser.INCLUSIVE_RANGE);
        }
        Expr limit = tokens.accept("..") ? reader.expression() : null;
        tokens.expect(")");
        if (limit == null) {
            pass.add(statement());
            Stmt body = pass.size() == 1
                    ? pass.getFirst()
                    : new Stmt.Block(pass, pass.getLast().span());
            return new Stmt.ForEach(names, source, body, tokens.from(first));
        }
        if (names.size() > 1 || !pass.isEmpty()) {
            throw new CompileError(names.getLast().span(), "a range gives one value at a time, so it takes one name");
        }
        return new Stmt.ForRange(name, source, limit, statement(), tokens.from(first));
    }

    private int levels() {
        String keyword = tokens.next().text();
        long levels = 1;
        Object value = tokens.peek().value();
        Object given = value instanceof Expr.Int content ? (Object) content.value() : value;
        if (given instanceof Expr content && tokens.isPlaceholder(content)) {
            tokens.next();
        } else if (!atEnd() && given instanceof Long written) {
            Span span = tokens.spanOf(tokens.next());
            if (written < 1 || written > ParseState.DEEPEST_NESTING) {
                throw new CompileError(
                        span, "`" + keyword + "` cannot leave " + Long.toUnsignedString(written) + " loops");
            }
            levels = written;
        } else if (reader.atName() && !tokens.peek().startsLine()) {
            throw tokens.expected(
                    "`;` or a number", "there are no labels: `" + keyword + " 2;` acts on the loop outside");
        }
        end();
        return (int) levels;
    }

    private Stmt returning() {
        Token first = tokens.next();
        Expr value = atEnd() || tokens.at("}") || tokens.at(Kind.END) ? null : reader.expression();
        if (tokens.at(",")) {
            throw tokens.expected("`;`", "several results are a tuple: `return (a, b);`");
        }
        end();
        return new Stmt.Return(value, tokens.from(first));
    }

    private Stmt using() {
        Token first = tokens.next();
        List<Name> path = tokens.path();
        end();
        return new Stmt.Using(path, tokens.from(first));
    }

    private Stmt label() {
        Token first = tokens.next();
        Name name = tokens.name();
        tokens.expect(":");
        return new Stmt.Label(name, tokens.from(first));
    }

    private Stmt attempt() {
        Token first = tokens.next();
        Stmt.Block body = block();
        if (!tokens.at("catch")) {
            throw tokens.expected("`catch`", "write `try { ... } catch (e) { ... }`; `defer` runs on every way out");
        }
        openHead("e");
        if (tokens.at("...")) {
            tokens.require(Feature.CATCH_ALL, "`catch (...)`");
        }
        boolean takesFailure = tokens.at("Failure") && tokens.isOrHoldsName(tokens.peek(1)) && tokens.accept("Failure");
        Name name = tokens.accept("...") ? null : tokens.name();
        if (!tokens.accept(")")) {
            throw tokens.expected(
                    "`)`", "write `catch (e)` for the panic's message, or `catch (Failure f)` for its backtrace too");
        }
        return new Stmt.Try(body, takesFailure, name, block(), tokens.from(first));
    }
}
