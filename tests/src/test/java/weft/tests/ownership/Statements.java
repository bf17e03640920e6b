package weft.tests.ownership;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import weft.tests.ownership.Expressions.Condition;
import weft.tests.ownership.Expressions.Node;
import weft.tests.ownership.Model.Thing;
import weft.tests.ownership.Names.Use;

/** Generates statements, each as text and as what the model does for it. */
final class Statements {
    record Statement(String text, Consumer<Model> run) {}

    private record Declaration(Statement statement, List<String> names, Use use) {}

    private static final int EXPRESSION_SIZE = 2;

    private final Random random;
    private final Expressions expressions;
    private int serial;

    Statements(Random random, Expressions expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    /** A function's or a closure's statements, which end with a return. */
    Statement body(Names names, int size) {
        return sequence(names, size, true);
    }

    Statement block(Names names, int size) {
        Statement inside = sequence(names, size, false);
        return new Statement("{\n" + inside.text.indent(4) + "}", m -> m.scope(() -> inside.run.accept(m)));
    }

    private Statement sequence(Names outer, int size, boolean returns) {
        Names names = outer;
        List<Statement> all = new ArrayList<>();
        for (int left = 1 + random.nextInt(2 + size); left > 0; left--) {
            if (random.nextInt(3) == 0) {
                Declaration declaration = declaration(names, size);
                all.add(declaration.statement);
                for (String name : declaration.names) {
                    names = names.with(name, declaration.use);
                }
            } else {
                all.add(size > 0 && random.nextBoolean() ? compound(names, size - 1) : simple(names));
            }
        }
        if (returns) {
            all.add(answer(names));
        }
        return new Statement(
                String.join("\n", all.stream().map(Statement::text).toList()),
                m -> all.forEach(statement -> statement.run.accept(m)));
    }

    private Declaration declaration(Names names, int size) {
        if (random.nextInt(3) == 0) {
            String name = expressions.structs.newName(serial++);
            return new Declaration(
                    expressions.structs.declaration(name, names, 1),
                    Structs.partsOf(name),
                    expressions.oneOf(List.of(Use.FIXED, Use.ASSIGNED, Use.ADDRESSED)));
        }
        String name = "v" + serial++;
        Use use = expressions.oneOf(
                List.of(Use.FIXED, Use.FIXED, Use.ASSIGNED, Use.ASSIGNED, Use.ADDRESSED, Use.ARRAY, Use.CLOSURE));
        Node value =
                switch (use) {
                    case ARRAY -> array(expressions.leaf(names), expressions.leaf(names));
                    case CLOSURE -> closure(names, size - 1);
                    default -> node(names);
                };
        String text = "var %s = %s;".formatted(name, value.text());
        return new Declaration(
                new Statement(text, m -> m.declare(name, () -> value.run().apply(m))), List.of(name), use);
    }

    private static Node array(Node a, Node b) {
        return new Node(
                "[%s, %s]".formatted(a.text(), b.text()),
                m -> m.container(Arrays.asList(a.run().apply(m), b.run().apply(m))));
    }

    /** Its body names its captures first, which fixes the order in which they are released. */
    private Node closure(Names outer, int size) {
        List<Names.Name> visible = new ArrayList<>(outer.usedAs(Use.FIXED, Use.ADDRESSED));
        Collections.shuffle(visible, random);
        List<Names.Name> captures = visible.stream()
                .limit(2)
                .flatMap(name -> Structs.siblings(name.text()).stream().map(text -> new Names.Name(text, name.use())))
                .distinct()
                .toList();
        String parameter = "p" + serial++;
        Names names = Names.ofFunction(outer.functions()).without("hook").with("same", Use.CLOSURE);
        StringBuilder opening = new StringBuilder();
        for (Names.Name capture : captures) {
            names = names.with(capture.text(), capture.use());
            opening.append("id_of(").append(capture.text()).append("); ");
        }
        Statement body = body(names.with(parameter, Use.FIXED), Math.max(0, size));
        String text = "(Node %s) => { %s\n%s}".formatted(parameter, opening, body.text.indent(4));
        return new Node(text, m -> {
            Map<String, Thing> shared = new LinkedHashMap<>();
            captures.forEach(capture -> shared.put(capture.text(), m.variable(capture.text())));
            Thing closure = m.container(new ArrayList<>(shared.values()));
            closure.code = argument -> m.call(shared, () -> {
                m.declare(parameter, () -> argument);
                body.run.accept(m);
            });
            return closure;
        });
    }

    private Statement simple(Names names) {
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> assignment(names);
            case 8, 9 -> {
                Statement whole = expressions.structs.assignment(names, 1);
                yield whole == null ? assignment(names) : whole;
            }
            case 3 -> relink(names);
            case 4 -> storeElement(names);
            case 5, 6 -> when(expressions.condition(names, 1), exit(names));
            case 7 -> {
                Condition test = expressions.condition(names, EXPRESSION_SIZE);
                yield statement(
                        "print(" + test.text() + ");",
                        m -> m.print(Boolean.toString(test.run().test(m))));
            }
            default -> {
                Expressions.Number number = expressions.number(names, EXPRESSION_SIZE);
                yield statement(
                        "print(" + number.text() + ");",
                        m -> m.print(Long.toString(number.run().applyAsLong(m))));
            }
        };
    }

