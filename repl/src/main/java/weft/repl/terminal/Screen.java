package weft.repl.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import weft.jit.source.Diagnostic;
import weft.repl.command.Console;
import weft.repl.session.Result;
import weft.repl.text.Palette;
import weft.repl.text.Style;
import weft.repl.text.Text;

/**
 * Everything that the shell and its programs show. While an input runs, output goes straight to the terminal. While the
 * user types, whole lines go above the prompt, and the rest of a line waits for its end or for the next input.
 */
final class Screen implements Console {
    /** Each write above the prompt redraws it. Pausing after one batches heavy output, and lets keys through. */
    private static final long THROTTLE_NANOSECONDS = 10_000_000;

    private static final long THROTTLE_NANOSECONDS_PER_BYTE = 2_000;
    /**
     * Output that comes in larger batches than this waits for a while after a command's answer, which it would scroll
     * away.
     */
    private static final int FLOOD_BYTES = 512;

    private static final long HOLD_FLOOD_NANOSECONDS = 4_000_000_000L;
    private static final int LONGEST_WAITING_LINE = 4096;
    private static final String SAVE_CURSOR = "\0337";
    private static final String RESTORE_CURSOR = "\0338";
    private static final String ERASE_TO_END = "\033[K";
    private static final String PASTE_MODE_OFF = "\033[?2004l";

    private final Terminal terminal;
    private final Editor editor;
    private final Keyboard keyboard;
    private final TerminalModes modes;
    private final boolean addressable;
    private final Palette palette;

    private volatile long holdFloodUntil = System.nanoTime();

    /** Guards what follows. It is fair, so that a flood of output cannot keep the prompt from coming back. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private final StringBuilder waiting = new StringBuilder();
    private boolean atPrompt;
    private boolean atLineStart = true;
    private boolean left;
    private int statusColumn;
    private volatile String job = "";

    Screen(Terminal terminal, TerminalModes modes, Editor editor) {
        this.terminal = terminal;
        this.editor = editor;
        this.modes = modes;
        keyboard = new Keyboard(terminal, modes, editor);
        addressable = !terminal.getType().startsWith(Terminal.TYPE_DUMB);
        String noColour = System.getenv("NO_COLOR");
        palette = addressable && (noColour == null || noColour.isEmpty()) ? Palette.COLOUR : Palette.PLAIN;
    }

    /** Reads one entry. Ctrl-C and Ctrl-D are thrown as JLine's exceptions. */
    Entry prompt(String prompt) {
        locked(() -> {
            startLine();
            atPrompt = true;
        });
        try {
            return keyboard.entry(palette.paint(Style.HEADING, prompt));
        } catch (UserInterruptException e) {
            locked(() -> write(addressable ? "" : "\n"));
            throw e;
        } finally {
            locked(() -> {
                holdFloodUntil = System.nanoTime();
                atPrompt = false;
                write(waiting.toString());
                waiting.setLength(0);
            });
        }
    }

    @Override
    public void output(int stream, byte[] bytes) {
        while (bytes.length > FLOOD_BYTES && System.nanoTime() - holdFloodUntil < 0) {
            LockSupport.parkNanos(THROTTLE_NANOSECONDS);
        }
        if (print(new String(bytes, UTF_8), false)) {
            LockSupport.parkNanos(THROTTLE_NANOSECONDS + THROTTLE_NANOSECONDS_PER_BYTE * bytes.length);
        }
    }

    @Override
    public void value(String name, String type, String text) {
        String shown = Text.printable((name.isEmpty() ? "" : name + " = ") + Text.shortened(text, ECHO_LIMIT));
        lines(shown + (palette == Palette.PLAIN && name.isEmpty() ? "" : palette.paint(Style.DIM, "  : " + type))
                + "\n");
    }

    @Override
    public void show(String text) {
        holdFloodUntil = System.nanoTime() + HOLD_FLOOD_NANOSECONDS;
        lines(text);
    }

    /** One dim line from the shell itself. */
    void showHint(String line) {
        lines(palette.paint(Style.DIM, line) + "\n");
    }

    @Override
    public void progress(String text) {
        job = text;
    }

    /** How far a long command has come, or nothing. */
    String job() {
        return job;
    }

    @Override
    public void notice(String text) {
        lines(Text.printable(text));
    }

    @Override
    public void report(Result result) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic.Line line : result.lines()) {
            String shown = Text.printable(line.text());
            text.append(line.highlighted() ? palette.paint(Style.ERROR, shown) : shown)
                    .append('\n');
        }
        lines(text.toString());
    }

    @Override
    public Palette palette() {
        return palette;
    }

    @Override
    public boolean confirm(String question) {
        return Character.toLowerCase(keyboard.answer(() -> lines(Text.printable(question) + " [y/N]\n"))) == 'y';
    }

    /** Output and the status line wait meanwhile. */
    @Override
    public int runInTerminal(ProcessBuilder program) throws IOException, InterruptedException {
        lock.lock();
        try {
            return program.inheritIO().start().waitFor();
        } finally {
            modes.restore();
            lock.unlock();
        }
    }

    /** Shows a note at the right of the cursor's line, or with an empty one takes it away. */
    void status(String text) {
        locked(() -> {
            eraseStatus();
            int column = terminal.getWidth() - text.length();
            if (addressable && atLineStart && !text.isEmpty() && column > 0) {
                statusColumn = column;
                atStatusColumn(palette.paint(Style.DIM, text));
            }
        });
    }

    /** Ends the line on which the terminal has echoed a key such as {@code ^C}. */
    void signalled() {
        locked(() -> write(atPrompt || left ? "" : "\n"));
    }

    /** Puts the terminal back as it was found. Nothing is shown after this. */
    void leave() {
        locked(() -> {
            if (!left) {
                eraseStatus();
                startLine();
                send(addressable ? PASTE_MODE_OFF : "");
                modes.restore();
                left = true;
            }
        });
    }

    private void lines(String text) {
        print(text, true);
    }

    /** Answers whether the text went above the prompt. */
    private boolean print(String text, boolean onOwnLine) {
        lock.lock();
        try {
            if (left || text.isEmpty()) {
                return false;
            }
            if (!atPrompt) {
                if (onOwnLine) {
                    startLine();
                }
                write(text);
                return false;
            }
            waiting.append(onOwnLine && !waiting.isEmpty() ? "\n" : "").append(text);
            int end = waiting.lastIndexOf("\n") + 1;
            end = waiting.length() - end > LONGEST_WAITING_LINE ? waiting.length() : end;
            if (end > 0) {
                editor.printAbove(waiting.substring(0, end));
                waiting.delete(0, end);
            }
            return end > 0;
        } finally {
            lock.unlock();
        }
    }

    private void startLine() {
        write(atLineStart ? "" : "\n");
    }

    private void write(String text) {
        if (!text.isEmpty()) {
            eraseStatus();
            send(text);
            atLineStart = text.endsWith("\n");
        }
    }

    private void eraseStatus() {
        if (statusColumn > 0) {
            atStatusColumn(ERASE_TO_END);
            statusColumn = 0;
        }
    }

    private void atStatusColumn(String text) {
        send(SAVE_CURSOR + "\033[" + statusColumn + "G" + text + RESTORE_CURSOR);
    }

    private void send(String text) {
        terminal.writer().write(text);
        terminal.flush();
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
