package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process of Weft's whose streams are pipes, which a test reads when it chooses. It is killed if it lasts too long. */
final class Running implements AutoCloseable {
    private final Process process;

    Running(ProcessBuilder command) throws IOException {
        process = command.start();
        CompletableFuture.delayedExecutor(Weft.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(this::close);
    }

    Running(Path directory, String... arguments) throws IOException {
        this(Weft.process(directory, List.of(arguments)));
    }

    void type(String text) throws IOException {
        process.outputWriter(UTF_8).append(text).flush();
    }

    void awaitError(String line) throws IOException {
        assertThat(process.errorReader(UTF_8).readLine()).isEqualTo(line);
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void closeStdout() throws IOException {
        process.getInputStream().close();
    }

    /** Waits for its end without reading anything. */
    int status() throws InterruptedException {
        return process.waitFor();
    }

    /** Reads the rest of stdout, and then of stderr. */
    Transcript finish() throws IOException, InterruptedException {
        String out = process.inputReader(UTF_8).readAllAsString();
        String errors = process.errorReader(UTF_8).readAllAsString();
        return new Transcript(status(), out, errors);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
