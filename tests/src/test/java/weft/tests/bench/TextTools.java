package weft.tests.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** The examples wc.lx and grep.lx beside the system's tools, as whole processes, on a file in the page cache. */
final class TextTools {
    private static final long BYTES = 500_000_000;
    private static final int VOCABULARY = 50_000;
    private static final String RARE = "shuttlecock";
    private static final String COMMON = "the";

    private record Time(double wall, double cpu) {}

    private final Path root;
    private final Path folder;
    private final int rounds;

    TextTools(Path root, int rounds) {
        this.root = root;
        this.rounds = rounds;
        folder = root.resolve("target/bench");
    }

    void run() throws IOException, InterruptedException {
        Path text = Files.createDirectories(folder).resolve("text");
        try {
            write(text);
            time("weft --version");
            System.out.printf(
                    "%n%-26s %9s %9s %9s %9s %7s%n",
                    "500 MB, seconds", "weft wall", "CPU", "tool wall", "CPU", "ratio");
            compare("wc FILE", "weft \"$examples/wc.lx\" text", "wc text");
            compare("wc, from a pipe", "cat text | weft \"$examples/wc.lx\"", "cat text | wc");
            for (String word : List.of(RARE, COMMON)) {
                compare(
                        "grep " + word + " FILE",
                        "weft \"$examples/grep.lx\" " + word + " text",
                        "grep -F " + word + " text");
            }
            compare("grep, from a pipe", "cat text | weft \"$examples/grep.lx\" " + RARE, "cat text | grep -F " + RARE);
            compare("wc, of one line", "echo a | weft \"$examples/wc.lx\"", "echo a | wc");
            compare("grep, of one line", "echo a | weft \"$examples/grep.lx\" a", "echo a | grep -F a");
        } finally {
            Files.deleteIfExists(text);
            Files.deleteIfExists(folder.resolve("output"));
        }
    }

    /** Lines of twelve made-up words, of which a few are far commoner than the rest, as in prose. */
    private static void write(Path file) throws IOException {
        Random random = new Random(1);
        String[] words = new String[VOCABULARY];
        for (int i = 0; i < words.length; i++) {
            int[] letters = random.ints(2 + random.nextInt(8), 'a', 'z' + 1).toArray();
            words[i] = new String(letters, 0, letters.length);
        }
        words[20] = COMMON;
        words[VOCABULARY / 10] = RARE;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long written = 0, count = 1; written < BYTES; count++) {
                String word = words[random.nextInt(1 + (VOCABULARY - 1 >> random.nextInt(16)))];
                out.write(word);
                out.write(count % 12 == 0 ? '\n' : ' ');
                written += word.length() + 1;
            }
        }
    }

    private void compare(String name, String ours, String theirs) throws IOException, InterruptedException {
        List<Time> weft = new ArrayList<>();
        List<Time> tool = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            weft.add(time(ours));
            String answer = checksum();
            tool.add(time(theirs));
            if (!answer.equals(checksum())) {
                throw new IOException(name + ": the two outputs differ");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-26s %9.2f %9.2f %9.2f %9.2f %6.2fx%n",
                name,
                median(weft, Time::wall),
                median(weft, Time::cpu),
                median(tool, Time::wall),
                median(tool, Time::cpu),
                median(tool, Time::wall) / median(weft, Time::wall));
    }

    /** Output goes to a file, since grep stops at its first match if it goes to /dev/null. */
    private Time time(String command) throws IOException, InterruptedException {
        Files.deleteIfExists(folder.resolve("output"));
        String[] seconds = bash("TIMEFORMAT='%R %U %S'; time { " + command + "; } >output")
                .lines()
                .toList()
                .getLast()
                .split(" ");
        return new Time(
                Double.parseDouble(seconds[0]), Double.parseDouble(seconds[1]) + Double.parseDouble(seconds[2]));
    }

    /** The system's wc pads its columns. */
    private String checksum() throws IOException, InterruptedException {
        return bash("{ printf ' '; cat output; } | tr -s ' ' | cksum");
    }

    /** The tools are fastest in the C locale. */
    private String bash(String command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("examples", root.resolve("scripts/examples").toString());
        builder.environment().put("PATH", root.resolve("scripts") + ":" + System.getenv("PATH"));
        Process process = builder.start();
        String said = process.inputReader().readAllAsString();
        if (process.waitFor() != 0) {
            throw new IOException(command + ": " + said);
        }
        return said;
    }

    private static double median(List<Time> times, ToDoubleFunction<Time> part) {
        return times.stream().mapToDouble(part).sorted().toArray()[times.size() / 2];
    }
}
