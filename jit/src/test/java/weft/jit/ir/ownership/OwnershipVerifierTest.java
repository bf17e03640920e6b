package weft.jit.ir.ownership;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.jit.Recorded;
import weft.jit.ir.Function;
import weft.jit.ir.Parser;
import weft.jit.ir.Verifier;

/** A function in, the verifier's verdict out. Every callee may unwind, except one named {@code leaf}. */
class OwnershipVerifierTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/ir/ownership");

    @ParameterizedTest
    @ValueSource(strings = {"balance.txt", "uses.txt"})
    void verdictsAreAsRecorded(String name) throws IOException {
        Recorded.check(FOLDER.resolve(name), OwnershipVerifierTest::verdict);
    }

    private static String verdict(String input) {
        Function function = Parser.parse(input).getFirst();
        Verifier.verify(function, "parsing");
        try {
            OwnershipVerifier.verify(function, "parsing", callee -> !callee.equals("leaf"));
            return "sound\n";
        } catch (IllegalStateException fault) {
            return String.valueOf(fault.getMessage()).lines().findFirst().orElseThrow() + "\n";
        }
    }
}
