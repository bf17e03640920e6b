package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The archive and the install, made by the real scripts in a clone that is then deleted. The clone's Maven only hands
 * over jars of the classes under test; .ci/run installs with the real one.
 */
class InstallTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Types a line and a Tab into an interactive shell on a pseudo-terminal, and prints the words that it then holds. */
    private static final String COMPLETE = """
            zmodload zsh/zpty
            zpty shell "$1"
            zpty -w shell "$2; echo re''ady"
            zpty -r shell skipped '*ready*'
            shift 2
            for line; do
                zpty -w shell "$line"$'\\t\\001printf "<%s>" \\005; echo :en""d'
                zpty -r shell shown '*:end*'
                print -r -- "<weft>${${shown##*<weft>}%%:end*}"
            done
            zpty -d shell
            """;

    @TempDir
    static Path home;

    private static Transcript install;

    @BeforeAll
    static void installFromACloneAndDeleteIt() throws Exception {
        home = home.toRealPath();
        Files.createDirectory(home.resolve("jars"));
        for (String module : List.of("jit", "runtime", "stdlib", "repl")) {
            pack(module);
        }
        Files.copy(
                classPath()
                        .filter(entry -> entry.getFileName().toString().startsWith("jline"))
                        .findFirst()
                        .orElseThrow(),
                home.resolve("jars/jline.jar"));
        install = shell("""
                mkdir tools 'my clone'
                printf '%s\\n' '#!/bin/sh' 'mkdir -p repl/target/quick/lib' 'cp ~/jars/* repl/target/quick/lib' \\
                    'mv repl/target/quick/lib/repl.jar repl/target/quick' >tools/mvn
                chmod +x tools/mvn
                for part in pom.xml README.md CHANGELOG.md docs scripts; do cp -R "$1/$part" 'my clone'; done
                mkdir -p 'my prefix/lib/weft'
                touch 'my prefix/lib/weft/old.jar' 'my prefix/lib/other.so'
                PATH=$HOME/tools:$PATH 'my clone/scripts/install' 'my prefix'
                mv 'my clone'/target/*.tar.gz .
                rm -r 'my clone' tools jars
                """, Project.ROOT.toString());
        assertThat(install.status()).as(install.stderr()).isZero();
    }

    @Test
    void anInstallReplacesAnEarlierOneAndNothingElse() throws Exception {
        assertThat(install.stdout()).contains("is installed as " + home + "/my prefix/bin/weft");
        assertThat(shell("cd 'my prefix'; echo $(ls -A . lib lib/weft)").stdout())
                .startsWith(".: bin lib share lib: other.so weft lib/weft: classes.aot ")
                .doesNotContain("old.jar");
        assertThat(home.resolve("my prefix/lib/weft/classes.aot")).isNotEmptyFile();
    }

    @Test
    void aScriptWithAShebangRunsThroughALink() throws Exception {
        assertThat(shell("""
                mkdir links
                ln -s '../my prefix/bin/weft' links/weft
                printf '%s\\n' '#!/usr/bin/env weft' 'print(args(), read_line()); exit(3);' >'a script'
                chmod +x 'a script'
                echo é | PATH=$HOME/links:$PATH './a script' 'a  b' --help
                """)).isEqualTo(new Transcript(3, "[\"a  b\", \"--help\"] Some(\"é\")\n", ""));
    }

    @Test
    void theArchiveRunsReadOnlyAndKeepsItsCacheInTheUsersFolder() throws Exception {
        // Root ignores permissions until it gives up the right to.
        String asUser = System.getProperty("user.name").equals("root") ? "setpriv --bounding-set -dac_override" : "";
        assumeTrue(shell("$1 true", asUser).status() == 0);
        Transcript run = shell("""
                mkdir 'read only'
                tar -xzf weft-*.tar.gz -C 'read only'
                chmod -R a-w 'read only'
                trap 'chmod -R u+w "$HOME/read only"' EXIT
                cd 'read only'/*
                [ "$($1 bin/weft --version)" = "Weft ${PWD##*-}" ]
                echo one two | $1 bin/weft share/doc/weft/scripts/examples/wc.lx
                find "$HOME/read only" "$HOME/.cache" -name classes.aot -size +0 | cut -c "$((${#HOME} + 2))-"
                """, asUser);
        assertThat(run.stderr()).isEmpty();
        assertThat(run.stdout()).matches("1 2 8\n\\.cache/weft/.*/lib/weft/classes.aot\n");
    }

    @Test
    void itStartsWhateverCollectorOrArchiveTheUsersJavaOptionsName() throws Exception {
        assertThat(shell("""
                JAVA_TOOL_OPTIONS=-XX:+UseG1GC 'my prefix/bin/weft' -e 'print(1)'
                JDK_JAVA_OPTIONS='-Xss2m -XX:+UseParallelGC' 'my prefix/bin/weft' -e 'print(2)'
                _JAVA_OPTIONS='-XX:+UseG1GC -Xshare:off' 'my prefix/bin/weft' -e 'print(3)'
                """).stdout()).isEqualTo("1\n2\n3\n");
    }

    @Test
    void aLimitOnAddressSpaceBoundsTheHeapOrIsNamed() throws Exception {
        String program =
                "var all = new List<u8[]>(); try { loop all.push(new u8[50_000_000]); } catch (e) { print(e); }";
        assertThat(shell("ulimit -v 3900000; 'my prefix/bin/weft' -e \"$1\"", program))
                .isEqualTo(new Transcript(0, "out of memory\n", ""));
        Transcript refused = shell("ulimit -v 2048000; 'my prefix/bin/weft' -e 'print(1)'");
        assertThat(refused.stderr()).contains("address space", "3072 MiB", "ulimit -v allows 2000 MiB");
        assertThat(refused.status()).isEqualTo(2);
    }

    @Test
    void aPrefixThatCannotWorkIsRefusedBeforeBuilding() throws Exception {
        Files.writeString(home.resolve("file"), "");
        String script = Project.ROOT.resolve("scripts/install").toString();
        assertThat(shell("\"$1\" file/below", script))
                .isEqualTo(new Transcript(2, "", "install: cannot write to file/below\n"));
        assertThat(shell("\"$1\" a:b", script).stderr()).contains("holds a colon");
        assertThat(shell("\"$1\" --help", script).stderr()).startsWith("usage:");
        assertThat(shell("\"$1\"", script).stderr()).startsWith("usage:");
    }

    @Test
    void bashOffersEveryOptionThatHelpLists() throws Exception {
        List<String> listed = Pattern.compile("(?<= )--?[a-z][a-z-]*")
                .matcher(shell("'my prefix/bin/weft' --help").stdout())
                .results()
                .map(MatchResult::group)
                .toList();
        Transcript offered = shell("bash -c \"$1\"", """
                . 'my prefix/share/bash-completion/completions/weft'
                COMP_WORDS=(weft -) COMP_CWORD=1
                _weft 'my prefix/bin/weft'
                printf '%s\\n' "${COMPREPLY[@]}"
                """);
        assertThat(offered.stdout().lines()).contains("--workers", "-e").hasSameElementsAs(listed);
    }

    @Test
    void bashCompletesOptionsAndScripts() throws Exception {
        completes("bash --norc", ". ~/'my prefix/share/bash-completion/completions/weft'");
    }

    @Test
    void zshCompletesOptionsAndScripts() throws Exception {
        completes(
                "zsh -f",
                "bindkey -e; fpath=(~/'my prefix/share/zsh/site-functions' $fpath); autoload compinit; compinit -uD");
    }

    private static void completes(String interactive, String setUp) throws Exception {
        assumeTrue(shell("command -v zsh").status() == 0);
        Files.writeString(home.resolve("unique.lx"), "");
        Transcript run = shell(
                "PATH=\"$HOME/my prefix/bin:$PATH\" TERM=xterm zsh -f -c \"$@\"",
                COMPLETE,
                "zsh",
                interactive,
                setUp,
                "weft --workers 2 --no-o",
                "weft --check uni",
                "weft --workers uni",
                "weft unique.lx --no-o");
        assertThat(run.stdout().lines())
                .as(run.stderr())
                .containsExactly(
                        "<weft><--workers><2><--no-optimise>",
                        "<weft><--check><unique.lx>",
                        "<weft><--workers><uni>",
                        "<weft><unique.lx><--no-o>");
    }

    /** Runs shell commands in the home folder, with no more of this machine than its JDK and its basic tools. */
    private static Transcript shell(String commands, String... arguments) throws IOException, InterruptedException {
        Path script = Files.write(Files.createTempFile(home, "commands", ".sh"), commands.getBytes(UTF_8));
        ProcessBuilder command = new ProcessBuilder("/bin/sh", "-e", script.toString()).directory(home.toFile());
        command.command().addAll(List.of(arguments));
        command.environment().clear();
        command.environment().put("HOME", home.toString());
        command.environment().put("PATH", "/usr/bin:/bin");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return Transcript.of(command, new byte[0], PATIENCE);
    }

    private static Stream<Path> classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(Files::exists);
    }

    /** A module's classes are in folders or in a jar, by how far Maven was asked to go. */
    private static void pack(String module) throws IOException {
        try (var jar = new JarOutputStream(Files.newOutputStream(home.resolve("jars/" + module + ".jar")))) {
            for (Path entry : classPath().toList()) {
                try (FileSystem zip = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
                    add(zip == null ? entry : zip.getPath("/"), "weft/" + module, jar);
                }
            }
        }
    }

    private static void add(Path top, String folder, JarOutputStream jar) throws IOException {
        if (!Files.exists(top.resolve(folder))) {
            return;
        }
        try (Stream<Path> found = Files.find(
                top.resolve(folder),
                Integer.MAX_VALUE,
                (_, file) -> file.isRegularFile(),
                FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : found.toList()) {
                jar.putNextEntry(new JarEntry(top.relativize(file).toString()));
                Files.copy(file, jar);
            }
        }
    }
}
