package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The shell on a real pseudo-terminal, which script(1) makes. When the shell ends, its status and the terminal's modes
 * are printed.
 */
final class Terminal implements AutoCloseable {
    static final String CTRL_C = "\003";
    static final String CTRL_D = "\004";
    static final String CTRL_R = "\022";
    static final String CTRL_Z = "\032";
    static final String CTRL_BACKSLASH = "\034";
    static final String UP = "\033OA";

    private static final Duration PATIENCE = Duration.ofSeconds(25);
    private static final Pattern ESCAPE = Pattern.compile("\033(\\[[0-9;?]*[A-Za-z]|[=>78]|\\(B)|\r");

    /** The editor asks for pastes to be marked once it has put the terminal in raw mode. */
    private static final String EDITING = "\033[?2004h";

    private static final String DONE_EDITING = "\033[?2004l";

    private final Process process;
    private final StringBuilder written = new StringBuilder();
    private int seen;
    private boolean ended;

    Terminal(Path home, Map<String, String> environment, String... arguments) throws IOException {
        this(home, "%s", environment, arguments);
    }

    /** {@code command} is a line for sh, in which {@code %s} stands for Weft. */
    Terminal(Path home, String command, Map<String, String> environment, String... arguments) throws IOException {
        String weft = Weft.command(List.of(arguments)).stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        String line = "trap : INT QUIT; stty rows 40 cols 120; before=$(stty -g); " + command.replace("%s", weft)
                + "; echo status $?; [ \"$before\" = \"$(stty -g)\" ] && echo modes restored";
        ProcessBuilder builder = new ProcessBuilder("script", "-qfc", line, "/dev/null")
                .directory(home.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("NO_COLOR");
        builder.environment()
                .putAll(Map.of(
                        "TERM", "xterm", "SHELL", "/bin/sh", "LC_ALL", "C.UTF-8", "XDG_STATE_HOME", home.toString()));
        builder.environment().putAll(environment);
        process = builder.start();
        Thread.ofPlatform().daemon().start(this::listen);
    }

    /** Sends keys at once, whatever the shell is doing. */
    void press(String keys) throws IOException {
        press(keys.getBytes(UTF_8));
    }

    void press(byte[] keys) throws IOException {
        process.getOutputStream().write(keys);
        process.getOutputStream().flush();
    }

    /** Waits for the prompt, and then sends keys. */
    void type(String keys) throws IOException {
        awaitPrompt();
        press(keys);
    }

    /** Types an entry and its Enter, and waits until it is accepted. */
    void start(String entry) throws IOException {
        type(entry + "\r");
        await(DONE_EDITING);
    }

    /** Types an entry, and answers the plain text that appears between it and the next prompt. */
    String enter(String entry) throws IOException {
        start(entry);
        return awaitPrompt();
    }

    String paste(String text) throws IOException {
        return enter("\033[200~" + text + "\033[201~");
    }

    /** Answers the plain text before the prompt, which stays unseen, so that this may be called again. */
    String awaitPrompt() {
        String before = await(EDITING);
        seen -= EDITING.length();
        return plain(before);
    }

    /** Waits for text that has not been seen yet, and answers all before it, escapes included. */
    synchronized String await(String text) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        int at = written.indexOf(text, seen);
        while (at < 0) {
            int from = Math.max(seen, written.length() - text.length());
            assertThat(!ended && System.nanoTime() < deadline)
                    .as(() -> "waited for " + text.replace("\033", "ESC") + " after:\n"
                            + plain(written.substring(Math.max(0, written.length() - 1000)))
                                    .replace("\n", "\\n"))
                    .isTrue();
            try {
                wait(1000);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            at = written.indexOf(text, from);
        }
        String before = written.substring(seen, at);
        seen = at + text.length();
        return before;
    }

    synchronized String everything() {
        return written.toString();
    }

    void awaitExit(int status) {
        await("status " + status + "\r\n");
        await("modes restored");
    }

    /** Sends SIGTERM to the shell's own process. */
    void terminate() {
        shell().destroy();
    }

    void resize(int columns) throws IOException {
        Process stty = new ProcessBuilder(
                        "stty", "-F", "/proc/" + shell().pid() + "/fd/0", "cols", Integer.toString(columns))
                .start();
        assertThat(stty.onExit().join().exitValue()).isZero();
    }

    private ProcessHandle shell() {
        return process.descendants()
                .filter(child -> child.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    static String plain(String text) {
        return ESCAPE.matcher(text).replaceAll("");
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private void listen() {
        char[] buffer = new char[8192];
        try (Reader in = new InputStreamReader(process.getInputStream(), UTF_8)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                synchronized (this) {
                    written.append(buffer, 0, count);
                    notifyAll();
                }
            }
        } catch (IOException e) {
            // The terminal was closed.
        }
        synchronized (this) {
            ended = true;
            notifyAll();
        }
    }
}
