package weft.repl;

import java.util.Locale;
import weft.repl.session.Failure;

/** The text given for an option. Each way to read it throws a {@link Failure} that says what the option needs. */
record OptionValue(String flag, String text) {
    int fromOneTo(int most) {
        long number = positive(text);
        if (number == 0 || number > most) {
            throw needs("a number from 1 to " + most);
        }
        return (int) number;
    }

    long atLeast(long least) {
        long number = positive(text);
        if (number < least || (number == 0 && !text.equals("0"))) {
            throw needs("a number from " + least + " up");
        }
        return number;
    }

    long bytes() {
        int unit = text.isEmpty()
                ? 0
                : "kmgt".indexOf(text.toLowerCase(Locale.ROOT).charAt(text.length() - 1)) + 1;
        long amount = positive(unit == 0 ? text : text.substring(0, text.length() - 1));
        if (amount == 0 || amount > Long.MAX_VALUE >> 10 * unit) {
            throw needs("a size such as 512m or 4g");
        }
        return amount << 10 * unit;
    }

    private Failure needs(String what) {
        return Failure.refused(flag + " needs " + what + ", not " + text);
    }

    /** Zero for anything but a positive number. */
    private static long positive(String digits) {
        try {
            return Math.max(0, Long.parseLong(digits));
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
