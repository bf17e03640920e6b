package weft.tests.ownership;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.tests.ownership.Expressions.Condition;
import weft.tests.ownership.Expressions.Node;
import weft.tests.ownership.Model.Thing;
import weft.tests.ownership.Statements.Statement;

/**
 * Generates code for structs that hold two nodes: small ones, and ones that padding makes large. The model has no
 * structs. To it, a variable {@code v} is the two variables {@code v.one} and {@code v.two}, and other generated code
 * uses those names as it does any.
 */
final class Structs {
    static final String PRELUDE = """
            struct Wide { i64 a; i64 b; i64 c; i64 d; i64 e; i64 f; i64 g; i64 h; }
            struct Two<P> { Node one; P pad; Node two; }
            fn pad<P>() -> P { P zero; return zero; }
            fn both<P>(Node one, Node two) -> Two<P> { return Two<P>(one, pad<P>(), two); }
            fn flip<P>(Two<P> it) -> Two<P> { (it.one, it.two) = (it.two, it.one); return it; }
            """;

    private static final String ONE = ".one";
    private static final String TWO = ".two";

    /** The types of padding. A variable's name starts with its own. */
    private static final List<String> PADS = List.of("u8", "Wide");

    private record Pair(@Nullable Thing one, @Nullable Thing two) {
        /** As a temporary, whose first part is released first. */
        Pair heldBy(Model model) {
            model.hold(two);
            model.hold(one);
            model.markFirstPart();
            return this;
        }
    }

    private record Value(String text, Function<Model, Pair> run) {}

    private final Random random;
    private final Expressions expressions;

    Structs(Random random, Expressions expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    /** The names of all the nodes in the variable that {@code name} is, or is a part of. */
    static List<String> siblings(String name) {
        int dot = name.indexOf('.');
        return dot < 0 ? List.of(name) : partsOf(name.substring(0, dot));
    }

    static List<String> partsOf(String variable) {
        return List.of(variable + ONE, variable + TWO);
    }

    String newName(int serial) {
        return expressions.oneOf(PADS) + "_" + serial;
    }

    private static String padOf(String variable) {
        return variable.substring(0, variable.indexOf('_'));
    }

    /** Those whose parts may both be named. */
    private static List<String> variables(List<Names.Name> names) {
        List<String> texts = names.stream().map(Names.Name::text).toList();
        return texts.stream()
                .filter(text -> text.endsWith(ONE) && texts.containsAll(siblings(text)))
                .map(text -> text.substring(0, text.length() - ONE.length()))
                .toList();
    }

    Statement declaration(String name, Names names, int size) {
        Value value = stored(padOf(name), names, size);
        return new Statement("var %s = %s;".formatted(name, value.text), m -> {
            m.declare(name + TWO, () -> null);
            m.declare(name + ONE, () -> null);
            m.markFirstPart();
            m.scope(() -> store(m, name, value.run.apply(m)));
        });
    }

    /** Null if no struct may be assigned. As for a node, the variable is on the right only where nothing dies. */
    @Nullable
    Statement assignment(Names names, int size) {
        List<String> targets = variables(names.usedAs(Names.Use.ASSIGNED, Names.Use.ADDRESSED));
        if (targets.isEmpty()) {
            return null;
        }
        String name = expressions.oneOf(targets);
        Value value = random.nextInt(4) == 0
                ? flipped(read(name))
                : stored(padOf(name), names.without(name + ONE).without(name + TWO), size);
        return Statements.statement(name + " = " + value.text + ";", m -> store(m, name, value.run.apply(m)));
    }

    /** Both parts are stored before either old one is released. */
    private static void store(Model model, String name, Pair value) {
        model.scope(() -> {
            var _ = read(name).run.apply(model);
            model.store(model.variable(name + ONE), 0, value.one);
            model.store(model.variable(name + TWO), 0, value.two);
        });
    }

    /** One part of a struct that is in no variable. */
    Node part(Names names, Node a, Node b, int size) {
        String pad = expressions.oneOf(PADS);
        Value whole = both(pad, a, b);
        if (random.nextBoolean()) {
            Condition test = expressions.condition(names, size - 1);
            Value then = whole;
            Value otherwise = value(pad, names, 0);
            whole = new Value(
                    "(%s ? %s : %s)".formatted(test.text(), then.text, otherwise.text),
                    m -> (test.run().test(m) ? then : otherwise).run.apply(m));
        }
        Function<Model, Pair> run = whole.run;
        return random.nextBoolean()
                ? new Node(whole.text + ONE, m -> run.apply(m).one)
                : new Node(whole.text + TWO, m -> run.apply(m).two);
    }

    /** A value that is about to be stored. It may be built in place, so that a panic finds it half made. */
    private Value stored(String pad, Names names, int size) {
        if (random.nextBoolean()) {
            return value(pad, names, size);
        }
        Node a = expressions.node(names, size);
        Node b = expressions.node(names, size);
        return new Value(
                "Two<%1$s>(%2$s, pad<%1$s>(), %3$s)".formatted(pad, a.text(), b.text()),
                m -> new Pair(a.run().apply(m), b.run().apply(m)));
    }

    private Value value(String pad, Names names, int size) {
        List<String> alike = variables(names.variables()).stream()
                .filter(name -> padOf(name).equals(pad))
                .toList();
        Value value = alike.isEmpty() || random.nextInt(3) == 0
                ? both(pad, expressions.node(names, size), expressions.node(names, size))
                : read(expressions.oneOf(alike));
        return random.nextInt(3) == 0 ? flipped(value) : value;
    }

    private static Value read(String name) {
        return new Value(name, m -> new Pair(m.read(name + ONE), m.read(name + TWO)).heldBy(m));
    }

    private static Value both(String pad, Node a, Node b) {
        return new Value(
                "both<%s>(%s, %s)".formatted(pad, a.text(), b.text()),
                m -> new Pair(a.run().apply(m), b.run().apply(m)).heldBy(m));
    }

    private static Value flipped(Value value) {
        return new Value("flip(" + value.text + ")", m -> {
            Pair pair = value.run.apply(m);
            return new Pair(/* one= */ pair.two, /* two= */ pair.one).heldBy(m);
        });
    }
}
