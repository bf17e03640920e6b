package weft.jit.check.pattern;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Decides whether patterns cover every value of a type, by splitting on one column of them at a time. */
public final class Exhaustiveness {
    /** A pattern without its names: a variant's index or a boolean's value, and its parts. */
    public record Shape(int head, List<Shape> parts) {}

    /** The head of a number or a string. No list of those covers its type. */
    static final int LITERAL = -2;

    static final Shape ANY = new Shape(-1, List.of());

    private record Constructor(String name, List<Type> parts) {}

    private Exhaustiveness() {}

    /** A value that no pattern matches, written as a pattern; null if there is none. */
    public static @Nullable String missing(Type type, List<Shape> patterns) {
        List<String> found =
                missingRow(List.of(type), patterns.stream().map(List::of).toList());
        return found == null ? null : found.getFirst();
    }

    private static @Nullable List<String> missingRow(List<Type> types, List<List<Shape>> rows) {
        if (rows.stream().anyMatch(row -> row.stream().allMatch(ANY::equals))) {
            return null;
        }
        if (types.isEmpty()) {
            return new ArrayList<>();
        }
        List<Constructor> constructors = constructors(types.getFirst());
        List<Type> rest = types.subList(1, types.size());
        Map<Integer, List<List<Shape>>> byHead = rows.stream()
                .collect(Collectors.groupingBy(row -> row.getFirst().head()));
        if (constructors.isEmpty()
                || rows.stream().allMatch(row -> row.getFirst().equals(ANY))) {
            List<String> found = missingRow(rest, specialise(byHead, ANY.head(), 0));
            if (found != null) {
                found.addFirst("_");
            }
            return found;
        }
        for (int head = 0; head < constructors.size(); head++) {
            Constructor constructor = constructors.get(head);
            List<Type> columns = new ArrayList<>(constructor.parts());
            columns.addAll(rest);
            List<String> found = missingRow(
                    columns, specialise(byHead, head, constructor.parts().size()));
            if (found != null) {
                List<String> parts = found.subList(0, constructor.parts().size());
                String written = constructor.name() + (parts.isEmpty() ? "" : "(" + String.join(", ", parts) + ")");
                parts.clear();
                found.addFirst(written);
                return found;
            }
        }
        return null;
    }

    private static List<Constructor> constructors(Type type) {
        if (type instanceof EnumType choice) {
            return choice.variants().stream()
                    .map(variant -> new Constructor(variant.name(), variant.payload()))
                    .toList();
        }
        return type == Primitive.BOOL
                ? List.of(new Constructor("false", List.of()), new Constructor("true", List.of()))
                : List.of();
    }

    /** The rows that can match a value with that head, with its parts in place of their first column. */
    private static List<List<Shape>> specialise(Map<Integer, List<List<Shape>>> byHead, int head, int parts) {
        List<List<Shape>> kept = new ArrayList<>();
        for (int matching : head == ANY.head() ? List.of(head) : List.of(head, ANY.head())) {
            for (List<Shape> row : byHead.getOrDefault(matching, List.of())) {
                Shape first = row.getFirst();
                List<Shape> opened =
                        new ArrayList<>(first.equals(ANY) ? Collections.nCopies(parts, ANY) : first.parts());
                opened.addAll(row.subList(1, row.size()));
                kept.add(opened);
            }
        }
        return kept;
    }
}
