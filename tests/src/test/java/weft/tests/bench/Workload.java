package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * A row of workloads.tsv.
 *
 * @param kind concurrent, primitive, sequential or varied
 * @param checksum what every contender must print; empty at an unusual size, where they must only agree
 */
record Workload(String name, String kind, long size, OptionalLong checksum, List<String> peers) {
    static List<Workload> readAll(Path root) throws IOException {
        return Files.readAllLines(root.resolve("tests/bench/peers/workloads.tsv")).stream()
                .skip(1)
                .map(Workload::parse)
                .toList();
    }

    private static Workload parse(String row) {
        String[] cells = row.split("\t");
        return new Workload(
                cells[0],
                cells[1],
                Long.parseLong(cells[2]),
                OptionalLong.of(Long.parseLong(cells[3])),
                List.of(cells[4].split(",")));
    }

    boolean concurrent() {
        return kind.equals("concurrent") || kind.equals("primitive");
    }

    Workload withSize(long n) {
        return n == size ? this : new Workload(name, kind, n, OptionalLong.empty(), peers);
    }

    /** How many round trips, items, forks or tasks a concurrent workload's time is spread over. */
    long operations() {
        if (!name.equals("forkjoin")) {
            return size;
        }
        long previous = 1;
        long fibonacci = 1;
        for (long i = 1; i < size; i++) {
            long next = previous + fibonacci;
            previous = fibonacci;
            fibonacci = next;
        }
        return Math.max(fibonacci - 1, 1);
    }
}
