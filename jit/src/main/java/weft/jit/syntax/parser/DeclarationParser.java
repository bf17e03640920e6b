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
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Parses variables, constants, classes, enums and namespaces, and the annotations before any declaration. */
final class DeclarationParser {
    /** What stands before the word or type that says which kind of declaration it is. */
    record Head(Token first, String doc, List<Annotation> annotations) {}

    private final Reader reader;
    private final TokenStream tokens;
    private final FunctionParser functions;

    DeclarationParser(Reader reader, TokenStream tokens) {
        this.reader = reader;
        this.tokens = tokens;
        this.functions = new FunctionParser(reader, tokens);
    }

    boolean startsHere() {
        return switch (tokens.peek().text()) {
            case "@", "fn", "class", "interface", "const", "namespace" -> true;
            default ->
                atModifier()
                        || atKeyword("var")
                        || atKeyword("enum")
                        || atStruct()
                        || atExtend()
                        || new Lookahead(tokens, 0).declaration();
        };
    }

    Stmt declaration() {
        Head head = head();
        if (atStatementHole()) {
            return statementInHole(head);
        }
        if (atStruct()) {
            return classDeclaration(head);
        }
        if (atAlias()) {
            return alias(head);
        }
        return switch (tokens.peek().text()) {
            case "class", "interface" -> classDeclaration(head);
            case "const" -> constant(head);
            case "namespace" -> namespace(head);
            default ->
                atKeyword("enum") ? enumeration(head) : atExtend() ? extension(head) : functionOrVariable(head, false);
        };
    }

    private boolean atStatementHole() {
        return tokens.peek().value() instanceof Stmt;
    }

    /** The statement in a hole, with the modifiers that stand before the hole. */
    private Stmt statementInHole(Head head) {
        Stmt content = reader.statement();
        return head.annotations().isEmpty() || tokens.isPlaceholder(content)
                ? content
                : HoleAnnotations.prepend(head.annotations(), content);
    }

    /** A variable without its semicolon, as in the head of a loop. */
    Stmt.Variable local() {
        return variable(head(), variableType(), tokens.name());
    }

    private boolean atKeyword(String word) {
        return tokens.at(word) && Lookahead.keyword(tokens);
    }

    private boolean atStruct() {
        return tokens.at("struct")
                && tokens.isOrHoldsName(tokens.peek(1))
                && (tokens.at(2, "{")
                        || tokens.at(2, "<")
                        || tokens.at(2, ":")
                        || tokens.peek(2).value() instanceof Stmt);
    }

    private boolean atAlias() {
        return tokens.at("type")
                && tokens.isOrHoldsName(tokens.peek(1))
                && tokens.at(2, "=")
                && new Lookahead(tokens, 3).lastType();
    }

    private Decl alias(Head head) {
        Name keyword = tokens.word();
        Name name = tokens.name();
        tokens.expect("=");
        TypeExpr type = reader.type();
        Span span = tokens.from(head.first());
        reader.endOfStatement();
        return new Decl.Alias(head.annotations(), keyword, name, type, head.doc(), span);
    }

    private boolean atExtend() {
        return tokens.at("extend") && new Lookahead(tokens, 1).extension();
    }

    private boolean atModifier() {
        String word = tokens.peek().text();
        if (word.equals("virtual") || word.equals("override") || word.equals("extern")) {
            return true;
        }
        boolean known =
                word.equals("private") || word.equals("static") || tokens.parse.grammar.modifiers.contains(word);
        return known
                && (tokens.at(1, "@")
                        || tokens.peek(1).value() instanceof Stmt
                        || (tokens.at(1, "(") && new Lookahead(tokens, 1).declaration())
                        || (Lookahead.keyword(tokens) && !tokens.at(2, "=") && !tokens.at(2, ";")));
    }

    private Head head() {
        Head head = new Head(tokens.peek(), tokens.doc(), new ArrayList<>());
        while (true) {
            if (tokens.accept("@")) {
                Name name = tokens.memberName();
                head.annotations()
                        .add(new Annotation(name, tokens.at("(") ? reader.expressions.arguments() : List.of()));
            } else if (atModifier()) {
                Name word = tokens.word();
                Expr library =
                        word.text().equals("extern") && tokens.at(Kind.STRING) ? reader.expressions.literal() : null;
                head.annotations().add(new Annotation(word, library == null ? List.of() : List.of(library)));
            } else {
                return head;
            }
        }
    }

