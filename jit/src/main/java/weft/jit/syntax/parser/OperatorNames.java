package weft.jit.syntax.parser;

import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.TypeExpr;

/** Reads the names of the methods that define operators, such as {@code operator+}, and checks their outlines. */
final class OperatorNames {
    private static final String DEFINABLE = "a type may define + - * / % == and <";

    private OperatorNames() {}

    /** The name of a field or a method. A member may also be called just {@code operator}. */
    static Name member(TokenStream tokens) {
        if (!startsHere(tokens)) {
            return tokens.memberName();
        }
        Name word = tokens.word();
        String symbol = tokens.next().text();
        Operator operator = Operator.spelt(symbol);
        if (operator == null || operator.definedBy() != operator) {
            throw new CompileError(tokens.from(word.span()), "operator" + symbol + " cannot be defined", help(symbol));
        }
        boolean unary =
                operator == Operator.SUBTRACT && (tokens.at(1, ")") || (tokens.at(1, "self") && tokens.at(2, ")")));
        return new Name(unary ? Operator.NEGATION_METHOD : operator.method(), tokens.from(word.span()), word.library());
    }

    static boolean startsHere(TokenStream tokens) {
        if (!tokens.at("operator") || tokens.peek(1).isWord()) {
            return false;
        }
        return switch (tokens.peek(1).text()) {
            case "(", ";", "=" -> false;
            case "[" -> tokens.at(2, "]");
            default -> tokens.at(2, "(") || tokens.at(2, "<");
        };
    }

    private static String help(String symbol) {
        Operator operator = Operator.spelt(symbol);
        if (operator == null && symbol.endsWith("=")) {
            operator = Operator.spelt(symbol.substring(0, symbol.length() - 1));
        }
        Operator source = operator == null ? null : operator.definedBy();
        if (source != null) {
            return "it follows from " + source.method();
        }
        return symbol.equals("[") ? "x[i] calls the methods at(self, index) and put(self, index, value)" : DEFINABLE;
    }

    /** Refuses an operator that could not be called as one. Any other function passes. */
    static void check(Decl.Function method) {
        Name name = method.name();
        Operator operator = Operator.ofMethod(name.text());
        if (!Operator.isMethod(name.text())) {
            return;
        }
        boolean operands = operator == null
                || (method.parameters().size() == 1
                        && !method.parameters().getFirst().ref());
        if (!method.takesSelf() || method.takesRefSelf() || !operands) {
            throw new CompileError(
                    name.span(),
                    name.span().text() + " must take self and one other operand, neither by ref",
                    "write fn " + name.span().text() + "(self, T other)");
        }
        if (Annotation.has(method.annotations(), "private")) {
            throw new CompileError(name.span(), "an operator cannot be private");
        }
        boolean answersBool = method.result() instanceof TypeExpr.Named result
                && result.path().getLast().text().equals("bool");
        if (operator != null && operator.compares() ? !answersBool : method.result() == null) {
            String wanted = operator != null && operator.compares() ? "bool" : "a value";
            throw new CompileError(name.span(), name.span().text() + " must answer " + wanted);
        }
    }
}
