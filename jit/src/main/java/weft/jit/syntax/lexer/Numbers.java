package weft.jit.syntax.lexer;

/** Numeric literals: integers in three bases, reals and durations. */
final class Numbers {
    private Numbers() {}

    /** Where the literal that starts at an offset ends, any suffix included. */
    static int end(char[] text, int start) {
        int at = Words.wordEnd(text, start);
        if (at > start + 1 && radixOf(text[start], text[start + 1]) != 10) {
            return at;
        }
        if (digitFollows(text, at) && text[at] == '.') {
            at = Words.wordEnd(text, at + 1);
        }
        if (digitFollows(text, at) && (text[at] == '-' || text[at] == '+') && (text[at - 1] | 0x20) == 'e') {
            at = Words.wordEnd(text, at + 1);
        }
        return at;
    }

    /** A {@code Long} or a {@code Double}. */
    static Number value(String written, int start) throws Malformed {
        String text = written.replace("_", "");
        int end = start + written.length();
        int radix = text.length() > 1 ? radixOf(text.charAt(0), text.charAt(1)) : 10;
        int first = radix == 10 ? 0 : 2;
        int digits = digitsEnd(text, first, radix);
        if (digits == text.length() && digits > first) {
            try {
                return Long.parseUnsignedLong(text, first, digits, radix);
            } catch (NumberFormatException e) {
                throw new Malformed(
                        start, end, "this number does not fit in 64 bits", "an `f64` has a point: `1.0e30`");
            }
        }
        if (radix == 10) {
            int fraction = text.charAt(digits) == '.' ? digitsEnd(text, digits + 1, 10) : digits;
            String suffix = text.substring(fraction);
            if (suffix.isEmpty() || isExponent(suffix)) {
                double real = Double.parseDouble(text);
                if (Double.isInfinite(real)) {
                    throw new Malformed(start, end, "this number is too large for `f64`", null);
                }
                return real;
            }
            int scale = scaleOf(suffix);
            if (scale >= 0) {
                return nanoseconds(text.substring(0, fraction), scale, start, end);
            }
        }
        throw new Malformed(
                start,
                end,
                "`" + written + "` is not a number",
                "numbers look like `1_000`, `0xff`, `0b101` or `2.5e3`, and durations end in `ns`, `us`, `ms` or `s`");
    }

    /** Scales by moving the decimal point in the text, because initialising BigDecimal would add a tenth to start-up. */
    private static long nanoseconds(String amount, int scale, int start, int end) throws Malformed {
        int point = digitsEnd(amount, 0, 10);
        String digits = amount.replace(".", "") + "0".repeat(scale);
        String problem = "a duration must be a whole number of nanoseconds that fits in `i64`";
        if (!digits.substring(point + scale).replace("0", "").isEmpty()) {
            throw new Malformed(start, end, problem, null);
        }
        try {
            return Long.parseLong(digits, 0, point + scale, 10);
        } catch (NumberFormatException e) {
            throw new Malformed(start, end, problem, null);
        }
    }

    private static int scaleOf(String unit) {
        return switch (unit) {
            case "ns" -> 0;
            case "us" -> 3;
            case "ms" -> 6;
            case "s" -> 9;
            default -> -1;
        };
    }

    private static boolean isExponent(String suffix) {
        if (suffix.length() < 2 || (suffix.charAt(0) | 0x20) != 'e') {
            return false;
        }
        int first = suffix.charAt(1) == '-' || suffix.charAt(1) == '+' ? 2 : 1;
        return first < suffix.length() && digitsEnd(suffix, first, 10) == suffix.length();
    }

    private static int radixOf(char first, char second) {
        int letter = first == '0' ? second | 0x20 : 0;
        return letter == 'x' ? 16 : letter == 'b' ? 2 : 10;
    }

    static int digitsEnd(String text, int from, int radix) {
        int at = from;
        while (at < text.length() && text.charAt(at) < 128 && Character.digit(text.charAt(at), radix) >= 0) {
            at++;
        }
        return at;
    }

    private static boolean digitFollows(char[] text, int at) {
        return at + 1 < text.length && Words.isDigit(text[at + 1]);
    }
}