    /**
     * The language does not say whether reading a variable makes a temporary, which shows if the same statement
     * assigns it. So the variable appears on the right only in forms that have no other temporary.
     */
    private Statement assignment(Names names) {
        String name = expressions
                .oneOf(names.usedAs(Use.ASSIGNED, Use.ADDRESSED, Use.OUTSIDE))
                .text();
        return assign(
                name,
                switch (random.nextInt(8)) {
                    case 0 -> new Node("null", _ -> null);
                    case 1 -> new Node("link(" + name + ")", m -> m.node(m.hold(m.read(name))));
                    case 2 -> new Node(name + ".next", m -> Expressions.next(m, m.read(name)));
                    case 3 -> new Node(name, m -> m.read(name));
                    default -> node(names.without(name));
                });
    }

    private static Statement assign(String name, Node value) {
        return statement(
                name + " = " + value.text() + ";",
                m -> m.store(m.variable(name), 0, value.run().apply(m)));
    }

    /** A node points only at older ones, so there are no cycles. */
    private Statement relink(Names names) {
        String a = expressions.nodeVariable(names);
        String b = expressions.nodeVariable(names);
        return when(
                new Condition(
                        "id_of(%s) > id_of(%s)".formatted(a, b),
                        m -> Expressions.idOf(m.read(a)) > Expressions.idOf(m.read(b))),
                statement(a + ".next = " + b + ";", m -> m.store(Expressions.present(m.read(a)), 0, m.read(b))));
    }

    private Statement storeElement(Names names) {
        if (names.usedAs(Use.ARRAY).isEmpty()) {
            return assignment(names);
        }
        String array = expressions.oneOf(names.usedAs(Use.ARRAY)).text();
        Expressions.Number index = expressions.index();
        Node value = node(names);
        return statement("%s[%s] = %s;".formatted(array, index.text(), value.text()), m -> {
            long at = index.run().applyAsLong(m);
            Thing stored = value.run().apply(m);
            m.store(Expressions.present(m.read(array)), Expressions.inRange(at), stored);
        });
    }

    private Statement exit(Names names) {
        if (names.loops() > 0 && random.nextInt(4) > 0) {
            int out = random.nextInt(names.loops());
            boolean leaves = random.nextBoolean();
            return new Statement((leaves ? "break " : "continue ") + (out + 1) + ";", _ -> {
                throw new Model.Jump(names.loops() - out, leaves);
            });
        }
        if (names.mayReturn() && random.nextInt(3) > 0) {
            return answer(names);
        }
        String why = "why " + serial++;
        return new Statement("panic(\"" + why + "\");", _ -> {
            throw new Model.Panic(why);
        });
    }

