package weft.repl.input;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of one input so far. Only the parser knows whether they are complete, and it starts from the top each time.
 * So that reading stays linear, a long input is parsed only where it looks complete, and whenever it has doubled.
 */
final class PendingInput {
    /** Up to this many characters, each line of code is judged by the parser, which stops the input at a mistake. */
    private static final int SHORT = 500;

    private static final Pattern ELSE_IF = Pattern.compile("(else\\s+)?(?=if\\b)");

    private final Predicate<String> isComplete;
    private final StringBuilder text = new StringBuilder();
    private final Brackets brackets = new Brackets();
    private boolean hasNewCode;
    /** Whether the lines are complete, but perhaps for an {@code else} after them. */
    private boolean mayContinueChain;

    private int parsedLength;
    /** Where the last {@code if} of a chain of {@code else if} begins. */
    private int lastElseIf;

    PendingInput(Predicate<String> isComplete) {
        this.isComplete = isComplete;
    }

    void add(String line) {
        text.append(text.isEmpty() ? "" : "\n").append(line);
        String code = brackets.add(line);
        if (code.isEmpty()) {
            return;
        }
        // Only an `else` continues what is complete, and an `if` after that can be parsed without what went before.
        Matcher link = ELSE_IF.matcher(code);
        if (mayContinueChain && link.lookingAt()) {
            lastElseIf = text.length() - code.length() + link.end();
            parsedLength = 0;
        }
        mayContinueChain = mayContinueChain && code.strip().equals("else");
        hasNewCode = true;
    }

    String text() {
        return text.toString();
    }

    Brackets brackets() {
        return brackets;
    }

    /** Whether the lines make a whole input. */
    boolean isComplete() {
        // Were a block cut short at a mistake, the rest of its body would run as inputs of their own.
        if (brackets.inBlockOrComment() || !hasNewCode) {
            return false;
        }
        int length = text.length() - lastElseIf;
        if (length > SHORT && length < 2 * parsedLength && looksUnfinished()) {
            return false;
        }
        hasNewCode = false;
        parsedLength = length;
        boolean complete = isComplete.test(text.substring(lastElseIf));
        mayContinueChain |= complete;
        return complete;
    }

    /** Whether an {@code else} could follow the complete lines. Parsing from the last {@code else if} is quicker, and is enough if it says yes. */
    boolean mayGoOn() {
        return (lastElseIf > 0 && Inputs.mayGoOn(text.substring(lastElseIf), isComplete))
                || Inputs.mayGoOn(text(), isComplete);
    }

    private boolean looksUnfinished() {
        if (brackets.depth() > 0) {
            // A semicolon there most likely means that a bracket was left out.
            return !brackets.endsWith(';');
        }
        // It is the parser that knows the operators, since they can be taught.
        return brackets.endsWith(',') || brackets.endsWith(':') || !isComplete.test("x " + brackets.lastToken());
    }
}
