package weft.tests.redefinition;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random definition for a name. Each uses only the names before it in {@link #NAMES}, and can be used in the
 * same way whatever its kind, so any mixture of them is a correct program.
 */
final class Definitions {
    /** {@code abs} is the library's until it is defined, and {@code n.K0} hides {@code K0} inside its namespace. */
    static final List<String> NAMES =
            List.of("K0", "K1", "K2", "n.K0", "n.L", "V", "abs", "labs", "plain", "f0", "f1", "n.g", "f2", "f3");

    static final List<String> UNDEFINED_AT_FIRST = List.of("n.K0", "abs");

    /** How the names are used, in their order. {@code $} stands for an argument. */
    private static final List<String> USES = List.of(
            "K0",
            "K1",
            "size<K2>()",
            "K2",
            "n.L",
            "(i64) V",
            "abs($)",
            "labs(0 - $)",
            "plain($)",
            "f0($)",
            "f1($)",
            "g($)",
            "f2($)",
            "f3($)");

    private final Random random;

    Definitions(Random random) {
        this.random = random;
    }

    /** With {@code first}, a name that can be called is a function, as a running task needs if it is to follow it. */
    String of(String name, boolean first) {
        int rank = NAMES.indexOf(name);
        String bare = name.replace("n.", "");
        String text =
                switch (name) {
                    case "K0", "K1", "K2" ->
                        random.nextBoolean()
                                ? "const " + name + " = " + constant(rank) + ";"
                                : "#define " + name + " " + constant(rank) + "\n";
                    case "n.K0" -> "const K0 = " + number() + ";";
                    case "n.L" -> "const L = K0 + " + constant(3) + ";";
                    case "V" ->
                        pick("const V = " + constant(3), "var V = " + number(), "i32 V = " + number(), "var V = 2.5")
                                + ";";
                    case "abs" -> plain(name, rank);
                    case "labs" -> random.nextBoolean() ? "extern i64 labs(i64 x);" : plain(name, rank);
                    case "plain" -> random.nextBoolean() ? generic(name, rank) : plain(name, rank);
                    default -> callable(bare, rank, first);
                };
        return bare.equals(name) ? text : "namespace n { " + text + " }";
    }

    private String callable(String name, int rank, boolean first) {
        String body = " { return " + sum(rank, "x") + " + y; }";
        return switch (random.nextInt(first ? 6 : 8)) {
            case 0 -> plain(name, rank);
            case 1 -> generic(name, rank);
            case 2 -> "fn " + name + "(i64 x, i64 y = " + constant(3) + ") -> i64" + body;
            case 3 -> "fn " + name + "(i64 x, i64 y = " + sum(rank, "1") + ", bool unused = true) -> i64" + body;
            case 4 -> "fn " + name + "<T>(T x, T y = K1) -> T" + body;
            case 5 -> "fn " + name + "(i64 x) -> i64 { var inner = () => " + sum(rank, "x") + "; return inner(); }";
            case 6 -> "fn " + name + "(i64 x) -> i32 { return (i32) (" + sum(rank, "x") + "); }";
            default -> "var " + name + " = (i64 x) => " + sum(rank, "x") + ";";
        };
    }

    private String plain(String name, int rank) {
        return "fn " + name + "(i64 x) -> i64 { return " + sum(rank, "x") + "; }";
    }

    private String generic(String name, int rank) {
        return "fn " + name + "<T>(T x) -> T { return " + sum(rank, "x") + "; }";
    }

    /** An {@code i64} made from names that come before {@code rank}. */
    String sum(int rank, String argument) {
        List<String> terms = new ArrayList<>(List.of(argument, number()));
        for (int i = random.nextInt(1, 3); i > 0; i--) {
            terms.add(USES.get(random.nextInt(rank)).replace("$", argument));
        }
        return "(" + String.join(" + ", terms) + ") % 1000";
    }

    private String constant(int rank) {
        return rank == 0 || random.nextInt(4) == 0 ? number() : "K" + random.nextInt(rank) + " % 7 + " + number();
    }

    private String number() {
        return String.valueOf(random.nextInt(1, 30));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
