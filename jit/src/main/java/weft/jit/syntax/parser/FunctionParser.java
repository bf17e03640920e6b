package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Parses a function from its name on, and the type parameters that classes and enums have too. */
final class FunctionParser {
    private final Reader reader;
    private final TokenStream tokens;

    FunctionParser(Reader reader, TokenStream tokens) {
        this.reader = reader;
        this.tokens = tokens;
    }

    /** {@code leadingResult} is the type before the name of a C-style function. */
    Decl.Function function(DeclarationParser.Head head, @Nullable TypeExpr leadingResult, Name name) {
        List<Decl.TypeParameter> typeParameters = typeParameters();
        if (tokens.at("=") && isNamed(leadingResult, "type")) {
            throw new CompileError(
                    name.span(),
                    "a second name for a type takes no type parameters",
                    "name one instance: `type Names = List<str>;`");
        }
        tokens.expect("(");
        if (tokens.at("ref") && tokens.at(1, "self")) {
            head.annotations().add(new Annotation(tokens.word(), List.of()));
        }
        boolean takesSelf = tokens.accept("self");
        List<Decl.Parameter> parameters = new ArrayList<>();
        boolean more = takesSelf ? tokens.continuesUntil(")") : !tokens.accept(")");
        if (isNamed(leadingResult, "struct")
                && tokens.at(Kind.BUILT_IN_TYPE)
                && (tokens.at(1, ",") || tokens.at(1, ")"))) {
            throw new CompileError(
                    name.span(),
                    "a struct's fields have names, and stand in braces",
                    "write `struct Point { i64 x; i64 y; }`, or name a tuple: `type Point = (i64, i64);`");
        }
        while (more) {
            if (tokens.at("...") && Annotation.has(head.annotations(), "extern")) {
                head.annotations()
                        .add(new Annotation(new Name("variadic", tokens.spanOf(tokens.next()), true), List.of()));
                tokens.expect(")");
                break;
            }
            parameters.add(parameter());
            more = tokens.continuesUntil(")");
        }
        bounds(typeParameters);
        TypeExpr result = leadingResult == null && tokens.accept("->") ? reader.type() : leadingResult;
        bounds(typeParameters);
        Supplier<Stmt.Block> body = body(head, result != null);
        Decl.Function function = new Decl.Function(
                head.annotations(),
                name,
                typeParameters,
                takesSelf,
                parameters,
                result,
                body,
                head.doc(),
                tokens.from(head.first()));
        OperatorNames.check(function);
        return function;
    }

    private static boolean isNamed(@Nullable TypeExpr type, String word) {
        return type instanceof TypeExpr.Named named
                && named.path().getLast().text().equals(word);
    }

    private Decl.Parameter parameter() {
        if (tokens.at("self") || tokens.at(1, "self") || (tokens.at("&") && tokens.at(2, "self"))) {
            throw tokens.expected(
                    "a parameter", "a method's first parameter is a plain `self`, or `ref self` to change a struct");
        }
        boolean ref = tokens.accept("ref");
        Token first = tokens.peek();
        TypeExpr type = reader.type();
        if (tokens.isName(first)
                && (tokens.at(Kind.BUILT_IN_TYPE) || tokens.at(",") || tokens.at(")") || tokens.at(":"))) {
            throw new CompileError(
                    type.span(), "expected a parameter's type and then its name", SyntaxErrors.TYPE_FIRST);
        }
        Name name = tokens.name();
        return new Decl.Parameter(ref, type, name, tokens.accept("=") ? reader.expression() : null);
    }

    private @Nullable Supplier<Stmt.Block> body(DeclarationParser.Head head, boolean hasResult) {
        if (reader.statements.atBlock()) {
            Lexer skipped = tokens.source.library() && !tokens.inTemplate() ? tokens.skipBlock() : null;
            return skipped != null ? new FunctionBody(tokens, skipped) : new FunctionBody(reader.block());
        }
        if (Annotation.has(head.annotations(), "extern")) {
            reader.endOfStatement();
        } else if (!tokens.accept(";")) {
            boolean misplacedResult =
                    !hasResult && (tokens.at(":") || tokens.peek().isWord());
            throw misplacedResult || tokens.at("->")
                    ? tokens.expected("`{`", "a result is written `fn f() -> i64` or `i64 f()`")
                    : tokens.expected("`{`");
        }
        return null;
    }

    List<Decl.TypeParameter> typeParameters() {
        if (!tokens.accept("<")) {
            return List.of();
        }
        List<Decl.TypeParameter> parameters = new ArrayList<>();
        do {
            boolean constant = tokens.accept("const");
            Decl.TypeParameter parameter = new Decl.TypeParameter(tokens.name(), constant, new ArrayList<>());
            if (constant) {
                tokens.expect(":");
                tokens.expect("i64");
            } else if (tokens.accept(":")) {
                addBounds(parameter);
            }
            parameters.add(parameter);
        } while (tokens.continuesUntil(">"));
        return parameters;
    }

    /** Reads any {@code where} clauses into the parameters that they name. */
    void bounds(List<Decl.TypeParameter> parameters) {
        while (tokens.accept("where")) {
            Decl.TypeParameter subject = subject(parameters);
            addBounds(subject);
            while (tokens.accept(",")) {
                subject = tokens.at(1, ":") ? subject(parameters) : subject;
                addBounds(subject);
            }
        }
    }

    private Decl.TypeParameter subject(List<Decl.TypeParameter> parameters) {
        Name name = tokens.name();
        tokens.expect(":");
        for (Decl.TypeParameter parameter : parameters) {
            if (parameter.name().text().equals(name.text())) {
                return parameter;
            }
        }
        throw new CompileError(name.span(), "`" + name.text() + "` is not a type parameter of this declaration");
    }

    private void addBounds(Decl.TypeParameter parameter) {
        do {
            parameter.bounds().add(reader.type());
        } while (tokens.accept("+"));
    }
}
