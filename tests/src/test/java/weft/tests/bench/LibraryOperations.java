package weft.tests.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs {@code tests/bench/library} in Weft and in Go, and prints their times side by side. */
final class LibraryOperations {
    private static final List<String> SIZES = List.of("1000", "400000");

    /** How many elements one round of a case handles. */
    private static final String WORK = "400000";

    private record Case(String name, String size) {}

    private record Result(double nanoseconds, String checksum) {}

    private LibraryOperations() {}

    /** Answers whether the checksums agree. */
    static boolean run(Path root, int rounds, boolean withGo) throws IOException, InterruptedException {
        String program = root.resolve("tests/bench/library/operations").toString();
        Map<Case, Result> weft = results(rounds, root.resolve("scripts/weft").toString(), program + ".lx");
        Map<Case, Result> go = withGo ? results(rounds, "go", "run", program + ".go") : Map.of();
        System.out.printf("%n%-34s", "ns per element");
        SIZES.forEach(size -> System.out.printf("%12s %8s %6s", "n=" + size, "Go", "ratio"));
        System.out.println();
        boolean agreed = true;
        for (String name : weft.keySet().stream().map(Case::name).distinct().toList()) {
            System.out.printf("%-34s", name);
            for (String size : SIZES) {
                Result own = weft.get(new Case(name, size));
                Result peer = go.get(new Case(name, size));
                if (own == null || (peer != null && !peer.checksum().equals(own.checksum()))) {
                    System.out.printf("%28s", "WRONG CHECKSUM");
                    agreed = false;
                } else if (peer == null) {
                    System.out.printf(Locale.ROOT, "%12.2f %15s", own.nanoseconds(), "");
                } else {
                    double ratio = peer.nanoseconds() / own.nanoseconds();
                    System.out.printf(Locale.ROOT, "%12.2f %8.2f %6.2f", own.nanoseconds(), peer.nanoseconds(), ratio);
                }
            }
            System.out.println();
        }
        return agreed;
    }

    private static Map<Case, Result> results(int rounds, String... program) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(List.of(WORK, Integer.toString(rounds)));
        command.addAll(SIZES);
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Map<Case, Result> results = new LinkedHashMap<>();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] cells = line.split("\t", -1);
                results.put(new Case(cells[0], cells[1]), new Result(Double.parseDouble(cells[2]), cells[3]));
            }
        }
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", program) + " exited with " + process.exitValue());
        }
        return results;
    }
}
