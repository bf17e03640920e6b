package weft.tests.ownership;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weft.tests.ownership.Model.Thing;
import weft.tests.ownership.Names.Use;

/** Generates expressions, each as text and as what the model does for it. */
final class Expressions {
    record Node(String text, Function<Model, @Nullable Thing> run) {}

    record Number(String text, ToLongFunction<Model> run) {}

    record Condition(String text, Predicate<Model> run) {}

    /** The body of {@code fn fN(Node a, Node b, ref Node r) -> Node}. */
    interface Callee {
        @Nullable
        Thing call(Model model, @Nullable Thing a, @Nullable Thing b, Thing r);
    }

    static final int ARRAY_LENGTH = 2;

    final List<Callee> functions = new ArrayList<>();
    final Structs structs;
    final Patterns patterns;
    private final Random random;

    Expressions(Random random) {
        this.random = random;
        structs = new Structs(random, this);
        patterns = new Patterns(random, this);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String nodeVariable(Names names) {
        List<Names.Name> all = names.usedAs(Use.FIXED, Use.ASSIGNED, Use.ADDRESSED, Use.OUTSIDE);
        // The newest variables are the likeliest, since they are the ones whose counts can be elided.
        return all.get(Math.max(random.nextInt(all.size()), random.nextInt(all.size())))
                .text();
    }

    /** An expression that cannot panic. */
    Node leaf(Names names) {
        String name = nodeVariable(names);
        return switch (random.nextInt(5)) {
            case 0, 1 -> new Node("new Node(null)", m -> m.node(null));
            case 2 -> new Node("new Node(" + name + ")", m -> m.node(m.hold(m.read(name))));
            default -> new Node(name, m -> m.hold(m.read(name)));
        };
    }

    Node node(Names names, int size) {
        if (size <= 0) {
            return leaf(names);
        }
        Node a = node(names, size - 1 - random.nextInt(2));
        Node b = node(names, size - 2);
        return switch (random.nextInt(12)) {
            case 0 -> new Node("link(" + a.text + ")", m -> m.node(a.run.apply(m)));
            case 1 -> new Node("link(" + a.text + ").next", m -> next(m, m.node(a.run.apply(m))));
            case 2 -> {
                String name = nodeVariable(names);
                yield new Node(name + ".next", m -> next(m, m.read(name)));
            }
            case 3 -> {
                Condition test = condition(names, size - 1);
                yield new Node(
                        "(%s ? %s : %s)".formatted(test.text, a.text, b.text),
                        m -> (test.run.test(m) ? a : b).run.apply(m));
            }
            case 4 ->
                new Node("latter(%s, %s)".formatted(a.text, b.text), m -> {
                    var _ = a.run.apply(m);
                    return m.hold(b.run.apply(m));
                });
            case 5 -> callOfClosure(oneOf(names.usedAs(Use.CLOSURE)).text(), a);
            case 6 -> element(names, a);
            case 7 -> structs.part(names, a, b, size);
            case 8, 9 -> patterns.node(names, a, b, size);
            default -> names.functions() == 0 ? a : call(names, a, b);
        };
    }

    static @Nullable Thing next(Model model, @Nullable Thing node) {
        return model.hold(present(node).slots.getFirst());
    }

    static Thing present(@Nullable Thing thing) {
        if (thing == null) {
            throw new Model.Panic("null reference");
        }
        return thing;
    }

    static int inRange(long index) {
        if (index >= ARRAY_LENGTH) {
            throw new Model.Panic("index " + index + " out of range for length " + ARRAY_LENGTH);
        }
        return (int) index;
    }

    /** An index that is now and then out of range. */
    Number index() {
        int sides = random.nextInt(4) == 0 ? ARRAY_LENGTH + 1 : ARRAY_LENGTH;
        return new Number("roll(" + sides + ")", m -> m.roll(sides));
    }

    private Node element(Names names, Node otherwise) {
        if (names.usedAs(Use.ARRAY).isEmpty()) {
            return otherwise;
        }
        String array = oneOf(names.usedAs(Use.ARRAY)).text();
        Number index = index();
        return new Node(
                array + "[" + index.text + "]",
                m -> m.hold(present(m.read(array)).slots.get(inRange(index.run.applyAsLong(m)))));
    }

    private static Node callOfClosure(String name, Node argument) {
        return new Node(name + "(" + argument.text + ")", m -> {
            Thing closure = m.hold(m.read(name));
            Thing value = argument.run.apply(m);
            return Objects.requireNonNull(present(closure).code).apply(value);
        });
    }

    private Node call(Names names, Node a, Node b) {
        int callee = random.nextInt(names.functions());
        String r = oneOf(names.usedAs(Use.ADDRESSED, Use.OUTSIDE)).text();
        return new Node(
                "f%d(%s, %s, ref %s)".formatted(callee, a.text, b.text, r),
                m -> functions.get(callee).call(m, a.run.apply(m), b.run.apply(m), m.variable(r)));
    }

    Number number(Names names, int size) {
        Node node = node(names, size - 1);
        Number id = new Number("id_of(" + node.text + ")", m -> idOf(node.run.apply(m)));
        if (size <= 0 || random.nextBoolean()) {
            return id;
        }
        Number left = number(names, size - 1);
        return new Number(left.text + " + " + id.text, m -> left.run.applyAsLong(m) + id.run.applyAsLong(m));
    }

    static long idOf(@Nullable Thing node) {
        return node == null ? 0 : node.id;
    }

    Condition condition(Names names, int size) {
        int choice = random.nextInt(size <= 0 ? 3 : 7);
        if (choice == 6) {
            return patterns.condition(names, size);
        }
        if (choice == 0) {
            return new Condition("roll(2) == 0", m -> m.roll(2) == 0);
        }
        if (choice == 1) {
            String name = nodeVariable(names);
            return new Condition(name + " != null", m -> m.read(name) != null);
        }
        if (choice == 2) {
            Number number = number(names, size);
            return new Condition("odd(" + number.text + ")", m -> number.run.applyAsLong(m) % 2 == 1);
        }
        Condition a = condition(names, size - 1);
        Condition b = condition(names, size - 1);
        return switch (choice) {
            case 3 -> new Condition("(%s && %s)".formatted(a.text, b.text), a.run.and(b.run));
            case 4 -> new Condition("(%s || %s)".formatted(a.text, b.text), a.run.or(b.run));
            default -> new Condition("!(" + a.text + ")", a.run.negate());
        };
    }
}
