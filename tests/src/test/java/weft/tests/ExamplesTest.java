package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs in scripts/examples. */
class ExamplesTest {
    private static final Path EXAMPLES = Project.ROOT.resolve("scripts/examples");

    @TempDir
    Path folder;

    @Test
    void eachIsListedAndRunHere() throws IOException {
        String listed = Files.readString(Project.ROOT.resolve("docs/examples.md"));
        String tests = Files.readString(Project.ROOT.resolve("tests/src/test/java/weft/tests/ExamplesTest.java"));
        assertThat(EXAMPLES.toFile().list((_, name) -> name.endsWith(".lx")))
                .isNotEmpty()
                .allMatch(name -> listed.contains("/" + name + ")") && tests.contains('"' + name + '"'));
    }

    @Test
    void wcCountsAcrossBlocks() throws IOException {
        String text = text();
        String big = file("big", text);
        String empty = file("empty", "");
        String counts = "%d %d %d"
                .formatted(
                        text.chars().filter(c -> c == '\n').count(),
                        text.strip().split("\\s+").length,
                        text.getBytes(UTF_8).length);
        assertThat(run("wc.lx", big, folder + "/missing", empty))
                .isEqualTo(new Transcript(
                        1,
                        counts + " " + big + "\n0 0 0 " + empty + "\n" + counts + " total\n",
                        "wc: cannot read " + folder + "/missing: No such file or directory\n"));
    }

    @Test
    void grepKeepsTheOrderAcrossBlocks() throws IOException {
        String text = text();
        String expected = text.lines()
                .filter(line -> line.contains("weft é"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        assertThat(run("grep.lx", "weft é", file("big", text))).isEqualTo(new Transcript(0, expected, ""));
    }

    @Test
    void grepWalksFoldersAndEndsAsGrepDoes() throws IOException {
        String first = file("a", "one\n\ntwo two");
        String second = file("b/c", "two\r\n");
        assertThat(output("grep.lx", "two", folder.toString())).isEqualTo(first + ":two two\n" + second + ":two\r\n");
        assertThat(output("grep.lx", "", first)).isEqualTo("one\n\ntwo two\n");
        assertThat(run("grep.lx", "three", first).status()).isEqualTo(1);
        assertThat(run("grep.lx", "two", folder + "/missing", first).status()).isEqualTo(2);
        assertThat(run("grep.lx").stderr()).startsWith("usage:");
    }

    @Test
    void standardInputIsReadInBoundedMemory() throws Exception {
        byte[] input = ("x".repeat(999) + "\n").repeat(20_000).concat("the end").getBytes(UTF_8);
        assertThat(piped(input, "wc.lx")).isEqualTo(new Transcript(0, "20000 20002 20000007\n", ""));
        assertThat(piped(input, "grep.lx", "end")).isEqualTo(new Transcript(0, "the end\n", ""));
    }

    @Test
    void topWords() throws IOException {
        assertThat(output("top_words.lx", file("text", "To be or\nnot to be to\n".repeat(20_000))))
                .isEqualTo("   60000 to\n   40000 be\n   20000 not\n   20000 or\n");
    }

    @Test
    void workerPool() {
        assertThat(output("worker_pool.lx")).isEqualTo("""
                600851475143: 71 * 839 * 1471 * 6857
                2027: 2027
                twelve: not a whole number above 1
                4294967297: 641 * 6700417
                1001: 7 * 11 * 13
                """);
    }

    @Test
    void pipeline() {
        // On a loaded machine any page may time out.
        assertThat(output("pipeline.lx")).matches(".* home\n.* news\n 20 bytes: no answer from stuck\n.* about\n");
    }

    @Test
    void actor() {
        assertThat(output("actor.lx")).isEqualTo("ada has 10, bob has 990, 67 transfers were refused\n");
    }

    @Test
    void philosophers() {
        assertThat(output("philosophers.lx")).isEqualTo("meals eaten: [20, 20, 20, 20, 20]\n");
        Transcript naive = run("philosophers.lx", "naive");
        assertThat(naive.stderr()).contains("deadlock: lock cycle");
        assertThat(naive.status()).isEqualTo(70);
    }

    @Test
    void mandelbrot() {
        List<String> rows = output("mandelbrot.lx", "40").lines().toList();
        assertThat(rows).hasSize(15).allMatch(row -> row.length() == 40).isEqualTo(rows.reversed());
        assertThat(rows.get(7)).matches(" {3}@{30}[^@]{7}");
    }

    @Test
    void queens() {
        assertThat(output("queens.lx", "8")).isEqualTo("8 queens: 92 solutions\n");
        assertThat(run("queens.lx", "many").status()).isEqualTo(2);
    }

    @Test
    void firstAnswer() {
        assertThat(output("first_answer.lx")).isEqualTo("answered by near\nconnections left open: 0\n");
    }

    @Test
    void sieve() {
        assertThat(output("sieve.lx", "1000"))
                .isEqualTo("168 primes below 1000, ending with [971, 977, 983, 991, 997]\n");
    }

    @Test
    void ownChannel() {
        assertThat(output("own_channel.lx")).isEqualTo("1000 squares add up to 333833500\n");
    }

    @Test
    void crawlerFollowsCyclesOnceAndReportsWhatIsMissing() throws IOException {
        String inner = file("docs/b.md", "[back](../a.md#top) [lost](./c.md)");
        assertThat(run("crawler.lx", file("a.md", "[b](docs/b.md) [here](#top) [mail](mailto:x)")))
                .isEqualTo(new Transcript(1, inner + ": ./c.md is missing\npages: 2, broken links: 1\n", ""));
    }

    @Test
    void crawlerFindsNoBrokenLinkInTheManual() {
        assertThat(run("crawler.lx", Project.ROOT.resolve("README.md").toString())
                        .stdout())
                .endsWith("broken links: 0\n");
    }

    /** Several blocks of lines, one line longer than a block, and no last newline. */
    private static String text() {
        List<String> pieces = List.of("weft", "é", " ", " ", "\t", "\n", "warp and ");
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 400_000; i++) {
            text.append(i == 200_000 ? "x".repeat(300_000) + "weft é" : pieces.get(random.nextInt(pieces.size())));
        }
        return text + "weft é";
    }

    private String file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static String output(String example, String... arguments) {
        Transcript run = run(example, arguments);
        assertThat(run).isEqualTo(new Transcript(0, run.stdout(), ""));
        return run.stdout();
    }

    private static Transcript run(String example, String... arguments) {
        return Weft.inProcess(EXAMPLES, words("64m", example, arguments), new byte[0], Weft.PATIENCE, true);
    }

    private static Transcript piped(byte[] input, String example, String... arguments) throws Exception {
        return Transcript.of(Weft.process(EXAMPLES, words("12m", example, arguments)), input, Weft.PATIENCE);
    }

    private static List<String> words(String heap, String example, String... arguments) {
        List<String> words = new ArrayList<>(List.of("--workers", "3", "--max-heap", heap, example));
        words.addAll(List.of(arguments));
        return words;
    }
}
