package weft.tests.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs {@code tests/bench/growth}, and flags what grows faster than it should. */
public final class Growth {
    public static final String PROGRAM = "tests/bench/growth/growth.lx";

    private static final int SIZE = 10_000;

    /** Ten times the size makes linear work 10 times as long and quadratic work 100. Caches add to the first. */
    private static final double MOST_GROWTH = 40;

    /** An atomic count costs about ten plain ones. */
    private static final double MOST_COST_OF_SHARING = 30;

    /** What an emptied collection may keep for having been ten times as large. */
    private static final long MOST_EXTRA_BYTES = 1 << 20;

    /** What a row's figures are: nanoseconds or bytes. */
    public enum Kind {
        TIME,
        MEMORY
    }

    /** The figures at one size and at ten times that. */
    public record Pair(long small, long large) {
        double growth() {
            return (double) large / Math.max(1, small);
        }
    }

    /** One line of the program's output. */
    public record Row(Kind kind, List<String> operations, String input, Pair local, Pair shared) {
        public static Row parse(String line) {
            String[] cells = line.split("\t", -1);
            return new Row(
                    Kind.valueOf(cells[0]),
                    List.of(cells[1].split(" ", -1)),
                    cells[2],
                    new Pair(Long.parseLong(cells[3]), Long.parseLong(cells[4])),
                    new Pair(Long.parseLong(cells[5]), Long.parseLong(cells[6])));
        }

        public boolean isFlagged() {
            return switch (kind) {
                case TIME ->
                    Math.max(local.growth(), shared.growth()) > MOST_GROWTH || costOfSharing() > MOST_COST_OF_SHARING;
                case MEMORY -> Math.max(local.large - local.small, shared.large - shared.small) > MOST_EXTRA_BYTES;
            };
        }

        private double costOfSharing() {
            return (double) shared.large / Math.max(1, local.large);
        }

        String text() {
            return String.format(
                    Locale.ROOT,
                    "%-4s %9.1f %s %6.1f %6.1f %7.1f  %s%s",
                    isFlagged() ? "FLAG" : "",
                    local.large / 1e3,
                    kind == Kind.TIME ? "us" : "kB",
                    local.growth(),
                    shared.growth(),
                    costOfSharing(),
                    String.join(" ", operations),
                    input.isEmpty() ? "" : ": " + input);
        }
    }

    private Growth() {}

    /** Answers whether nothing was flagged. */
    static boolean run(Path root, int rounds) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        root.resolve("scripts/weft").toString(),
                        "--workers=1",
                        root.resolve(PROGRAM).toString(),
                        Integer.toString(SIZE),
                        Integer.toString(rounds))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        System.out.printf(
                Locale.ROOT,
                "%ngrowth from %,d to %,d elements%n%17s %6s %6s %7s%n",
                SIZE,
                10 * SIZE,
                "local, large",
                "local",
                "shared",
                "sharing");
        List<Row> rows = new ArrayList<>();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                rows.add(Row.parse(line));
                System.out.println(rows.getLast().text());
            }
        }
        if (process.waitFor() != 0) {
            throw new IOException(PROGRAM + " exited with " + process.exitValue());
        }
        long flagged = rows.stream().filter(Row::isFlagged).count();
        System.out.println(flagged + " of " + rows.size() + " cases flagged");
        return flagged == 0;
    }
}
