package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.repl.Batch;
import weft.repl.Main;
import weft.repl.Options;
import weft.repl.StreamConsole;
import weft.repl.session.Session;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;

/** Runs a command line of Weft's, in this JVM or in one of its own. */
final class Weft {
    static final Duration PATIENCE = Duration.ofSeconds(40);

    private Weft() {}

    /** The words that start Weft from the classes under test. */
    static List<String> command(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(arguments);
        return words;
    }

    static ProcessBuilder process(Path directory, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(command(arguments)).directory(directory.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder;
    }

    /** Pipes text into a session in this JVM. */
    static Transcript piped(Path directory, String text, String... arguments) {
        return inProcess(directory, List.of(arguments), text.getBytes(UTF_8), PATIENCE, false);
    }

    /** With {@code checkLeaks}, a run that succeeds must leave nothing allocated but what its globals hold. */
    static Transcript inProcess(
            Path directory, List<String> arguments, byte[] stdin, Duration limit, boolean checkLeaks) {
        return run(
                directory,
                arguments,
                stdin,
                limit,
                checkLeaks,
                new ByteArrayOutputStream(),
                new ByteArrayOutputStream(),
                _ -> {});
    }

    /** Runs a script, with a check for leaks and a search for garbage cycles at every allocation. */
    static Transcript alwaysCollecting(String program, String... options) {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-e", program));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Duration limit = PATIENCE.multipliedBy(3);
        return run(Path.of(""), arguments, new byte[0], limit, true, out, err, Machine::collectAlways);
    }

    /** What a piped session writes to both its streams, in the order that it does. */
    static String merged(Path directory, byte[] stdin) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        return run(directory, List.of(), stdin, PATIENCE, false, both, both, _ -> {})
                .stdout();
    }

    private static Transcript run(
            Path directory,
            List<String> arguments,
            byte[] stdin,
            Duration limit,
            boolean checkLeaks,
            ByteArrayOutputStream out,
            ByteArrayOutputStream err,
            Consumer<Machine> setUp) {
        StreamConsole console = new StreamConsole(out, err);
        Options options = Options.parse(arguments);
        try (Session session =
                new Session(options.machine(MachineOptions.Output.LISTENER), options.compiler(), directory, console)) {
            setUp.accept(session.machine());
            Batch batch = new Batch(session, new ByteArrayInputStream(stdin), console);
            int status = assertTimeoutPreemptively(
                    limit,
                    () -> batch.run(options),
                    () -> "no end, after printing:\n" + out.toString(UTF_8) + err.toString(UTF_8));
            if (checkLeaks && status == 0) {
                assertThat(session.machine().leaks()).as("objects leaked").isEmpty();
            }
            return new Transcript(status, out.toString(UTF_8), err.toString(UTF_8));
        }
    }
}
