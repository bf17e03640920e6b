package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Lexeme;

/**
 * Damages the test programs a few tokens at a time, for the {@link FuzzTarget}. {@code -Dmutants=N} and {@code -Dseed=N} make
 * a longer or another run, and {@code -Dareas=A,B} chooses the folders.
 */
class MutatedProgramsTest {
    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void aDamagedProgramCompilesOrIsRefused() throws IOException {
        List<String> programs = new ArrayList<>();
        for (String area : System.getProperty("areas", "language,library,teaching,concurrency,errors,values")
                .split(",")) {
            for (Path file : Project.files("tests/programs/" + area)) {
                if (file.toString().endsWith(".lx") && !file.endsWith("nesting.lx")) {
                    programs.add(Files.readString(file));
                }
            }
        }
        Map<String, String> faults = new TreeMap<>();
        for (int i = Integer.getInteger("mutants", 300); i > 0; i--) {
            String text = programs.get(random.nextInt(programs.size()));
            StringBuilder changes = new StringBuilder();
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                text = mutate(text, changes);
            }
            try {
                FuzzTarget.compilesOrIsRefused(text);
            } catch (RuntimeException | AssertionError | StackOverflowError fault) {
                faults.putIfAbsent(fault.getClass() + " at " + fault.getStackTrace()[0], fault.getMessage() + changes);
            }
        }
        assertThat(faults).isEmpty();
    }

    /** Most edits put a token where one of its kind stood, so that they get past the parser. */
    private String mutate(String text, StringBuilder changes) {
        List<Lexeme> tokens = Lexeme.scan(text, new Grammar()).stream()
                .filter(token -> token.kind() != Lexeme.Kind.COMMENT)
                .toList();
        Lexeme victim = any(tokens);
        Lexeme other = random.nextInt(4) == 0
                ? any(tokens)
                : any(tokens.stream()
                        .filter(token -> token.kind() == victim.kind())
                        .toList());
        String replacement =
                switch (random.nextInt(8)) {
                    case 0 -> "";
                    case 1 ->
                        any(List.of(
                                "null",
                                "0",
                                "1.5",
                                "\"\"",
                                "[]",
                                "None",
                                "()",
                                "(1, \"\")",
                                "self",
                                "void",
                                "u8",
                                "(() => {})",
                                "print()"));
                    default -> text.substring(other.start(), other.end());
                };
        String mutant = text.substring(0, victim.start()) + replacement + text.substring(victim.end());
        int lineStart = text.lastIndexOf('\n', victim.start()) + 1;
        changes.append("\n    ")
                .append(mutant.substring(lineStart).lines().findFirst().orElse(""));
        return mutant;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