    private Stmt functionOrVariable(Head head, boolean member) {
        if (tokens.at("fn") && !tokens.at(1, "(")) {
            tokens.next();
            return functions.function(head, null, functionOrVariableName(member));
        }
        if (member) {
            refuseAsMember();
        }
        TypeExpr type = variableType();
        Name name = functionOrVariableName(member);
        if (type != null && (tokens.at("(") || tokens.at("<"))) {
            return functions.function(head, type, name);
        }
        Stmt.Variable variable = variable(head, type, name);
        if (tokens.at(",")) {
            throw tokens.expected("`;`", "declare one variable at a time");
        }
        reader.endOfStatement();
        return variable;
    }

    private Name functionOrVariableName(boolean member) {
        if (!member && OperatorNames.startsHere(tokens)) {
            throw new CompileError(
                    tokens.here(), "an operator is a method", "declare it in the class, struct or enum on its left");
        }
        return member ? OperatorNames.member(tokens) : tokens.name();
    }

    private void refuseAsMember() {
        SyntaxErrors.refuseForeignKeyword(tokens);
        if (atKeyword("var")) {
            throw new CompileError(tokens.here(), "a field needs a type", "write it like `i64 count = 0;`");
        }
        if (tokens.at("const") || tokens.at("class") || tokens.at("interface") || atKeyword("enum") || atStruct()) {
            throw tokens.expected("a field or a method", "declare it outside the class");
        }
        if (reader.atName() && tokens.at(1, "(")) {
            throw tokens.expected(
                    "a field or a method", "a method is `fn name(self)`, and a constructor is `fn init(self)`");
        }
        if (reader.atName() && tokens.peek(1).kind() == Kind.BUILT_IN_TYPE) {
            throw tokens.expected("a type", SyntaxErrors.TYPE_FIRST);
        }
    }

    /** Null for {@code var}. */
    private @Nullable TypeExpr variableType() {
        if (atKeyword("var")) {
            tokens.next();
            return null;
        }
        return reader.type();
    }

    private Stmt.Variable variable(Head head, @Nullable TypeExpr type, Name name) {
        Expr length = null;
        if (type != null && tokens.at("[") && !tokens.startsInput(tokens.peek())) {
            tokens.next();
            if (tokens.at("]")) {
                throw tokens.expected("a length", "an array of any length is `i64[] " + name.text() + "`");
            }
            length = reader.expression();
            tokens.expect("]");
        }
        Expr value = tokens.accept("=") ? reader.expression() : null;
        if (type == null && value == null && tokens.at(",")) {
            throw tokens.expected("`=`", "several names stand in parentheses: `var (a, b) = f();`");
        }
        if (type == null && value == null) {
            String help = "write `var " + name.text() + " = value;`, or put the type first: `i64 " + name.text() + ";`";
            throw tokens.expected("`=`", help);
        }
        return new Stmt.Variable(head.annotations(), type, name, length, value, head.doc(), tokens.from(head.first()));
    }

    private Decl constant(Head head) {
        for (Annotation annotation : head.annotations()) {
            if (!annotation.name().library() && !annotation.name().text().equals("private")) {
                throw HoleAnnotations.refusal(List.of(annotation), "a constant");
            }
        }
        tokens.next();
        TypeExpr type = new Lookahead(tokens, 0).declaration() ? reader.type() : null;
        Name name = tokens.name();
        tokens.expect("=");
        Expr value = reader.expression();
        reader.endOfStatement();
        return new Decl.Const(head.annotations(), type, name, value, head.doc(), tokens.from(head.first()));
    }

    private static void refuseAnnotations(Head head, String what) {
        if (!head.annotations().isEmpty()) {
            throw HoleAnnotations.refusal(head.annotations(), what);
        }
    }

    private Decl namespace(Head head) {
        tokens.next();
        List<Name> path = tokens.path();
        return new Decl.Namespace(head.annotations(), path, reader.block().statements(), tokens.from(head.first()));
    }

    private Decl classDeclaration(Head head) {
        Name keyword = tokens.word();
        if (keyword.text().equals("interface")) {
            head.annotations().add(new Annotation(keyword, List.of()));
        } else if (keyword.text().equals("struct")) {
            Name mark = new Name(keyword.text(), keyword.span(), keyword.library(), true);
            head.annotations().add(new Annotation(mark, List.of()));
        }
        Name name = tokens.name();
        List<Decl.TypeParameter> typeParameters = functions.typeParameters();
        List<TypeExpr> bases = new ArrayList<>();
        if (tokens.accept(":")) {
            do {
                bases.add(reader.type());
            } while (tokens.accept(","));
        }
        functions.bounds(typeParameters);
        List<Stmt.Variable> fields = new ArrayList<>();
        List<Decl.Function> methods = members(fields);
        return new Decl.ClassDecl(
                head.annotations(),
                name,
                typeParameters,
                bases,
                fields,
                methods,
                head.doc(),
                tokens.from(head.first()));
    }

