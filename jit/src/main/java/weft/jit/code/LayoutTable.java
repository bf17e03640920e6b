package weft.jit.code;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The datum in which a library tells its host the numbers that it marks {@code @export}: a constant's value under its
 * name, a raw class's size under its name, and each field's offset under {@code Class.field}.
 */
public final class LayoutTable {
    private static final String SYMBOL = "layout table";

    private LayoutTable() {}

    public static Datum write(Map<String, Long> numbers) {
        StringBuilder text = new StringBuilder();
        numbers.forEach(
                (name, value) -> text.append(name).append(' ').append(value).append('\n'));
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        return new Datum(SYMBOL, bytes, Datum.MINIMUM_ALIGNMENT, false, List.of(), List.of());
    }

    /** The table is a library's last datum. A unit without one exports nothing. */
    public static Map<String, Long> read(ObjectCode library) {
        Map<String, Long> numbers = new HashMap<>();
        if (library.data().isEmpty() || !library.data().getLast().symbol().equals(SYMBOL)) {
            return numbers;
        }
        String text = new String(library.data().getLast().bytes(), StandardCharsets.UTF_8);
        for (int start = 0; start < text.length(); ) {
            int space = text.indexOf(' ', start);
            int end = text.indexOf('\n', space);
            numbers.put(text.substring(start, space), Long.parseLong(text, space + 1, end, 10));
            start = end + 1;
        }
        return numbers;
    }
}
