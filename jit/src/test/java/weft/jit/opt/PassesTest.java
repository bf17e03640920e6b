package weft.jit.opt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.ir.Function;
import weft.jit.ir.Parser;
import weft.jit.ir.Printer;
import weft.jit.ir.Verifier;

/**
 * Text in, text out, from the file named after each pass. A case is a comment, a function, any callees, a line of
 * dashes, and what the pass makes of the function; a blank line ends it. {@code -Dweft.regenerate=true} rewrites the
 * results.
 */
class PassesTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/opt");
    private static final String RULE = "---\n";

    static Stream<Pass> passes() {
        return Stream.concat(Passes.EARLY.stream(), Passes.LATE.stream());
    }

    /** A pass that runs again under another name has one file. */
    static Stream<String> names() {
        return passes().map(Pass::name).filter(name -> !name.startsWith("late-") && !name.endsWith("-again"));
    }

    @ParameterizedTest
    @MethodSource("names")
    void resultsAreAsRecorded(String name) throws IOException {
        Pass pass =
                passes().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
        Path file = FOLDER.resolve(name + ".txt");
        List<String> cases = Stream.of(Files.readString(file).split("\n\n", -1))
                .map(text -> text.split(RULE, -1)[0].strip() + "\n")
                .map(input -> input + RULE + result(pass, input))
                .toList();
        String actual = String.join("\n", cases);
        if (Boolean.getBoolean("weft.regenerate")) {
            Files.writeString(file, actual);
        }
        assertThat(actual).isEqualTo(Files.readString(file));
    }

    private static String result(Pass pass, String input) {
        List<Function> functions = Parser.parse(input);
        functions.forEach(function -> Verifier.verify(function, "the test's input"));
        Function function = functions.getFirst();
        String before = Printer.printWithPositions(function);
        new TextProgram(functions.subList(1, functions.size())).apply(pass, function);
        if (pass.transform().equals(Passes.LATE.getLast().transform())) {
            return Printer.print(function);
        }
        function.blocks().forEach(block -> block.setCold(false));
        String after = Printer.printWithPositions(function);
        return after.equals(before) ? "unchanged\n" : after;
    }
}
