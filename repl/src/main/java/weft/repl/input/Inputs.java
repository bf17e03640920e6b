package weft.repl.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Source;

/**
 * Joins lines into inputs. An input ends with the first line that completes it, unless the next code is an {@code else}
 * that belongs to it. No line is read ahead otherwise, so a program can hold a dialogue over pipes.
 */
public final class Inputs {
    private static final Pattern ELSE = Pattern.compile("\\s*else\\b");

    private final Supplier<@Nullable String> lines;
    private final Predicate<String> isComplete;
    private final Deque<String> readAhead = new ArrayDeque<>();
    private final AtomicBoolean abandoned = new AtomicBoolean();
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
        PendingInput pending = new PendingInput(isComplete);
        boolean command = false;
        for (String line = nextLine(); line != null; line = nextLine()) {
            if (abandoned.getAndSet(false)) {
                pending = new PendingInput(isComplete);
            }
            Brackets brackets = pending.brackets();
            boolean hadCode = brackets.hasCode();
            pending.add(line);
            if (!brackets.hasCode()) {
                if (brackets.inBlockOrComment() || line.stripLeading().startsWith("///")) {
                    // A doc comment belongs to the declaration below it.
                    continue;
                }
                if (SourceBytes.firstMalformed(pending.text()) >= 0) {
                    return pending.text();
                }
                pending = new PendingInput(isComplete);
                continue;
            }
            command = hadCode ? command : isCommand(pending.text());
            if (command
                    ? !brackets.inBlockOrComment()
                    : pending.isComplete() && !(pending.mayGoOn() && elseFollows())) {
                return pending.text();
            }
        }
        boolean begun = pending.brackets().hasCode() || pending.brackets().inBlockOrComment();
        unfinished |= begun;
        return begun && !abandoned.get() ? pending.text() : null;
    }

    /** Drops the lines that {@link #next} has gathered so far. Any thread may call it. */
    public void abandon() {
        abandoned.set(true);
    }

    private @Nullable String nextLine() {
        return readAhead.isEmpty() ? readLine() : readAhead.remove();
    }

    private @Nullable String readLine() {
        String line = lines.get();
        return line == null ? null : Source.normalised(line);
    }

    private boolean elseFollows() {
        Brackets ahead = new Brackets();
        String code = "";
        for (Iterator<String> held = readAhead.iterator(); code.isEmpty() && held.hasNext(); ) {
            code = ahead.add(held.next());
        }
        while (code.isEmpty()) {
            String line = readLine();
            if (line == null) {
                return false;
            }
            readAhead.add(line);
            code = ahead.add(line);
        }
        return ELSE.matcher(code).lookingAt();
    }
}
