package weft.runtime;

import java.util.List;

/**
 * A panic that nothing caught. The backtrace has the program's own frames, the innermost first.
 *
 * @param detail whole lines that follow the message, such as the values that a failed assertion compared
 */
public record Panic(String message, String detail, List<Frame> backtrace) {
    private static final int FRAMES_SHOWN = 32;
    private static final int REPEATS_SHOWN = 3;

    public Panic {
        backtrace = List.copyOf(backtrace);
    }

    public Panic(String message, List<Frame> backtrace) {
        this(message, "", backtrace);
    }

    public record Frame(String function, String file, int line) {
        public String place() {
            return file + ":" + line;
        }

        /** Its line of a backtrace. */
        public String render() {
            return "  at " + function + " (" + place() + ")\n";
        }
    }

    /** The report for the user, in whole lines. */
    public String render() {
        return "panic: " + message + "\n" + detail + render(backtrace);
    }

    static String render(List<Frame> backtrace) {
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (int lines = 0; lines < FRAMES_SHOWN && next < backtrace.size(); lines++) {
            Frame frame = backtrace.get(next);
            int first = next;
            while (next < backtrace.size() && backtrace.get(next).equals(frame)) {
                next++;
            }
            text.repeat(frame.render(), Math.min(next - first, REPEATS_SHOWN));
            if (next - first > REPEATS_SHOWN) {
                text.append("  ... and more of the same\n");
            }
        }
        if (next < backtrace.size()) {
            text.append("  ...\n");
        }
        return text.toString();
    }
}