    private Statement answer(Names names) {
        Node value = expressions.node(names, random.nextInt(EXPRESSION_SIZE + 1));
        return statement((names.fallible() ? "return maybe(%s);" : "return %s;").formatted(value.text()), m -> {
            throw m.answer(value.run().apply(m));
        });
    }

    private Statement compound(Names names, int size) {
        return switch (random.nextInt(10)) {
            case 0, 1 -> loop(names.inLoop(), size);
            case 2, 3 -> attempt(block(names, size), block(names, 0));
            case 4 -> {
                Statement cleanUp = block(names.inCleanUp(), size);
                yield new Statement("defer " + cleanUp.text, m -> m.defer(() -> cleanUp.run.accept(m)));
            }
            case 5 -> match(names, size);
            case 7 -> expressions.patterns.branch(this, names, size);
            case 6 -> assign("hook", closure(names, size));
            default -> {
                Condition test = expressions.condition(names, EXPRESSION_SIZE);
                Statement then = block(names, size);
                Statement otherwise = block(names, size);
                yield new Statement(
                        "if (%s) %s else %s".formatted(test.text(), then.text, otherwise.text),
                        m -> (holds(test, m) ? then : otherwise).run.accept(m));
            }
        };
    }

    static Statement attempt(Statement body, Statement handler) {
        return new Statement("try %s catch (why) { print(why); %s }".formatted(body.text, handler.text), m -> {
            try {
                body.run.accept(m);
            } catch (Model.Panic panic) {
                m.print(Objects.requireNonNull(panic.getMessage()));
                handler.run.accept(m);
            }
        });
    }

    private Statement loop(Names names, int size) {
        String counter = "k" + serial++;
        int passes = 1 + random.nextInt(3);
        boolean counted = random.nextBoolean();
        Condition test = counted ? new Condition("", _ -> true) : expressions.condition(names, 1);
        String head = counted
                ? "for (%s in 0..%d) ".formatted(counter, passes)
                : "for (i64 %1$s = 0; %1$s < %2$d && %3$s; %1$s++) ".formatted(counter, passes, test.text());
        Statement body = block(names, size);
        return new Statement(head + body.text, m -> {
            for (int pass = 0; pass < passes && holds(test, m); pass++) {
                try {
                    body.run.accept(m);
                } catch (Model.Jump jump) {
                    if (jump.loop != names.loops()) {
                        throw jump;
                    }
                    if (jump.leaves) {
                        break;
                    }
                }
            }
        });
    }

    /** The subject is declared first, so that the temporaries of its expression are gone before an arm runs. */
    private Statement match(Names names, int size) {
        String subject = "s" + serial++;
        String bound = "m" + serial++;
        Node value = node(names);
        Statement some = block(names.with(bound, Use.FIXED), size);
        Statement none = block(names, 0);
        String text = "{ var %1$s = maybe(%2$s); match (%1$s) { Some(%3$s) => %4$s None => %5$s } }"
                .formatted(subject, value.text(), bound, some.text, none.text);
        return statement(text, m -> {
            m.declare(bound, () -> value.run().apply(m));
            (m.read(bound) != null ? some : none).run.accept(m);
        });
    }

    private static Statement when(Condition test, Statement then) {
        return new Statement("if (" + test.text() + ") " + then.text, m -> {
            if (holds(test, m)) {
                then.run.accept(m);
            }
        });
    }

    private static boolean holds(Condition test, Model model) {
        return model.within(() -> test.run().test(model));
    }

    private Node node(Names names) {
        return expressions.node(names, EXPRESSION_SIZE);
    }

    static Statement statement(String text, Consumer<Model> run) {
        return new Statement(text, m -> m.scope(() -> run.accept(m)));
    }
}
