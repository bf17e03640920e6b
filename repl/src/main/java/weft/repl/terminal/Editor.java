package weft.repl.terminal;

import java.io.IOError;
import java.io.IOException;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.EndOfFileException;
import org.jline.reader.MaskingCallback;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Source;
import weft.jit.syntax.parser.Grammar;
import weft.repl.input.Brackets;
import weft.repl.session.Session;
import weft.repl.text.Palette;
import weft.repl.text.Style;
import weft.repl.text.Text;

/** JLine's line editor, set up for lx: text is never expanded, blocks indent, and pasted text stays as it was. */
final class Editor extends LineReaderImpl {
    private static final int INDENT = 4;

    /** An entry longer than this is neither drawn nor parsed during a paste, since doing so at each key is quadratic. */
    private static final int LONG_ENTRY = 1000;

    private static final int MOST_REPEATS = 10_000;
    private static final char ESCAPE = '\033';

    private final Highlighting highlighting = new Highlighting();
    private Grammar grammar = new Grammar();
    private @Nullable Signatures signatures;
    private Palette palette = Palette.PLAIN;
    private boolean ending;
    private boolean forEditor;
    private String resumed = "";
    private boolean keyPressed;

    Editor(Terminal terminal) throws IOException {
        super(terminal, "weft");
        // Otherwise `!` recalls history and backslashes vanish.
        setOpt(Option.DISABLE_EVENT_EXPANSION);
        unsetOpt(Option.HISTORY_IGNORE_SPACE);
        setVariable(SECONDARY_PROMPT_PATTERN, "%P | ");
        setVariable(INDENTATION, INDENT);
        // The wait to show a matching bracket would swallow a key meant for the program.
        setVariable(BLINK_MATCHING_PAREN, 0);
        setVariable(HISTORY_SIZE, HistoryFile.ENTRIES);
        setVariable(HISTORY_FILE_SIZE, HistoryFile.ENTRIES);
        HistoryFile.prepare(System.getenv()).ifPresent(file -> {
            setVariable(HISTORY_FILE, file);
            setHistory(new HistoryFile(file));
        });
        KeyMap<Binding> keys = getKeyMaps().get(MAIN);
        if (keys != null) {
            keys.bind((Widget) this::tab, "\t");
            keys.bind((Widget) () -> close('}'), "}");
            keys.bind((Widget) () -> close(']'), "]");
            keys.bind((Widget) () -> close(')'), ")");
            // It would go into vi's command mode, with nothing on the screen to say so.
            keys.unbind(KeyMap.translate("^X^V"));
        }
    }

    void attach(Session session, Palette palette) {
        setParser(new EntryParser(session::isComplete, Editor::isPasting));
        Completion completion = new Completion(session);
        setCompleter(completion);
        signatures = new Signatures(completion);
        this.palette = palette;
        if (palette == Palette.COLOUR) {
            setHighlighter(highlighting);
        }
    }

    /** Takes note that an input has run, and may have defined or taught something. */
    void refresh(Grammar current) {
        grammar = current;
        highlighting.use(current);
        if (signatures != null) {
            signatures.forget();
        }
    }

    /** Reads one entry. Ctrl-C and Ctrl-D are thrown as JLine's exceptions. */
    Entry read(String text) {
        String start = resumed;
        resumed = "";
        forEditor = false;
        keyPressed = false;
        try {
            String line = readLine(text, null, (MaskingCallback) null, start);
            return new Entry(forEditor ? buf.toString() : line, forEditor);
        } catch (UserInterruptException | EndOfFileException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            // What fails before any key would fail again, so then the text is only kept in the history.
            nextCommandFromHistory = false;
            if (keyPressed) {
                resumeWith(buf.toString());
            } else if (buf.length() > 0) {
                remember(buf.toString());
            } else {
                throw new IOError(e);
            }
            throw e;
        }
    }

    /** The next entry starts with this text. */
    void resumeWith(String text) {
        resumed = text;
    }

    void remember(String entry) {
        getHistory().add(entry);
    }

