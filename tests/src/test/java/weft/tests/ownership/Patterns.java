package weft.tests.ownership;

import java.util.Collections;
import java.util.Random;
import weft.tests.ownership.Expressions.Condition;
import weft.tests.ownership.Expressions.Node;
import weft.tests.ownership.Model.Thing;
import weft.tests.ownership.Names.Use;

/** Generates {@code match} expressions, {@code is} and {@code try}. */
final class Patterns {
    private final Random random;
    private final Expressions expressions;
    private int serial;

    Patterns(Random random, Expressions expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    Node node(Names names, Node a, Node b, int size) {
        return names.fallible() && names.mayReturn() && random.nextInt(3) > 0
                ? attempt(a)
                : match(a, expressions.condition(names, size - 1), b);
    }

    private static Node attempt(Node value) {
        return new Node("(try maybe(" + value.text() + "))", m -> {
            Thing thing = value.run().apply(m);
            if (thing == null) {
                throw m.answer(null);
            }
            return m.hold(thing);
        });
    }

    /** The temporaries of a guard or an arm end with it, and only the result lasts to the end of the statement. */
    private static Node match(Node a, Condition guard, Node b) {
        String text = "match (roll(3)) { 0 | 2 if (%s) => %s, _ => %s }".formatted(guard.text(), a.text(), b.text());
        return new Node("(" + text + ")", m -> {
            boolean fits = m.roll(3) != 1;
            Thing result = m.container(Collections.singletonList(null));
            Node arm = fits && m.within(() -> guard.run().test(m)) ? a : b;
            m.scope(() -> m.store(result, 0, arm.run().apply(m)));
            return result.slots.getFirst();
        });
    }

    /** A chain that is a value, whose name is a temporary of the statement. */
    Condition condition(Names names, int size) {
        String name = "q" + serial++;
        Node value = expressions.node(names, size - 1);
        return new Condition(
                "(maybe(%s) is Some(%s) && odd(id_of(%s)) || false)".formatted(value.text(), name, name),
                m -> Expressions.idOf(m.hold(value.run().apply(m))) % 2 == 1);
    }

    /** What the condition binds has gone before the {@code else} runs. */
    Statements.Statement branch(Statements statements, Names names, int size) {
        String name = "q" + serial++;
        Names inside = names.with(name, Use.FIXED);
        Node value = expressions.node(names, 2);
        Condition test = expressions.condition(inside, 1);
        Statements.Statement then = statements.block(inside, size);
        Statements.Statement otherwise = statements.block(names, 0);
        String text = "if (maybe(%s) is Some(%s) && (%s || false)) %s else %s"
                .formatted(value.text(), name, test.text(), then.text(), otherwise.text());
        return new Statements.Statement(text, m -> {
            boolean taken = m.within(() -> {
                m.declare(name, () -> value.run().apply(m));
                boolean holds =
                        m.read(name) != null && m.within(() -> test.run().test(m));
                if (holds) {
                    then.run().accept(m);
                }
                return holds;
            });
            if (!taken) {
                otherwise.run().accept(m);
            }
        });
    }
}
