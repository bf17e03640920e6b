package weft.runtime;

import java.util.List;

/** A panic that nothing caught. The backtrace has the program's own frames, the innermost first. */
public record Panic(String message, List<Frame> backtrace) {
    private static final int FRAMES_SHOWN = 32;

    public Panic {
        backtrace = List.copyOf(backtrace);
    }

    public record Frame(String function, String file, int line) {}

    /** The report for the user, in whole lines. */
    public String render() {
        StringBuilder text = new StringBuilder("panic: ").append(message).append('\n');
        for (Frame frame : backtrace.subList(0, Math.min(FRAMES_SHOWN, backtrace.size()))) {
            text.append("  at ").append(frame.function());
            text.append(" (").append(frame.file()).append(':').append(frame.line());
            text.append(")\n");
        }
        if (backtrace.size() > FRAMES_SHOWN) {
            text.append("  ...\n");
        }
        return text.toString();
    }
}
