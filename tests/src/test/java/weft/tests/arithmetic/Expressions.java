package weft.tests.arithmetic;

import java.util.List;
import java.util.Random;

/** Generates expressions over the declarations of {@link RandomProgram}. */
final class Expressions {
    static final String INTEGER_TYPES = "i64 i64 i64 i64 i32 i16 i8 u64 u32 u16 u8";
    static final String INTEGER_ARRAYS = "xs xs ys table box.items bytes words";
    static final String WIDES = "w w box.wide other.wide tagged.wide";

    private static final String EDGES = "0 1 2 3 7 8 10 31 32 63 64 127 128 255 256 1000 4095 4096 65535 2147483647"
            + " 2147483648 4294967295 1099511627776 9223372036854775807 (-1) (-2) (-7) (-128) (-2147483648)"
            + " (-9223372036854775807-1)";

    private final Random random;

    Expressions(Random random) {
        this.random = random;
    }

    /** One of the words of a text. */
    String oneOf(String words) {
        return oneOf(List.of(words.split(" ")));
    }

    String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Somewhere that an integer can be stored. */
    String place(Scope scope) {
        return switch (random.nextInt(10)) {
            case 0 -> oneOf("total box.value box.small other.value other.small box.next.value");
            case 1, 2, 3 -> element(oneOf(INTEGER_ARRAYS), scope);
            case 4 -> element("list", scope);
            case 5, 6 -> partPlace(scope) + oneOf(".n .n .low .half");
            default -> oneOf(scope.variables());
        };
    }

    String partPlace(Scope scope) {
        return switch (random.nextInt(3)) {
            case 0 -> element("parts", scope);
            case 1 -> oneOf(WIDES) + oneOf(".a .b .c");
            default -> oneOf("s s box.part other.part");
        };
    }

    /** A struct that fits in registers. */
    String part(Scope scope) {
        return switch (random.nextInt(5)) {
            case 0 -> "mix(%s, %s)".formatted(partPlace(scope), partPlace(scope));
            case 1 -> "Part(%s, %s, %s, %s)".formatted(place(scope), integer(scope, 1), real(scope, 0), place(scope));
            case 2 -> "(%s ? %s : %s.b)".formatted(condition(scope, 0), partPlace(scope), wide(scope));
            default -> partPlace(scope);
        };
    }

    /** A struct that is copied in memory. */
    String wide(Scope scope) {
        return switch (random.nextInt(4)) {
            case 0 -> "turn(%s, %s)".formatted(oneOf(WIDES), partPlace(scope));
            case 1 -> "Wide(%s, %s, %s)".formatted(partPlace(scope), partPlace(scope), partPlace(scope));
            case 2 -> "(%s ? %s : %s)".formatted(condition(scope, 0), oneOf(WIDES), oneOf(WIDES));
            default -> oneOf(WIDES);
        };
    }

    /** Its index is usually, but not always, in range. */
    String element(String array, Scope scope) {
        if (!scope.counters().isEmpty() && random.nextInt(4) > 0) {
            String counter = random.nextInt(4) > 0 ? scope.counters().getLast() : oneOf(scope.counters());
            return array + "["
                    + oneOf("# # # # # # # #+1 #-1 #*2 #>>1 #%3 @.len()-1-#")
                            .replace("#", counter)
                            .replace("@", array) + "]";
        }
        String any = oneOf(scope.variables());
        return array + "["
                + oneOf("0 1 3 #&3 #&3 #&7 (u64)#%@.len() @.len()-1")
                        .replace("#", any)
                        .replace("@", array) + "]";
    }

