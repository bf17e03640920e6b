package weft.jit.syntax.ast;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in binary operators. A higher precedence binds tighter. */
public enum Operator {
    MULTIPLY("*", 10),
    DIVIDE("/", 10),
    REMAINDER("%", 10),
    ADD("+", 9),
    SUBTRACT("-", 9),
    SHIFT_LEFT("<<", 8),
    SHIFT_RIGHT(">>", 8),
    LESS("<", 7),
    LESS_EQUAL("<=", 7),
    GREATER(">", 7),
    GREATER_EQUAL(">=", 7),
    EQUAL("==", 6),
    NOT_EQUAL("!=", 6),
    BIT_AND("&", 5),
    BIT_XOR("^", 4),
    BIT_OR("|", 3),
    AND("&&", 2),
    OR("||", 1);

    private static final Map<String, Operator> BY_SPELLING = bySpelling();

    private final String spelling;
    private final int precedence;

    Operator(String spelling, int precedence) {
        this.spelling = spelling;
        this.precedence = precedence;
    }

    public static @Nullable Operator spelt(String symbol) {
        return BY_SPELLING.get(symbol);
    }

    private static Map<String, Operator> bySpelling() {
        Map<String, Operator> all = new HashMap<>();
        for (Operator operator : values()) {
            all.put(operator.spelling, operator);
        }
        return Map.copyOf(all);
    }

    public String spelling() {
        return spelling;
    }

    public int precedence() {
        return precedence;
    }

    public boolean compares() {
        return precedence == LESS.precedence || precedence == EQUAL.precedence;
    }
}
