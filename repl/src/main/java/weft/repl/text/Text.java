package weft.repl.text;

import java.util.Locale;
import weft.jit.source.Plural;

/** Makes a user's text fit to be shown back. */
public final class Text {
    private Text() {}

    /** Spells out each control character but tab and newline as lx would escape it, so that it cannot act. */
    public static String printable(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) && c != '\n' && c != '\t') {
                out.append("\\u{").append(Integer.toHexString(c)).append('}');
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    /** At most {@code limit} characters, and then dots if there were more. */
    public static String shortened(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit) + "...";
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    /** A number and a regular noun that agrees with it. */
    public static String count(long number, String noun) {
        return Plural.of(number, noun);
    }

    /** Three significant digits, in the unit that suits. */
    public static String duration(double nanoseconds) {
        String[] units = {"ns", "us", "ms", "s"};
        int unit = 0;
        double amount = nanoseconds;
        for (; amount >= 999.5 && unit < units.length - 1; unit++) {
            amount /= 1000;
        }
        String format = amount >= 99.95 ? "%.0f %s" : amount >= 9.995 ? "%.1f %s" : "%.2f %s";
        return String.format(Locale.ROOT, format, amount, units[unit]);
    }
}