    /** Answers the methods, and adds the fields to a list. */
    private List<Decl.Function> members(List<Stmt.Variable> fields) {
        if (atStatementHole()) {
            List<Decl.Function> methods = new ArrayList<>();
            addMember(reader.statement(), fields, methods);
            return methods;
        }
        return members(ItemList.inBraces(tokens), fields);
    }

    private List<Decl.Function> members(ItemList items, List<Stmt.Variable> fields) {
        List<Decl.Function> methods = new ArrayList<>();
        while (items.hasNext()) {
            try {
                if (!tokens.accept(";")) {
                    Head head = head();
                    addMember(
                            atStatementHole() ? statementInHole(head) : functionOrVariable(head, true),
                            fields,
                            methods);
                }
            } catch (CompileError error) {
                items.recover(error);
            }
        }
        return methods;
    }

    /** What fills a hole was read as statements, so it may be anything. */
    private static void addMember(Stmt member, List<Stmt.Variable> fields, List<Decl.Function> methods) {
        switch (member) {
            case Decl.Function method -> methods.add(method);
            case Stmt.Variable field when field.type() != null -> fields.add(field);
            case Stmt.Block block -> block.statements().forEach(inner -> addMember(inner, fields, methods));
            default -> throw new CompileError(member.span(), "expected a field with its type, or a method");
        }
    }

    private Decl extension(Head head) {
        tokens.require(Feature.EXTEND, "`extend`");
        refuseAnnotations(head, "`extend`");
        tokens.next();
        List<Decl.TypeParameter> typeParameters = functions.typeParameters();
        List<TypeExpr> targets = new ArrayList<>();
        do {
            targets.add(reader.type());
        } while (tokens.accept(","));
        List<Stmt.Variable> fields = new ArrayList<>();
        List<Decl.Function> methods = members(fields);
        if (!fields.isEmpty()) {
            throw new CompileError(fields.getFirst().span(), "`extend` adds only methods");
        }
        return new Decl.Extend(typeParameters, targets, methods, tokens.from(head.first()));
    }

    private Decl enumeration(Head head) {
        tokens.next();
        Name name = tokens.name();
        List<Decl.TypeParameter> typeParameters = functions.typeParameters();
        functions.bounds(typeParameters);
        ItemList items = ItemList.inBraces(tokens);
        if (tokens.at("}") || tokens.at(";")) {
            throw tokens.expected("a variant", "an enum has at least one");
        }
        List<Decl.Case> cases = new ArrayList<>();
        do {
            cases.add(variant());
        } while (tokens.accept(",") && !tokens.at("}") && !tokens.at(";") && !atMethod());
        if (!tokens.at("}") && !tokens.at(";")) {
            throw atMethod()
                    ? tokens.expected("`;`", "an enum's methods follow a `;` after its last variant")
                    : tokens.expected("`,` or `}`");
        }
        if (tokens.at(";")
                && tokens.isName(tokens.peek(1))
                && List.of(";", ",", "}", "(").contains(tokens.peek(2).text())) {
            throw tokens.expected("`,` or `}`", "commas separate the variants, and a `;` comes before any methods");
        }
        List<Stmt.Variable> fields = new ArrayList<>();
        List<Decl.Function> methods = members(items, fields);
        if (!fields.isEmpty()) {
            tokens.parse.report(new CompileError(
                    fields.getFirst().span(), "an enum has no fields", "a variant holds values: `Vote(i64 term)`"));
        }
        return new Decl.EnumDecl(
                head.annotations(), name, typeParameters, cases, methods, head.doc(), tokens.from(head.first()));
    }

    private boolean atMethod() {
        return tokens.at("fn") || tokens.at("@") || atModifier();
    }

    private Decl.Case variant() {
        Name name = tokens.name();
        List<TypeExpr> payload = new ArrayList<>();
        List<String> partNames = new ArrayList<>();
        if (tokens.accept("(") && !tokens.accept(")")) {
            do {
                payload.add(reader.type());
                if (tokens.at(":")) {
                    throw tokens.expected("`,` or `)`", SyntaxErrors.TYPE_FIRST);
                }
                Name part = tokens.at(Kind.WORD) || reader.atName() ? tokens.memberName() : null;
                if (part != null && partNames.contains(part.text()) && !tokens.isPlaceholder(part)) {
                    throw new CompileError(part.span(), name.text() + " already has a part " + part.text());
                }
                partNames.add(part == null ? "" : part.text());
            } while (tokens.continuesUntil(")"));
        }
        if (tokens.at("{")) {
            throw tokens.expected("`,` or `}`", "a payload stands in parentheses: `Vote(i64 term, bool granted)`");
        }
        if (tokens.at("=")) {
            throw tokens.expected("`,` or `}`", "variants have no numbers; for those, write `const A = 1;`");
        }
        return new Decl.Case(name, payload, partNames);
    }
}
