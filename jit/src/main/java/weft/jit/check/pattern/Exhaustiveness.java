package weft.jit.check.pattern;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.types.Type;

/**
 * Decides whether patterns cover every value of a type, by splitting on one column of them at a time.
 *
 * <p>Rows share their tails, and a set of rows is searched only once. So the alternatives of an or-pattern, which all
 * leave the same tail, do not multiply from column to column.
 */
public final class Exhaustiveness {
    /** The problem is NP-complete, so the search gives up after it has looked at this many rows. */
    private static final int MOST_ROWS = 2_000_000;

    /** The patterns that are left of one arm. Equal only to itself. */
    private static final class Row {
        static final Row END = new Row();

        final Shape first;
        final Row rest;
        final boolean coversAll;

        private Row() {
            first = Shape.ANY;
            rest = this;
            coversAll = true;
        }

        Row(Shape first, Row rest) {
            this.first = first;
            this.rest = rest;
            this.coversAll = first instanceof Shape.Any && rest.coversAll;
        }

        Row after(List<Shape> parts) {
            Row row = this;
            for (Shape part : parts.reversed()) {
                row = new Row(part, row);
            }
            return row;
        }
    }

    /** One alternative in a row's first column, and the row's other columns. */
    private record Head(Shape.Keys keys, Row rest) {}

    private final Span span;
    private final Set<Set<Row>> searched = new HashSet<>();
    private int rowsSeen;

    private Exhaustiveness(Span span) {
        this.span = span;
    }

    /** A value that no pattern matches, written as a pattern; null if there is none. */
    public static @Nullable String missing(Type type, List<Shape> patterns, Span span) {
        Set<Row> rows = new LinkedHashSet<>();
        for (Shape pattern : patterns) {
            rows.add(new Row(pattern, Row.END));
        }
        List<String> found = new Exhaustiveness(span).missingRow(List.of(type), rows);
        return found == null ? null : found.getFirst();
    }

    private @Nullable List<String> missingRow(List<Type> types, Set<Row> rows) {
        if (rows.isEmpty()) {
            return new ArrayList<>(Collections.nCopies(types.size(), "_"));
        }
        rowsSeen += rows.size();
        if (rowsSeen > MOST_ROWS) {
            throw new CompileError(span, "this match is too complex to check", "add an arm for _");
        }
        // The search ends at the first missing value, so rows that were searched before cover everything.
        if (rows.stream().anyMatch(row -> row.coversAll) || !searched.add(rows)) {
            return null;
        }
        List<Head> heads = new ArrayList<>();
        Set<Row> wildcards = new LinkedHashSet<>();
        for (Row row : rows) {
            open(row.first, row.rest, heads, wildcards);
        }
        List<Type> rest = types.subList(1, types.size());
        Domain domain = Domain.of(types.getFirst());
        if (domain == null || heads.isEmpty()) {
            return before("_", missingRow(rest, wildcards));
        }
        NavigableMap<Long, List<Head>> segments = segments(domain, heads);
        Long gap = gap(domain, segments);
        if (gap != null) {
            // Only wildcards match this key. If they cover the other columns, they do so for every key.
            List<String> parts = Collections.nCopies(domain.parts(gap).size(), "_");
            return before(domain.written(gap, parts), missingRow(rest, wildcards));
        }
        for (Map.Entry<Long, List<Head>> segment : segments.entrySet()) {
            List<String> found = missingWithKey(domain, segment.getKey(), segment.getValue(), wildcards, rest);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static void open(Shape shape, Row rest, List<Head> heads, Set<Row> wildcards) {
        switch (shape) {
            case Shape.Any _ -> wildcards.add(rest);
            case Shape.Keys keys -> heads.add(new Head(keys, rest));
            case Shape.Or or -> or.alternatives().forEach(each -> open(each, rest, heads, wildcards));
        }
    }

    /** Cuts a domain wherever a head starts or ends. Maps the first key of each piece to the heads that match it. */
    private static NavigableMap<Long, List<Head>> segments(Domain domain, List<Head> heads) {
        NavigableMap<Long, List<Head>> segments = new TreeMap<>();
        segments.put(domain.first(), new ArrayList<>());
        for (Head head : heads) {
            segments.put(Math.clamp(head.keys.first(), domain.first(), domain.last()), new ArrayList<>());
            if (head.keys.last() >= domain.first() && head.keys.last() < domain.last()) {
                segments.put(head.keys.last() + 1, new ArrayList<>());
            }
        }
        for (Head head : heads) {
            segments.subMap(head.keys.first(), true, head.keys.last(), true)
                    .values()
                    .forEach(matching -> matching.add(head));
        }
        return segments;
    }

    /** A key that no head matches: that of the lowest such value that is not negative, or else of the highest. */
    private static @Nullable Long gap(Domain domain, NavigableMap<Long, List<Head>> segments) {
        long zero = Domain.key(domain.type(), 0);
        Long negative = null;
        for (Map.Entry<Long, List<Head>> segment : segments.entrySet()) {
            if (segment.getValue().isEmpty()) {
                Long next = segments.higherKey(segment.getKey());
                if (next == null || next > zero) {
                    return Math.max(segment.getKey(), zero);
                }
                negative = next - 1;
            }
        }
        return negative;
    }

    /** Searches the rows that match one key, with that key's parts in place of their first column. */
    private @Nullable List<String> missingWithKey(
            Domain domain, long key, List<Head> heads, Set<Row> wildcards, List<Type> rest) {
        List<Type> columns = new ArrayList<>(domain.parts(key));
        int count = columns.size();
        columns.addAll(rest);
        Set<Row> rows = new LinkedHashSet<>();
        heads.forEach(head -> rows.add(head.rest.after(head.keys.parts())));
        wildcards.forEach(row -> rows.add(row.after(Collections.nCopies(count, Shape.ANY))));
        List<String> found = missingRow(columns, rows);
        if (found == null) {
            return null;
        }
        String written = domain.written(key, found.subList(0, count));
        found.subList(0, count).clear();
        return before(written, found);
    }

    private static @Nullable List<String> before(String first, @Nullable List<String> rest) {
        if (rest != null) {
            rest.addFirst(first);
        }
        return rest;
    }
}
