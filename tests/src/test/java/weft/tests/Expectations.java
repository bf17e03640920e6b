package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the comments of a program say about running it. tests/programs/README.md describes them. */
final class Expectations {
    private static final Pattern COMMENT =
            Pattern.compile("// (expect-[a-z]+|options|arguments|workers|seconds|only|process|leaks):(?: (.*))?");
    private static final Pattern PLACED_ERROR = Pattern.compile(":\\d+:\\d+: error: ");
    private static final List<String> EXPECTED = List.of("expect-stdout", "expect-stderr", "expect-exit");

    private final Map<String, List<String>> values = new HashMap<>();

    Expectations(String program) {
        for (String line : program.replace("\uFEFF", "").lines().toList()) {
            Matcher comment = COMMENT.matcher(line);
            if (comment.matches()) {
                if (comment.group(1).startsWith("expect-")) {
                    assertThat(comment.group(1)).isIn(EXPECTED);
                }
                values.computeIfAbsent(comment.group(1), _ -> new ArrayList<>())
                        .add(comment.group(2) == null ? "" : comment.group(2));
            }
        }
    }

    /** False for a file that is only there to be included. */
    boolean expectsAnything() {
        return EXPECTED.stream().anyMatch(values::containsKey);
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    List<String> words(String key) {
        return all(key).stream()
                .flatMap(line -> Pattern.compile("\\s+").splitAsStream(line.strip()))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    Duration limit() {
        return Duration.ofSeconds(number("seconds", 20));
    }

    void check(Transcript run) {
        assertThat(run.status())
                .as("the status, with stderr:%n%s", run.stderr())
                .isEqualTo(number("expect-exit", 0));
        assertThat(run.stdout().lines())
                .as("stdout, with stderr:%n%s", run.stderr())
                .containsExactlyElementsOf(all("expect-stdout"));
        for (String text : all("expect-stderr")) {
            assertThat(run.stderr()).contains(text);
        }
        long placedErrors =
                all("expect-stderr").stream().filter(PLACED_ERROR.asPredicate()).count();
        if (placedErrors > 0) {
            assertThat(run.stderr().lines().filter(PLACED_ERROR.asPredicate()))
                    .as("every compile error is expected")
                    .hasSize((int) placedErrors);
        }
        run.assertNoFaultOfOurs();
    }

    private int number(String key, int fallback) {
        return has(key) ? Integer.parseInt(words(key).getFirst()) : fallback;
    }

    private List<String> all(String key) {
        return values.getOrDefault(key, List.of());
    }
}
