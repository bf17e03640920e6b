package weft.repl.terminal;

import java.io.IOException;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Widget;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.Grammar;
import weft.repl.session.Session;
import weft.repl.text.Palette;
import weft.repl.text.Style;
import weft.repl.text.Text;

/** JLine's line editor, set up for lx: text is never expanded, blocks indent, and pasted text stays as it was. */
final class Editor extends LineReaderImpl {
    private static final int INDENT = 4;

    private final Highlighting highlighting = new Highlighting();
    private Grammar grammar = new Grammar();
    private @Nullable Signatures signatures;
    private Palette palette = Palette.PLAIN;
    private boolean ending;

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

    /** Shows the signature of the open call below the entry, unless completions or a search are there. */
    @Override
    protected void redisplay(boolean flush) {
        lock.lock();
        try {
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
        Attributes before = terminal.enterRawMode();
        try {
            return readCharacter();
        } finally {
            terminal.setAttributes(before);
        }
    }

    /** JLine's own makes two line ends of each CRLF. */
    @Override
    public boolean beginPaste() {
        buf.write(doReadStringUntil(BRACKETED_PASTE_END).replace("\r\n", "\n").replace('\r', '\n'));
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

    private boolean tab() {
        if (lineBeforeCursor().isBlank()) {
            buf.write(" ".repeat(INDENT));
        } else if (isPasting()) {
            buf.write('\t');
        } else {
            return completeWord();
        }
        return true;
    }

    private boolean close(char bracket) {
        String before = lineBeforeCursor();
        if (before.isBlank()) {
            buf.backspace(Math.min(INDENT, before.length()));
        }
        buf.write(bracket);
        return true;
    }

    private String lineBeforeCursor() {
        String before = buf.upToCursor();
        return before.substring(before.lastIndexOf('\n') + 1);
    }
}
