package weft.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.repl.Main;
import weft.tests.Project;

/** The compiler's output is a function of its input. The other JVM hashes objects differently and has another locale. */
class DeterminismTest {
    @Test
    void everyProgramCompilesToTheSameBytesInAnotherJvm(@TempDir Path folder) throws IOException, InterruptedException {
        Path output = folder.resolve("fingerprints");
        Process other = start(output, 0, CompiledPrograms.class);
        List<String> here = CompiledPrograms.fingerprints();
        assertThat(linesOf(other, output)).isEqualTo(here);
    }

    @Test
    void theListingIsTheSameOnEveryRun(@TempDir Path folder) throws IOException, InterruptedException {
        String program = Project.ROOT.resolve("tests/bench/lx/select.lx").toString();
        Process first = start(folder.resolve("first"), 0, Main.class, "--dump-asm", program);
        Process second = start(folder.resolve("second"), 3, Main.class, "--dump-asm", program);
        assertThat(linesOf(first, folder.resolve("first")))
                .hasSizeGreaterThan(100)
                .isEqualTo(linesOf(second, folder.resolve("second")));
    }

    /** {@code hashing} picks one of HotSpot's ways of making identity hash codes. */
    private static Process start(Path output, int hashing, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=" + hashing,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Duser.language=tr",
                "-Dweft.root=" + Project.ROOT,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    private static List<String> linesOf(Process process, Path output) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("the other JVM ends")
                    .isTrue();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
