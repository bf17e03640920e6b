package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the examples in README.md and docs/. The word after a block's opening fence says what it is:
 *
 * <ul>
 *   <li>{@code lx}: a whole script. It must succeed, and print the {@code output} block that follows it, if one does. If
 *       that block is {@code error}, it must fail with those lines among its stderr.
 *   <li>{@code weft}: a session. Lines after a prompt are typed, and the others are what stdout and stderr show.
 *   <li>Any other, such as {@code lx fragment}, {@code sh} or {@code text}, is not run.
 * </ul>
 *
 * In what is expected, {@code ...} stands for any text, over any number of lines.
 */
class DocumentsTest {
    private static final Pattern BLOCK = Pattern.compile("^```(.*?)\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern PROMPT = Pattern.compile("(weft>|    \\|)( |$)");

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        List<Path> pages = Stream.of("README.md", "docs")
                .filter(path -> Files.exists(Project.ROOT.resolve(path)))
                .flatMap(path -> Project.files(path).stream())
                .filter(page -> page.toString().endsWith(".md"))
                .toList();
        for (Path page : pages) {
            String text = Files.readString(page);
            List<MatchResult> blocks = BLOCK.matcher(text).results().toList();
            for (int i = 0; i < blocks.size(); i++) {
                MatchResult block = blocks.get(i);
                MatchResult next = blocks.get(Math.min(i + 1, blocks.size() - 1));
                String name = Project.ROOT.relativize(page) + ":"
                        + (text.substring(0, block.start()).lines().count() + 1);
                switch (block.group(1)) {
                    case "lx" ->
                        tests.add(DynamicTest.dynamicTest(
                                name, () -> script(name, block.group(2), next.group(1), next.group(2))));
                    case "weft" -> tests.add(DynamicTest.dynamicTest(name, () -> session(name, block.group(2))));
                    default -> {}
                }
            }
        }
        return tests;
    }

    private static void script(String name, String code, String nextKind, String next) {
        Transcript run = Weft.piped(Project.ROOT, "", "-e", code);
        run.assertNoFaultOfOurs();
        if (nextKind.equals("error")) {
            assertThat(run.status()).as(name).isNotZero();
            assertThat(run.stderr()).as(name).containsPattern(pattern(next.strip()));
        } else {
            assertThat(run.status()).as("%s: %s", name, run.stderr()).isZero();
        }
        if (nextKind.equals("output")) {
            assertThat(run.stdout()).as(name).matches(pattern(next));
        }
    }

    private static void session(String name, String transcript) {
        StringBuilder typed = new StringBuilder();
        StringBuilder shown = new StringBuilder();
        for (String line : transcript.lines().toList()) {
            var prompt = PROMPT.matcher(line);
            (prompt.lookingAt() ? typed : shown)
                    .append(prompt.lookingAt() ? line.substring(prompt.end()) : line)
                    .append('\n');
        }
        assertThat(Weft.merged(Project.ROOT, typed.toString().getBytes(UTF_8)))
                .as(name)
                .matches(pattern(shown.toString()));
    }

    private static Pattern pattern(String expected) {
        String regex =
                Stream.of(expected.split("\\.\\.\\.", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile(regex, Pattern.DOTALL);
    }
}
