package weft.jit.syntax.parser;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Parses and carries out {@code import} and the directives. All but {@code #rule} end with their line. */
final class DirectiveParser {
    private final Reader reader;
    private final TokenStream tokens;

    DirectiveParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
    }

    /** Adds whatever statements the directive here stands for. */
    void directive(List<Stmt> out) {
        try {
            if (tokens.inTemplate()) {
                throw new CompileError(tokens.here(), "`" + tokens.peek().text() + "` cannot stand in a template");
            }
            if (FileHeader.isAtDirective(tokens)) {
                throw FileHeader.misplaced(tokens);
            }
            if (tokens.at("import")) {
                importing(out);
            } else if (tokens.at("#rule")) {
                tokens.switchSyntax(new RuleParser(reader).rule());
            } else {
                oneLine(out);
            }
        } catch (CompileError error) {
            // What the directive would have taught or declared is missing, so the rest cannot be judged.
            throw tokens.parse.abort(error);
        }
    }

    private void oneLine(List<Stmt> out) {
        String doc = tokens.doc();
        int mark = tokens.mark();
        do {
            tokens.next();
        } while (!tokens.peek().startsLine() && !tokens.at(Kind.END));
        Reader line = new Reader(new TokenStream(tokens.parse, tokens.save(mark)));
        Token first = line.tokens.next();
        switch (first.text()) {
            case "#include" ->
                out.add(include(List.of(quoted(line.tokens, "a path in quotes")), false, line.tokens.from(first)));
            case "#define" -> out.add(define(line, first, doc));
            case "#opcode" -> out.add(opcode(line, first));
            case "#token" -> tokens.switchSyntax(new RuleParser(line).token());
            case "#infix" -> tokens.switchSyntax(new RuleParser(line).infix());
            case "#prefix" -> tokens.switchSyntax(new RuleParser(line).prefix());
            default ->
                throw new CompileError(
                        tokens.spanOf(first),
                        "unknown directive `" + first.text() + "`",
                        "the directives are #include, #define, #opcode, #rule, #token, #infix and #prefix");
        }
        line.accept(";");
        if (!line.tokens.at(Kind.END)) {
            throw line.expected("the end of the line");
        }
    }

    static String quoted(TokenStream line, String what) {
        if (!(line.peek().value() instanceof String text)) {
            throw line.expected(what);
        }
        line.next();
        return text;
    }

    private static Decl define(Reader line, Token first, String doc) {
        int nameEnd = line.tokens.peek().end();
        Name name = line.name();
        if (line.at("(") && line.tokens.peek().start() == nameEnd) {
            throw new CompileError(line.here(), "`#define` takes no parameters", "write a function, or a `#rule`");
        }
        return new Decl.Const(List.of(), null, name, line.expression(), doc, line.tokens.from(first));
    }

    private static Decl opcode(Reader line, Token first) {
        Name name = line.name();
        List<Name> parameters = new ArrayList<>();
        line.expect("(");
        if (!line.accept(")")) {
            do {
                parameters.add(line.name());
            } while (line.tokens.continuesUntil(")"));
        }
        return new Decl.Opcode(name, parameters, line.expression(), line.tokens.from(first));
    }

    private void importing(List<Stmt> out) {
        Token first = tokens.next();
        if (tokens.at(Kind.STRING)) {
            throw tokens.expected("a name", "`import n;` reads n.lx; for a path, write `#include \"path\"`");
        }
        List<Name> path = tokens.path();
        reader.endOfStatement();
        List<String> parts = path.stream().map(Name::text).toList();
        List<String> files = new ArrayList<>(List.of(String.join(".", parts) + ".lx"));
        if (parts.size() > 1) {
            files.add(String.join("/", parts) + ".lx");
        }
        Span span = tokens.from(first);
        out.add(include(files, true, span));
        out.add(new Stmt.Using(path, span));
    }

    /** Reads the first of these files that exists. */
    private SourceLoader.Loaded load(SourceLoader loader, List<String> paths, Span span) {
        String reason = "";
        for (String path : paths) {
            try {
                return loader.load(tokens.source, path);
            } catch (SourceLoader.Missing e) {
                reason = e.getMessage();
            } catch (IOException e) {
                throw new CompileError(span, "cannot include `" + path + "`: " + e.getMessage());
            }
        }
        throw new CompileError(span, "cannot include `" + String.join("` or `", paths) + "`: " + reason);
    }

    private Decl include(List<String> paths, boolean imported, Span span) {
        ParseState parse = tokens.parse;
        if (parse.loader == null) {
            return new Decl.Include(tokens.source, imported, List.of(), span);
        }
        SourceLoader.Loaded loaded = load(parse.loader, paths, span);
        Source source = isRoot(loaded.source()) ? parse.root : loaded.source();
        Source earlier = parse.grammar.included.putIfAbsent(loaded.identity(), source);
        if (earlier != null || source == parse.root) {
            return new Decl.Include(earlier == null ? source : earlier, imported, List.of(), span);
        }
        source.inheritFeatures(tokens.source);
        tokens.descend();
        TokenStream included = new TokenStream(parse, source, new Lexer(source.text()), tokens.syntax);
        List<Stmt> statements = new Reader(included).statements.all();
        tokens.ascend();
        tokens.switchSyntax(included.syntax);
        return new Decl.Include(source, imported, statements, span);
    }

    /** The first file did not come from the loader and has no identity, so it is known by its name and text. */
    private boolean isRoot(Source source) {
        Source root = tokens.parse.root;
        return source.text().equals(root.text()) && fileName(source).equals(fileName(root));
    }

    private static String fileName(Source source) {
        return source.name().substring(source.name().lastIndexOf('/') + 1);
    }
}
