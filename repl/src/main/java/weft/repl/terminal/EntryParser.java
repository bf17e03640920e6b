package weft.repl.terminal;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import weft.repl.input.Brackets;
import weft.repl.input.Inputs;

/** Tells the editor whether Enter ends an entry, and which word Tab completes. */
final class EntryParser implements Parser {
    private final Predicate<String> isComplete;
    private final BooleanSupplier isPasting;

    EntryParser(Predicate<String> isComplete, BooleanSupplier isPasting) {
        this.isComplete = isComplete;
        this.isPasting = isPasting;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && goesOn(line)) {
            Brackets open = Brackets.of(line.substring(0, cursor));
            int depth = isPasting.getAsBoolean() || open.inTextBlock() ? 0 : open.depth();
            throw new EOFError(-1, -1, "unfinished", "", depth, null);
        }
        int start = Completion.nameStart(line, cursor);
        if (Completion.wantsPath(line)) {
            start = Math.min(cursor, line.indexOf(' ', line.indexOf(':')) + 1);
        } else if (line.substring(0, start).stripLeading().equals(":")) {
            start--;
        }
        return new Word(line, cursor, line.substring(start, cursor));
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    private boolean goesOn(String entry) {
        Inputs.Split split = Inputs.split(entry, isComplete);
        return split.unfinished()
                || (!split.inputs().isEmpty()
                        && isPasting.getAsBoolean()
                        && Inputs.mayGoOn(split.inputs().getLast(), isComplete));
    }

    /** An entry, seen as the one word that ends at the cursor. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
