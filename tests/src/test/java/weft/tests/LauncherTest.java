package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, in a project whose Maven and JDKs are small scripts that say how they were called. */
class LauncherTest {
    private static final String MAVEN = """
            echo "$JAVA_HOME" >>builds.log
            echo chatter
            cat >/dev/null
            [ ! -e slow ] || sleep 1
            [ ! -e broken ] || exit 1
            mkdir -p repl/target/quick/lib
            touch repl/target/quick/repl.jar repl/target/quick/lib/jit.jar
            """;

    private static final String JAVA = """
            printf '%s\\n' "$@" >java.arguments
            case $* in
                *AOTMode=record*) echo "$0" >>training.log; echo chatter; [ ! -e no-training ]; exit ;;
                *AOTMode=create*) echo "$*" >create.arguments; for last; do :; done; echo classes >"${last#*=}"; exit ;;
            esac
            echo "$0"
            pwd
            echo "$LC_ALL"
            while [ "$1" != weft.repl.Main ]; do shift; done
            shift
            for argument; do echo "[$argument]"; done
            cat
            exit 7
            """;

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private Path project;
    private Path launcher;
    private Path source;
    private Path installed;

    @BeforeEach
    void makeProject() throws Exception {
        folder = folder.toRealPath();
        project = folder.resolve("my project");
        launcher = project.resolve("scripts/weft");
        Files.createDirectories(launcher.getParent());
        for (String script : List.of("scripts/weft", "scripts/jdk.sh", "scripts/build.sh", "scripts/launch.sh")) {
            Files.copy(Project.ROOT.resolve(script), project.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        source = Files.createDirectories(project.resolve("jit/src/main")).resolve("A.java");
        Files.writeString(source, "");
        Path tools = folder.resolve("tools");
        script(tools.resolve("mvn"), MAVEN);
        for (String tool :
                List.of("readlink", "find", "ln", "rm", "mkdir", "cp", "mv", "cat", "date", "sleep", "touch")) {
            script(tools.resolve(tool), "PATH=/usr/bin:/bin exec " + tool + " \"$@\"");
        }
        installed = jdk("usual folder/b-new", "25.0.1");
        jdk("usual folder/a-old", "1.8.0_402");
        environment.put("PATH", tools.toString());
        environment.put("LANG", "C");
        environment.put("WEFT_JDK_FOLDERS", installed.getParent().toString());
    }

    @Test
    void passesArgumentsInputAndStatusThroughAndBuildsOnStderrOnly() throws Exception {
        Transcript run = launch("-e", "a  b", "", "*");
        assertThat(run.stdout().lines())
                .containsExactly(
                        installed + "/bin/java", folder.toString(), "C.UTF-8", "[-e]", "[a  b]", "[]", "[*]", "typed");
        assertThat(run.stderr()).contains("building");
        assertThat(run.status()).isEqualTo(7);
        assertThat(builds()).containsExactly(installed.toString());
    }

    @Test
    void aClosedStandardInputReadsAsEmpty() throws Exception {
        launch();
        ProcessBuilder command = new ProcessBuilder("/bin/sh", "-c", "exec \"$0\" <&-", launcher.toString());
        command.directory(folder.toFile()).environment().clear();
        command.environment().putAll(environment);
        Transcript run = Transcript.of(command, new byte[0], Weft.PATIENCE);
        assertThat(run.stderr()).isEmpty();
        assertThat(run.status()).isEqualTo(7);
    }

    @Test
    void rebuildsOnlyWhenASourceIsChangedOrDeleted() throws Exception {
        launch();
        assertThat(launch().stderr()).isEmpty();
        Files.writeString(source, "changed");
        launch();
        assertThat(builds()).hasSize(2);
        Files.delete(source);
        launch();
        launch();
        assertThat(builds()).hasSize(3);
    }

    @Test
    void prefersJavaHomeThenThePath() throws Exception {
        Path onPath = jdk("on path", "26-ea");
        Files.createSymbolicLink(folder.resolve("tools/java"), onPath.resolve("bin/java"));
        environment.put("JAVA_HOME", jdk("home", "25").toString());
        assertThat(launch().stdout()).startsWith(folder + "/home/bin/java");
        environment.put("JAVA_HOME", jdk("old home", "17.0.2").toString());
        assertThat(launch().stdout()).startsWith(onPath + "/bin/java");
    }

    @Test
    void saysHowToGetAJdk() throws Exception {
        Files.delete(installed.resolve("bin/javac"));
        Transcript run = launch();
        assertThat(run.stderr()).contains("no JDK of version 25", "adoptium.net");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void saysHowToGetMaven() throws Exception {
        Files.delete(folder.resolve("tools/mvn"));
        assertThat(launch().stderr()).contains("needs Maven");
        assertThat(project.resolve("target/launcher")).isDirectoryNotContaining("glob:**/lock");
    }

    @Test
    void worksThroughAChainOfLinks() throws Exception {
        Files.createSymbolicLink(folder.resolve("tools/first"), Path.of("../my project/scripts/weft"));
        launcher = Files.createSymbolicLink(folder.resolve("second"), folder.resolve("tools/first"));
        assertThat(launch().status()).isEqualTo(7);
    }

    @Test
    void showsAFailedBuildAndTriesAgain() throws Exception {
        Path broken = Files.createFile(project.resolve("broken"));
        Transcript run = launch();
        assertThat(run.stdout()).isEmpty();
        assertThat(run.stderr()).contains("chatter", "the build failed");
        Files.delete(broken);
        assertThat(launch().status()).isEqualTo(7);
    }

    @Test
    void twoLaunchesAtOnceBuildOnce() throws Exception {
        Files.createFile(project.resolve("slow"));
        try (var pool = Executors.newFixedThreadPool(2)) {
            for (var run :
                    Stream.generate(() -> pool.submit(() -> launch())).limit(2).toList()) {
                assertThat(run.get().status()).isEqualTo(7);
            }
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void breaksTheLockOfADeadLaunch() throws Exception {
        Path lock = Files.createDirectories(project.resolve("target/launcher")).resolve("lock");
        Files.createSymbolicLink(lock, Path.of("2147483646"));
        assertThat(launch().status()).isEqualTo(7);
    }

    @Test
    void theAotCacheIsMadeSilentlyAndAgainIfDamagedOrFromAnotherJdk() throws Exception {
        assertThat(launch().stdout()).doesNotContain("chatter");
        launch();
        assertThat(folder.resolve("training.log")).content().hasLineCount(1);
        Path cache = cacheUsed().orElseThrow();
        Files.writeString(cache, "damaged");
        Files.setLastModifiedTime(cache, FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(launch().stderr()).isEmpty();
        assertThat(cache).hasContent("classes");
        environment.put("JAVA_HOME", jdk("home", "26").toString());
        launch();
        assertThat(folder.resolve("training.log")).content().hasLineCount(3);
    }

    @Test
    void theAotCacheIsMadeAgainForJarsOfAnEarlierDate() throws Exception {
        launch();
        Files.setLastModifiedTime(cacheUsed().orElseThrow().resolveSibling("repl.jar"), FileTime.from(Instant.EPOCH));
        launch();
        launch();
        assertThat(folder.resolve("training.log")).content().hasLineCount(2);
    }

    @Test
    void aCacheThatCannotBeMadeIsSkippedAndTriedAgain() throws Exception {
        Path obstacle = Files.createFile(folder.resolve("no-training"));
        launch();
        Transcript run = launch();
        assertThat(run.status()).isEqualTo(7);
        assertThat(run.stderr()).isEmpty();
        assertThat(cacheUsed()).isEmpty();
        Files.delete(obstacle);
        launch();
        assertThat(cacheUsed().orElseThrow()).hasContent("classes");
    }

    @Test
    void aCacheThatKeepsFailingIsTriedOnceAnHour() throws Exception {
        Path obstacle = Files.createFile(folder.resolve("no-training"));
        for (int i = 0; i < 5; i++) {
            launch();
        }
        assertThat(folder.resolve("training.log")).content().hasLineCount(3);
        Files.delete(obstacle);
        Path builds = project.resolve("target/launcher");
        Path failures =
                builds.resolve(Files.readString(builds.resolve("current")).strip() + "/classes.aot.failures");
        Files.setLastModifiedTime(failures, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
        launch();
        assertThat(cacheUsed()).isPresent();
        assertThat(failures).doesNotExist();
    }

    @Test
    void theCacheIsMadeWithoutMachineCode() throws Exception {
        launch();
        assertThat(folder.resolve("create.arguments"))
                .content()
                .contains("-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching");
    }

    @Test
    void hugePagesAreAskedForOnlyWhereTheyAreOfTwoMebibytes() throws Exception {
        Path size = folder.resolve("page size");
        Path script = project.resolve("scripts/launch.sh");
        Files.writeString(
                script,
                Files.readString(script)
                        .replace("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size", "'" + size + "'"));
        launch();
        assertThat(javaArguments()).doesNotContain("-XX:+UseTransparentHugePages");
        Files.writeString(size, (512 << 20) + "\n");
        launch();
        assertThat(javaArguments()).doesNotContain("-XX:+UseTransparentHugePages");
        Files.writeString(size, (2 << 20) + "\n");
        launch();
        assertThat(javaArguments()).contains("-XX:+UseTransparentHugePages");
    }

    private List<String> javaArguments() throws IOException {
        return Files.readAllLines(folder.resolve("java.arguments"));
    }

    private Optional<Path> cacheUsed() throws IOException {
        return javaArguments().stream()
                .filter(argument -> argument.startsWith("-XX:AOTCache="))
                .map(argument -> Path.of(argument.split("=", 2)[1]))
                .findFirst();
    }

    private Transcript launch(String... arguments) throws Exception {
        ProcessBuilder command = new ProcessBuilder(launcher.toString()).directory(folder.toFile());
        command.command().addAll(List.of(arguments));
        command.environment().clear();
        command.environment().putAll(environment);
        return Transcript.of(command, "typed\n".getBytes(UTF_8), Duration.ofSeconds(60));
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(project.resolve("builds.log"));
    }

    private Path jdk(String name, String version) throws IOException {
        Path home = folder.resolve(name);
        script(home.resolve("bin/java"), JAVA);
        script(home.resolve("bin/javac"), "");
        Files.writeString(
                home.resolve("release"), "JAVA_VERSION_DATE=\"2030-01-01\"\nJAVA_VERSION=\"" + version + "\"\n");
        return home;
    }

    private static void script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