    @Override
    protected Widget getWidget(Object binding) {
        keyPressed = true;
        count = Math.clamp(count, -MOST_REPEATS, MOST_REPEATS);
        return super.getWidget(binding);
    }

    /** JLine's own opens its built-in editor, and not the user's. */
    @Override
    protected boolean editAndExecute() {
        forEditor = true;
        state = State.IGNORE;
        return true;
    }

    @Override
    protected boolean acceptLine() {
        if (isPastingLongEntry()) {
            buf.write('\n');
            return true;
        }
        return super.acceptLine();
    }

    /** JLine's own draws the entry again from the cursor's row, and leaves the rows above. */
    @Override
    protected synchronized void handleSignal(Terminal.Signal signal) {
        lock.lock();
        try {
            if (!reading) {
                return;
            }
            if (signal == Terminal.Signal.WINCH && !terminal.getBufferSize().equals(size)) {
                String margin = "\n" + " ".repeat(prompt.columnLength());
                AttributedString shown = new AttributedStringBuilder()
                        .tabs(getTabWidth())
                        .append(prompt)
                        .append(buf.upToCursor().replace("\n", margin))
                        .toAttributedString();
                Reflow.erase(terminal, shown, size.getColumns());
            }
            super.handleSignal(signal);
        } finally {
            lock.unlock();
        }
    }

    /** Shows the signature of the open call below the entry, unless completions or a search are there. */
    @Override
    protected void redisplay(boolean flush) {
        lock.lock();
        try {
            if (!ending && isPastingLongEntry()) {
                return;
            }
            String signature = post != null || ending || signatures == null || isPasting()
                    ? ""
                    : signatures.of(buf.upToCursor(), grammar);
            if (signature.isEmpty()) {
                super.redisplay(flush);
            } else {
                post = () -> AttributedString.fromAnsi(palette.paint(Style.DIM, Text.printable(signature)));
                super.redisplay(flush);
                post = null;
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    protected void doCleanup(boolean newLine) {
        ending = true;
        try {
            super.doCleanup(newLine);
        } finally {
            ending = false;
        }
    }

    /** One key, with no Enter after it. */
    int readKey() {
        int key = readCharacter();
        // A dumb terminal sends whole lines, and a key such as an arrow is several characters.
        while ((key == ESCAPE || terminal instanceof DumbTerminal) && isPasting()) {
            readCharacter();
        }
        return key;
    }

    /** JLine's own makes two line ends of each CRLF. */
    @Override
    public boolean beginPaste() {
        buf.write(Source.normalised(doReadStringUntil(BRACKETED_PASTE_END)));
        return true;
    }

    /** Where a terminal does not mark a paste, the sign of one is that more keys are already there. */
    private static boolean isPasting() {
        try {
            return System.in.available() > 0;
        } catch (IOException e) {
            return false;
        }
    }

    private boolean isPastingLongEntry() {
        return buf.length() > LONG_ENTRY && isPasting();
    }

    private boolean tab() {
        if (indentation() >= 0 && !(isPasting() && keepsIndentation())) {
            buf.write(" ".repeat(INDENT));
        } else if (isPasting()) {
            buf.write('\t');
        } else {
            return completeWord();
        }
        return true;
    }

    private boolean close(char bracket) {
        if (indentation() > 0 && !keepsIndentation()) {
            buf.backspace(Math.min(indentation(), INDENT));
        }
        buf.write(bracket);
        return true;
    }

    /** In a text block, indentation is part of the text. Reading a long paste again at each line would be quadratic. */
    private boolean keepsIndentation() {
        return isPastingLongEntry() || Brackets.of(buf.upToCursor()).inTextBlock();
    }

    /** How many blanks stand before the cursor on its line, or -1 if anything else does. */
    private int indentation() {
        int start = buf.cursor();
        while (start > 0 && buf.atChar(start - 1) != '\n') {
            if (!Character.isWhitespace(buf.atChar(--start))) {
                return -1;
            }
        }
        return buf.cursor() - start;
    }
}
