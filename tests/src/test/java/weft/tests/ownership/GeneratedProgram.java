package weft.tests.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import weft.tests.ownership.Model.Thing;
import weft.tests.ownership.Names.Use;
import weft.tests.ownership.Statements.Statement;

/** A program and all that it prints. */
public record GeneratedProgram(String text, String output) {
    private static final int FUNCTIONS = 5;
    private static final int FUNCTION_SIZE = 3;
    private static final int ROUNDS = 6;

    private static final String FUNCTION = "fn f%d(Node a, Node b, ref Node r) -> Node {\n%s}\n";

    /** Its None is a null to its callers, so the model need not tell the two kinds apart. */
    private static final String FALLIBLE_FUNCTION = """
            fn f%1$d(Node a, Node b, ref Node r) -> Node { return g%1$d(a, b, ref r).or(null); }
            fn g%1$d(Node a, Node b, ref Node r) -> Option<Node> {
            %2$s}
            """;

    private static final String PRELUDE = """
            i64 nodes = 0;
            i64 rolls = 0;
            class Node {
                i64 id;
                Node next;
                fn init(self, Node next) { nodes += 1; self.id = nodes; self.next = next; }
                fn dispose(self) { print("drop", self.id); if (self.id % FUSE == 0) panic(f"bomb {self.id}"); }
            }
            Node first = null;
            Node second = null;
            fn(Node) -> Node hook = same;
            // The model takes these for globals, which they are only if some function names them.
            fn forget() { first = null; second = null; hook = null; }
            fn roll(i64 sides) -> i64 { rolls = (rolls * 75 + 74) % 65537; return rolls % sides; }
            fn odd(i64 n) -> bool { return n % 2 == 1; }
            fn id_of(Node n) -> i64 { return n == null ? 0 : n.id; }
            fn same(Node n) -> Node { return n; }
            fn link(Node next) -> Node { return new Node(next); }
            fn latter(Node a, Node b) -> Node { return b; }
            fn maybe(Node n) -> Option<Node> { if (n == null) return None; return Some(n); }
            """.replace("FUSE", Integer.toString(Model.FUSE));

    public static GeneratedProgram of(long seed) {
        Random random = new Random(seed);
        while (true) {
            try {
                return generate(random);
            } catch (Model.Unsuitable _) {
                // The next draw from the same seed takes its place.
            }
        }
    }

    private static GeneratedProgram generate(Random random) {
        Expressions expressions = new Expressions(random);
        Statements statements = new Statements(random, expressions);
        StringBuilder text = new StringBuilder(PRELUDE + Structs.PRELUDE);
        List<Statement> calls = new ArrayList<>();
        for (int i = 0; i < FUNCTIONS; i++) {
            Names names = Names.ofFunction(i)
                    .with("a", Use.FIXED)
                    .with("b", Use.ASSIGNED)
                    .with("r", Use.OUTSIDE);
            boolean fallible = i % 2 == 1;
            Statement body = statements.body(fallible ? names.inFallibleFunction() : names, FUNCTION_SIZE);
            text.append((fallible ? FALLIBLE_FUNCTION : FUNCTION)
                    .formatted(i, body.text().indent(4)));
            Expressions.Callee callee = (m, a, b, r) -> m.call(Map.of("r", r), () -> {
                m.declare("a", () -> a);
                m.declare("b", () -> b);
                body.run().accept(m);
            });
            expressions.functions.add(callee);
            calls.add(caught(
                    "first = f%d(link(null), link(first), ref second);".formatted(i),
                    m -> m.store(
                            m.variable("first"),
                            0,
                            callee.call(m, m.node(null), m.node(m.hold(m.read("first"))), m.variable("second")))));
        }
        text.append("for (round in 0..").append(ROUNDS).append(") {\n");
        calls.forEach(call -> text.append(call.text().indent(4)));
        text.append("}\n");
        Model model = start();
        for (int round = 0; round < ROUNDS; round++) {
            calls.forEach(call -> call.run().accept(model));
        }
        for (String global : List.of("first", "second", "hook")) {
            Statement clear = caught(global + " = null;", m -> m.store(m.variable(global), 0, null));
            text.append(clear.text()).append('\n');
            clear.run().accept(model);
        }
        return new GeneratedProgram(text + "print(live());\n", model.output + "0\n");
    }

    private static Statement caught(String text, Consumer<Model> run) {
        return Statements.attempt(Statements.statement("{ " + text + " }", run), new Statement("", _ -> {}));
    }

    private static Model start() {
        Model model = new Model();
        Thing same = model.container(List.of());
        same.code = model::hold;
        model.globals.put("first", model.container(Collections.singletonList(null)));
        model.globals.put("second", model.container(Collections.singletonList(null)));
        model.globals.put("hook", model.container(List.of(same)));
        model.globals.put("same", model.container(List.of(same)));
        return model;
    }
}
