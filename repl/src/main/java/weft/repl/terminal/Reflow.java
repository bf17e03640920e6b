package weft.repl.terminal;

import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.InfoCmp.Capability;

/** Finds and erases an entry after the screen has changed its width. Most terminals have wrapped its lines anew by then. */
final class Reflow {
    private Reflow() {}

    /** {@code shown} is all from the start of the prompt to the cursor. */
    static void erase(Terminal terminal, AttributedString shown, int oldColumns) {
        int columns = rewraps(terminal) ? terminal.getWidth() : oldColumns;
        if (columns <= 0) {
            return;
        }
        // A cursor after the last column may be on either of two rows. Writing a space moves it to the lower.
        List<AttributedString> rows =
                new AttributedStringBuilder().append(shown).append(' ').columnSplitLength(columns);
        terminal.writer().write(" \r");
        for (int up = Math.min(rows.size(), terminal.getHeight()) - 1; up > 0; up--) {
            terminal.puts(Capability.cursor_up);
        }
        // Erasing a whole screen at once would make some terminals keep it in their history.
        terminal.puts(Capability.clr_eol);
        terminal.writer().write(' ');
        terminal.puts(Capability.clr_eos);
    }

    private static boolean rewraps(Terminal terminal) {
        String type = terminal.getType();
        return !type.equals("linux") && !(type.startsWith("xterm") && System.getenv("XTERM_VERSION") != null);
    }
}
