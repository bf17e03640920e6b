package weft.jit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.jit.check.Checker;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.syntax.ast.Attribute;

/** A file of the library has the features and attributes that it asks for, and no others. */
class DialectTest {
    private static final Map<String, String> INCLUDED = Map.of(
            "uses_static_if.lx", "fn included() { if (false) missing(); }",
            "asks_for_static_if.lx", "#feature static_if\n",
            "calls_g.lx", "fn included() { g(); }");

    @Test
    void errorsAreAsRecorded() throws IOException {
        Recorded.check(Path.of("src/test/resources/weft/jit/dialect.txt"), DialectTest::errors);
    }

    @Test
    void theManualListsEachFeatureAndAttribute() throws IOException {
        List<String> listed = Pattern.compile("(?m)^\\| `(@?\\w+)` \\|")
                .matcher(Files.readString(Path.of("../docs/dialect.md")))
                .results()
                .map(row -> row.group(1))
                .toList();
        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of(Feature.values()).map(Feature::toString),
                                Stream.of(Attribute.values()).map(attribute -> "@" + attribute))
                        .toList());
    }

    private static String errors(String text) {
        List<Source> library = List.of(
                new Source(
                        "root.lx",
                        "class Object {} enum Option<T> { None, Some(T) } enum Result<T, E> { Ok(T), Err(E) }",
                        true),
                new Source("a.lx", text, true));
        SourceLoader loader =
                (_, path) -> new SourceLoader.Loaded(path, new Source(path, INCLUDED.getOrDefault(path, ""), true));
        try {
            new Checker(library, List.of(), loader).libraryRoutines();
            return "accepted\n";
        } catch (CompileError error) {
            return error.getMessage();
        }
    }
}
