package weft.stdlib;

import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** Writes the JDK's Unicode data as a file of lx, in the form that {@code core/unicode.lx} describes and reads. */
final class UnicodeTables {
    static final String FILE = "runtime/core/unicode_tables.lx";

    private static final int DIGITS = 4;
    private static final int DIGIT_BITS = 6;
    private static final int SOFT_HYPHEN = 0xad;

    // The JDK has no East Asian width, so wide characters are told by their scripts and blocks.
    private static final Set<UnicodeScript> WIDE_SCRIPTS = Set.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.BOPOMOFO,
            UnicodeScript.YI,
            UnicodeScript.TANGUT,
            UnicodeScript.NUSHU,
            UnicodeScript.KHITAN_SMALL_SCRIPT);

    private static final Set<UnicodeBlock> WIDE_BLOCKS = Set.of(
            UnicodeBlock.VERTICAL_FORMS,
            UnicodeBlock.CJK_COMPATIBILITY_FORMS,
            UnicodeBlock.SMALL_FORM_VARIANTS,
            UnicodeBlock.ENCLOSED_IDEOGRAPHIC_SUPPLEMENT);

    /** Making it asks about every code point, so a JVM does that only once. */
    static final String TEXT = "namespace rt {\n"
            + table("upper_case_table", c -> Character.toUpperCase(c) - c)
            + table("lower_case_table", c -> Character.toLowerCase(c) - c)
            + table("column_table", UnicodeTables::columns)
            + "}\n";

    private UnicodeTables() {}

    private static String table(String name, IntUnaryOperator property) {
        StringBuilder runs = new StringBuilder();
        int end;
        for (int start = 0; start <= Character.MAX_CODE_POINT; start = end) {
            int value = property.applyAsInt(start);
            int steady = runEnd(property, start, value, value);
            int alternating = runEnd(property, start, value, 0);
            end = Math.max(steady, alternating);
            appendNumber(runs, start);
            appendNumber(runs, value << 1 | (alternating > steady ? 1 : 0));
        }
        return "@inline fn " + name + "() -> str { return \"" + runs.toString().replace("\\", "\\\\") + "\"; }\n";
    }

    /** Where the property stops being {@code even} at even distances from the start, and {@code odd} at the others. */
    private static int runEnd(IntUnaryOperator property, int start, int even, int odd) {
        int end = start;
        while (end <= Character.MAX_CODE_POINT && property.applyAsInt(end) == ((end - start) % 2 == 0 ? even : odd)) {
            end++;
        }
        return end;
    }

    private static void appendNumber(StringBuilder runs, int number) {
        for (int digit = 0; digit < DIGITS; digit++) {
            runs.append((char) ('0' + ((number >> (digit * DIGIT_BITS)) & ((1 << DIGIT_BITS) - 1))));
        }
    }

    private static int columns(int c) {
        return switch (Character.getType(c)) {
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK -> 0;
            case Character.FORMAT -> c == SOFT_HYPHEN ? 1 : 0;
            case Character.UNASSIGNED, Character.PRIVATE_USE, Character.SURROGATE -> 1;
            default -> joinsHangulSyllable(c) ? 0 : isWide(c) ? 2 : 1;
        };
    }

    /** A vowel or a final consonant, which is drawn inside the syllable that a leading consonant opens. */
    private static boolean joinsHangulSyllable(int c) {
        return (c >= 0x1160 && c <= 0x11ff) || (c >= 0xd7b0 && c <= 0xd7ff);
    }

    private static boolean isWide(int c) {
        UnicodeBlock block = UnicodeBlock.of(c);
        if (UnicodeBlock.HALFWIDTH_AND_FULLWIDTH_FORMS.equals(block)) {
            return c <= 0xff60 || (c >= 0xffe0 && c <= 0xffe6);
        }
        boolean amongCjkBlocks = c >= 0x2e80 && c <= 0x4dff;
        // Two of these make one flag.
        boolean regionalIndicator = c >= 0x1f1e6 && c <= 0x1f1ff;
        return amongCjkBlocks
                || (Character.isEmojiPresentation(c) && !regionalIndicator)
                || WIDE_SCRIPTS.contains(UnicodeScript.of(c))
                || (block != null && WIDE_BLOCKS.contains(block));
    }
}
