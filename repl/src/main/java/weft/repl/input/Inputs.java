package weft.repl.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins lines into inputs. An input ends with the first line that completes it, unless the next code is an {@code else}
 * that belongs to it. No line is read ahead otherwise, so a program can hold a dialogue over pipes.
 */
public final class Inputs {
    private final Supplier<@Nullable String> lines;
    private final Predicate<String> isComplete;
    private final Deque<String> readAhead = new ArrayDeque<>();
    private boolean unfinished;

    /**
     * @param lines answers each line without its end, and then null
     * @param isComplete is false for code that more lines could finish
     */
    public Inputs(Supplier<@Nullable String> lines, Predicate<String> isComplete) {
        this.lines = lines;
        this.isComplete = isComplete;
    }

    /** Text that came all at once, cut into inputs. */
    public record Split(List<String> inputs, boolean unfinished) {
        /** Whether it has several inputs and would do as a file: no commands, and no semicolon left out. */
        public boolean isFile() {
            return inputs.size() > 1
                    && inputs.stream()
                            .allMatch(input -> !isCommand(input)
                                    && (input.stripLeading().startsWith("#")
                                            || Brackets.of(input).isTerminated()));
        }
    }

    public static Split split(String text, Predicate<String> isComplete) {
        Iterator<String> lines = text.lines().iterator();
        Inputs inputs = new Inputs(() -> lines.hasNext() ? lines.next() : null, isComplete);
        List<String> found = new ArrayList<>();
        for (String input = inputs.next(); input != null; input = inputs.next()) {
            found.add(input);
        }
        return new Split(found, inputs.unfinished);
    }

    public static boolean isCommand(String input) {
        return input.stripLeading().startsWith(":");
    }

    /** Whether an {@code else} could follow this complete input. A {@code try} is not complete without its catch. */
    public static boolean mayGoOn(String input, Predicate<String> isComplete) {
        return !isCommand(input) && Brackets.of(input).isTerminated() && !isComplete.test(input + "\nelse");
    }

    /** The next input, or null at the end. The last may be unfinished. Lines that hold no code are skipped. */
    public @Nullable String next() {
        StringBuilder text = new StringBuilder();
        Brackets brackets = new Brackets();
        for (String line = nextLine(); line != null; line = nextLine()) {
            brackets.add(line);
            text.append(text.isEmpty() ? "" : "\n").append(line);
            // Were a block cut short at a mistake, the rest of its body would run as inputs of their own.
            if (brackets.inBlockOrComment()) {
                continue;
            }
            if (!brackets.hasCode()) {
                // A doc comment belongs to the declaration below it.
                text.setLength(line.stripLeading().startsWith("///") ? text.length() : 0);
                continue;
            }
            String input = text.toString();
            if (isCommand(input) || (isComplete.test(input) && !(mayGoOn(input, isComplete) && elseFollows()))) {
                return input;
            }
        }
        unfinished |= brackets.hasCode() || brackets.inBlockOrComment();
        return brackets.hasCode() || brackets.inBlockOrComment() ? text.toString() : null;
    }

    private @Nullable String nextLine() {
        return readAhead.isEmpty() ? lines.get() : readAhead.remove();
    }

    private boolean elseFollows() {
        while (readAhead.isEmpty() || !Brackets.of(readAhead.getLast()).hasCode()) {
            String line = lines.get();
            if (line == null) {
                return false;
            }
            readAhead.add(line);
        }
        return readAhead.getLast().matches("\\s*else\\b.*");
    }
}
