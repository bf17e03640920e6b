package weft.tests.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a generated program the slow and obvious way: every reference counts, and each exit unwinds a stack. */
final class Model {
    /** A node, a variable, an array or a closure. Only nodes have an id, and print when they die. */
    static final class Thing {
        final List<@Nullable Thing> slots = new ArrayList<>();
        long id;
        int count = 1;

        @Nullable
        UnaryOperator<@Nullable Thing> code;
    }

    /** Something that leaves a statement early. */
    abstract static sealed class Signal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Signal(String message) {
            super(message, null, false, false);
        }
    }

    static final class Panic extends Signal {
        private static final long serialVersionUID = 1L;

        Panic(String message) {
            super(message);
        }
    }

    static final class Jump extends Signal {
        private static final long serialVersionUID = 1L;
        final int loop;
        final boolean leaves;

        Jump(int loop, boolean leaves) {
            super("jump");
            this.loop = loop;
            this.leaves = leaves;
        }
    }

    static final class Return extends Signal {
        private static final long serialVersionUID = 1L;
        final transient @Nullable Thing value;

        Return(@Nullable Thing value) {
            super("return");
            this.value = value;
        }
    }

    /** The program runs too long to be worth testing, or the language does not say what it prints. */
    static final class Unsuitable extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** A node whose id is a multiple of this panics in its {@code dispose}. */
    static final int FUSE = 13;

    private static final int MOST_SCOPES = 20_000;
    private static final int DEEPEST = 150;

    final StringBuilder output = new StringBuilder();
    final Map<String, Thing> globals = new HashMap<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private final Set<Runnable> firstParts = new HashSet<>();
    private Map<String, Thing> variables = new HashMap<>();
    private long nodes;
    private long rolls;
    private int scopes;
    private int depth;

    void print(String line) {
        output.append(line).append('\n');
    }

    /** The program's own source of choices that no compiler can predict. */
    long roll(int sides) {
        rolls = (rolls * 75 + 74) % 65_537;
        return rolls % sides;
    }

    /** Each of these answers an object that is a temporary of the current statement. */
    Thing node(@Nullable Thing next) {
        Thing node = container(Collections.singletonList(next));
        node.id = ++nodes;
        return node;
    }

    Thing container(List<@Nullable Thing> contents) {
        Thing thing = new Thing();
        contents.forEach(content -> thing.slots.add(retain(content)));
        cleanUps.add(() -> release(thing));
        return thing;
    }

    @Nullable
    Thing hold(@Nullable Thing thing) {
        retain(thing);
        cleanUps.add(() -> release(thing));
        return thing;
    }

    Thing variable(String name) {
        return Objects.requireNonNull(variables.getOrDefault(name, globals.get(name)), name);
    }

    @Nullable
    Thing read(String name) {
        return variable(name).slots.getFirst();
    }

    void store(Thing owner, int slot, @Nullable Thing value) {
        release(owner.slots.set(slot, retain(value)));
    }

    /** The variable joins the block before the initialiser's temporaries are released. */
    void declare(String name, Supplier<@Nullable Thing> initialiser) {
        Thing variable = container(Collections.singletonList(null));
        scope(() -> store(variable, 0, initialiser.get()));
        variables.put(name, variable);
    }

    /**
     * Says that the newest clean-up releases the first part of a struct. If that panics during a return, the language
     * does not say whether the result or the second part is released next.
     */
    void markFirstPart() {
        firstParts.add(cleanUps.getLast());
    }

    void defer(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    /** Runs a function's body, which sees the {@code shared} variables, and holds its result. */
    @Nullable
    Thing call(Map<String, Thing> shared, Runnable body) {
        Map<String, Thing> caller = variables;
        variables = new HashMap<>(shared);
        try {
            scope(body);
            throw new IllegalStateException("a generated function ends with a return");
        } catch (Return answer) {
            cleanUps.add(() -> release(answer.value));
            return answer.value;
        } finally {
            variables = caller;
        }
    }

    Return answer(@Nullable Thing value) {
        return new Return(retain(value));
    }

    <T> T within(Supplier<T> condition) {
        List<T> result = new ArrayList<>();
        scope(() -> result.add(condition.get()));
        return result.getFirst();
    }

    /** Runs a block or a statement, and then all the clean-ups that it added. The first panic wins. */
    void scope(Runnable body) {
        if (++scopes > MOST_SCOPES || ++depth > DEEPEST) {
            throw new Unsuitable();
        }
        int floor = cleanUps.size();
        Signal signal = attempt(body);
        while (cleanUps.size() > floor) {
            Runnable cleanUp = cleanUps.removeLast();
            Signal failure = attempt(cleanUp);
            if (failure != null && !(signal instanceof Panic)) {
                if (signal instanceof Return abandoned) {
                    if (firstParts.contains(cleanUp)) {
                        throw new Unsuitable();
                    }
                    attempt(() -> release(abandoned.value));
                }
                signal = failure;
            }
        }
        depth--;
        if (signal != null) {
            throw signal;
        }
    }

    private static @Nullable Signal attempt(Runnable action) {
        try {
            action.run();
            return null;
        } catch (Signal signal) {
            return signal;
        }
    }

    private static @Nullable Thing retain(@Nullable Thing thing) {
        if (thing != null) {
            thing.count++;
        }
        return thing;
    }

    private void release(@Nullable Thing thing) {
        if (thing == null || --thing.count > 0) {
            return;
        }
        Signal first = null;
        if (thing.id != 0) {
            print("drop " + thing.id);
            first = thing.id % FUSE == 0 ? new Panic("bomb " + thing.id) : null;
        }
        for (Thing content : thing.slots) {
            Signal failure = attempt(() -> release(content));
            first = first == null ? failure : first;
        }
        if (first != null) {
            throw first;
        }
    }
}
