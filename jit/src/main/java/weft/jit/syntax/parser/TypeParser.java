package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Parses types and type arguments. */
final class TypeParser {
    private final Reader reader;
    private final TokenStream tokens;

    TypeParser(Reader reader, TokenStream tokens) {
        this.reader = reader;
        this.tokens = tokens;
    }

    TypeExpr type() {
        tokens.descend();
        Token first = tokens.peek();
        TypeExpr type = element(first);
        int dimensions = 0;
        while (tokens.at("[") && tokens.at(1, "]")) {
            tokens.descend();
            dimensions++;
            tokens.next();
            tokens.next();
            type = new TypeExpr.Array(type, tokens.from(first));
        }
        tokens.parse.depth -= dimensions;
        tokens.ascend();
        return type;
    }

    private TypeExpr element(Token first) {
        if (first.kind() == Kind.BUILT_IN_TYPE) {
            Name name = tokens.word();
            return new TypeExpr.Named(List.of(name), List.of(), name.span());
        }
        if (tokens.isOrHoldsName(first)) {
            List<Name> path = tokens.path();
            List<TypeExpr> arguments = tokens.at("<") ? arguments() : List.of();
            return new TypeExpr.Named(path, arguments, tokens.from(first));
        }
        if (first.value() instanceof TypeExpr content) {
            tokens.next();
            return content;
        }
        if (tokens.accept("fn")) {
            return function(first);
        }
        if (first.is("(")) {
            return parenthesised(first);
        }
        Hook<TypeExpr> hook = tokens.parse.grammar.types.get(first.text());
        if (hook != null) {
            return hook.parse(reader, tokens.word());
        }
        throw switch (first.text()) {
            case "[" -> tokens.expected("a type", "an array type is `i64[]`");
            case "&", "*" -> tokens.expected("a type", "objects are references already; `ref i64 x` passes a variable");
            default -> tokens.expected("a type");
        };
    }

    /** A tuple's type, or a function's that is set off from the {@code []} after it. */
    private TypeExpr parenthesised(Token first) {
        if (tokens.at(1, ")")) {
            throw tokens.expected("a type", "`()` is a value, and its type is `void`");
        }
        tokens.next();
        List<TypeExpr> parts = new ArrayList<>();
        do {
            parts.add(type());
            if (reader.atName() || tokens.at(":")) {
                throw tokens.expected("`,` or `)`", "a tuple's parts have no names; a struct's do");
            }
        } while (tokens.continuesUntil(")"));
        if (parts.size() == 1 && parts.getFirst() instanceof TypeExpr.Function only) {
            return only;
        }
        TupleParser.requireSeveral(parts, tokens.from(first));
        return new TypeExpr.Tuple(parts, tokens.from(first));
    }

    private TypeExpr function(Token first) {
        tokens.expect("(");
        List<TypeExpr.Slot> parameters = new ArrayList<>();
        if (!tokens.accept(")")) {
            do {
                parameters.add(new TypeExpr.Slot(tokens.accept("ref"), type()));
            } while (tokens.continuesUntil(")"));
        }
        TypeExpr result = tokens.accept("->") ? type() : null;
        return new TypeExpr.Function(parameters, result, tokens.from(first));
    }

    List<TypeExpr> arguments() {
        tokens.expect("<");
        if (tokens.at(">")) {
            throw tokens.expected("a type", "to have type arguments inferred, leave out the `<>` too");
        }
        List<TypeExpr> arguments = new ArrayList<>();
        do {
            arguments.add(argument());
        } while (tokens.accept(","));
        if (!tokens.acceptClosingAngle()) {
            throw tokens.expected("`,` or `>`");
        }
        return arguments;
    }

    /** Whether an operator may stand in a constant argument: those that bind tighter than a shift may. */
    static boolean isArithmetic(Token token) {
        Operator operator = Operator.spelt(token.text());
        return operator != null && operator.precedence() >= Operator.ADD.precedence();
    }

    /** A name in a hole may be a type's as well as a constant's, and is read as it would be if it were written out. */
    private boolean isComputed(Token token) {
        return token.value() instanceof Expr && !tokens.isOrHoldsName(token);
    }

    private TypeExpr argument() {
        Token first = tokens.peek();
        boolean computed = tokens.isOrHoldsName(first) && isArithmetic(tokens.peek(1));
        if (computed || first.kind() == Kind.INTEGER || first.is("-") || isComputed(first)) {
            Expr value = reader.expressions.binary(Operator.ADD.precedence());
            return new TypeExpr.Constant(value, value.span());
        }
        return type();
    }
}
