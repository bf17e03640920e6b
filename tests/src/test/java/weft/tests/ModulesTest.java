package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.repl.session.Failure;

/** Builds modules into jars as a user would, and loads them with {@code --module}. */
class ModulesTest {
    private static final String SERVICE = "META-INF/services/weft.jit.hooks.LanguageModule";

    @TempDir
    static Path folder;

    @BeforeAll
    static void buildJars() throws IOException {
        Path example = Project.ROOT.resolve("scripts/examples/coverage");
        Path faulty = folder.resolve("faulty");
        Files.createDirectories(faulty.resolve(SERVICE).getParent());
        Files.writeString(faulty.resolve(SERVICE), "Faulty$Teaching\nFaulty$Parsing\n");
        Path source = Files.writeString(faulty.resolve("Faulty.java"), """
                import weft.jit.hooks.*;
                public class Faulty {
                    public static class Teaching implements LanguageModule {
                        public void teach(Hooks hooks) { throw new IllegalStateException("no lesson today"); }
                    }
                    public static class Parsing implements LanguageModule {
                        public void teach(Hooks hooks) {
                            hooks.grammar().statement("boom", true, (reader, word) -> { throw new Error("bang"); });
                        }
                    }
                }
                """);
        jar("coverage", example, example.resolve("example/Coverage.java"));
        jar("faulty", faulty, source);
    }

    private static void jar(String name, Path root, Path source) {
        String classes = folder.resolve(name + "-classes").toString();
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source.toString());
        tool("jar", "cf", folder.resolve(name + ".jar").toString(), "-C", classes, ".", "-C", root.toString(), SERVICE);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void coverageSeesAnEarlyReturn() {
        Transcript run = Weft.piped(folder, "", "--module", "coverage.jar", "-e", """
                fn sign(i64 n) -> i64 {
                    if (n < 0)
                        return -1;
                    return 1;
                }
                fn main() -> i64 {
                    print(sign(-5));
                    return 3;
                }
                """);
        assertThat(run).isEqualTo(new Transcript(3, "-1\n", "lines run: 2 3 7 8\n"));
    }

    @Test
    void coverageReportsThroughAPanic() {
        Transcript run =
                Weft.piped(folder, "", "--module", "coverage.jar", "-e", "print(1);\npanic(\"stop\");\nprint(2);");
        assertThat(run.status()).isEqualTo(70);
        assertThat(run.stderr()).contains("lines run: 1 2\n", "panic: stop");
    }

    @Test
    void aModuleThatThrowsIsNamedAndTheSessionGoesOn() {
        Transcript run = Weft.piped(folder, "var kept = 41\nboom;\nkept + 1\n", "--module", "faulty.jar");
        run.assertNoFaultOfOurs();
        assertThat(run.stdout()).isEqualTo("42\n");
        assertThat(run.stderr())
                .contains("the module Faulty$Teaching is left out: IllegalStateException: no lesson today")
                .contains("the module faulty.jar failed in Faulty$Parsing: Error: bang");
    }

    @Test
    void aJarThatCannotServeIsRefused() throws IOException {
        Files.writeString(folder.resolve("text.jar"), "not a jar");
        tool("jar", "cf", folder.resolve("empty.jar").toString(), "-C", folder.toString(), "text.jar");
        Map.of(
                        "missing.jar",
                        "cannot read missing.jar",
                        "text.jar",
                        "cannot read text.jar",
                        "empty.jar",
                        "empty.jar names no module")
                .forEach((jar, message) -> assertThatThrownBy(() -> Weft.piped(folder, "", "--module", jar))
                        .isInstanceOf(Failure.class)
                        .hasMessageContaining(message));
    }
}