    String integer(Scope scope, int size) {
        if (size <= 0) {
            return switch (random.nextInt(6)) {
                case 0 -> oneOf(EDGES);
                case 1 -> Integer.toString(random.nextInt(6));
                case 2 -> oneOf(scope.constants());
                default -> place(scope);
            };
        }
        String a = integer(scope, size - 1);
        String b = integer(scope, size - 1 - random.nextInt(2));
        return switch (random.nextInt(16)) {
            case 0 -> "((%s) (0 + %s))".formatted(oneOf(INTEGER_TYPES), a);
            case 1 -> "(%s %s %s)".formatted(a, oneOf("/ %"), oneOf(EDGES.substring("0 ".length())));
            case 2 -> "(%s %s (%s | %d))".formatted(a, oneOf("/ %"), oneOf(scope.variables()), random.nextInt(2));
            case 3 -> "(%s %s %s)".formatted(a, oneOf("<< >>"), random.nextBoolean() ? b : random.nextInt(66));
            case 4 -> "(%s ? %s : %s)".formatted(condition(scope, size - 1), a, b);
            case 5 -> "(%s(%s))".formatted(oneOf("- ~"), a);
            case 6 -> call(scope, a, b);
            case 7 -> "((%s) (0.5 + %s))".formatted(oneOf(INTEGER_TYPES), real(scope, size - 1));
            default -> "(%s %s %s)".formatted(a, oneOf("+ + + - - * & | ^"), b);
        };
    }

    private String call(Scope scope, String a, String b) {
        return switch (random.nextInt(scope.callable() == 0 ? 6 : 9)) {
            case 0 -> "%s<i64>(%s, %s)".formatted(oneOf("min max"), a, b);
            case 1 -> "%s.weigh(%s)".formatted(oneOf("box other"), a);
            case 2 -> "weight(%s, %s)".formatted(oneOf(List.of("box", "other", "new Box(total)", "new Crate(3)")), a);
            case 3 -> "positive(%s).or(%s)".formatted(a, b);
            case 4 -> "apply((i64 t) => (i64) (t + %s), %s)".formatted(a, b);
            case 5 -> "descend(%s & 7, %s)".formatted(a, b);
            default -> "small%d(%s, %s, %s)".formatted(random.nextInt(scope.callable()), a, b, context());
        };
    }

    /** The arrays and objects that a function is given, which may be the same ones twice. */
    String context() {
        String arrays = "xs ys table box.items";
        return "%s, %s, %s, %s".formatted(oneOf(arrays), oneOf(arrays), oneOf("box other"), oneOf("box other"));
    }

    String real(Scope scope, int size) {
        if (size <= 0) {
            return switch (random.nextInt(4)) {
                case 0 -> oneOf("0.0 0.1 1.0 2.0 (-0.5) 1000000000000.5");
                case 1 -> element("reals", scope);
                case 2 -> "((f64) " + oneOf(scope.variables()) + ")";
                default -> oneOf("x box.real");
            };
        }
        String a = real(scope, size - 1);
        return switch (random.nextInt(8)) {
            case 0 -> "%s(%s)".formatted(oneOf("sqrt abs floor -"), a);
            case 1 -> "(%s ? %s : %s)".formatted(condition(scope, size - 1), a, real(scope, 0));
            default -> "(%s %s %s)".formatted(a, oneOf("+ + - * * /"), real(scope, size - 1));
        };
    }

    /** The operands are in brackets, so that {@code <} cannot open type arguments. */
    String condition(Scope scope, int size) {
        String relation = oneOf("< <= > >= == !=");
        return switch (random.nextInt(size <= 0 ? 5 : 8)) {
            case 0 -> "(%s) %s (%s)".formatted(real(scope, size), relation, real(scope, 0));
            case 1 -> "(%s & %s) == 0".formatted(integer(scope, size), oneOf("1 2 3 128"));
            case 2 -> "(%s) %s %s".formatted(oneOf(scope.constants()), relation, oneOf("0 1 2 5 xs.len() a b"));
            case 3, 4 -> "(%s) %s (%s)".formatted(integer(scope, size), relation, integer(scope, 0));
            case 5 -> "!(" + condition(scope, size - 1) + ")";
            default -> "(%s %s %s)".formatted(condition(scope, size - 1), oneOf("&& ||"), condition(scope, size - 1));
        };
    }
}
