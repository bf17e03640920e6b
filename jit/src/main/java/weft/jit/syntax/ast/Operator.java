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

    /** The method of unary minus, whose name must differ from that of subtraction. */
    public static final String NEGATION_METHOD = "operator-()";

    private static final String METHOD_PREFIX = "operator";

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

    /** The operator that a type defines in order to have this one, or null if it cannot have it. */
    public @Nullable Operator definedBy() {
        return switch (this) {
            case MULTIPLY, DIVIDE, REMAINDER, ADD, SUBTRACT -> this;
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> LESS;
            case EQUAL, NOT_EQUAL -> EQUAL;
            case SHIFT_LEFT, SHIFT_RIGHT, BIT_AND, BIT_XOR, BIT_OR, AND, OR -> null;
        };
    }

    /** The name of the method that defines it. */
    public String method() {
        return METHOD_PREFIX + spelling;
    }

    public static @Nullable Operator ofMethod(String name) {
        return name.startsWith(METHOD_PREFIX) ? spelt(name.substring(METHOD_PREFIX.length())) : null;
    }

    /** Whether a method defines an operator, and so has a name that cannot follow a dot. */
    public static boolean isMethod(String name) {
        return ofMethod(name) != null || name.equals(NEGATION_METHOD);
    }

    public int precedence() {
        return precedence;
    }

    public boolean compares() {
        return precedence == LESS.precedence || precedence == EQUAL.precedence;
    }
}
