package weft.jit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A file of text-in, text-out cases. Each is an input, a line of dashes and the output; a blank line ends it. {@code
 * -Dweft.regenerate=true} rewrites the outputs.
 */
public final class Recorded {
    private static final String RULE = "---\n";

    private Recorded() {}

    public static void check(Path file, UnaryOperator<String> stage) throws IOException {
        String actual = Stream.of(Files.readString(file).split("\n\n", -1))
                .map(text -> text.split(RULE, -1)[0].strip() + "\n")
                .map(input -> input + RULE + stage.apply(input))
                .collect(Collectors.joining("\n"));
        if (Boolean.getBoolean("weft.regenerate")) {
            Files.writeString(file, actual);
        }
        assertThat(actual).isEqualTo(Files.readString(file));
    }
}
