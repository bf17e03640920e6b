package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** What one run printed, and how it ended. */
record Transcript(int status, String stdout, String stderr) {
    /** Runs a process to its end. Its streams are files, so that neither side can block the other. */
    static Transcript of(ProcessBuilder command, byte[] stdin, Duration limit)
            throws IOException, InterruptedException {
        Path in = Files.write(Files.createTempFile("weft", ".in"), stdin);
        Path out = Files.createTempFile("weft", ".out");
        Path err = Files.createTempFile("weft", ".err");
        Process process = command.redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            if (!process.waitFor(limit)) {
                throw new AssertionError(
                        "no end in " + limit.toSeconds() + " s, after printing:\n" + text(out) + text(err));
            }
            return new Transcript(process.exitValue(), text(out), text(err));
        } finally {
            process.destroyForcibly();
            Files.delete(in);
            Files.delete(out);
            Files.delete(err);
        }
    }

    void assertNoFaultOfOurs() {
        assertThat(stderr).doesNotContainPattern("\\.java:\\d+\\)|java\\.lang\\.|hs_err|internal \\w+ error");
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
