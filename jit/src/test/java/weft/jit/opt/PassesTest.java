package weft.jit.opt;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.Recorded;
import weft.jit.ir.Function;
import weft.jit.ir.Parser;
import weft.jit.ir.Printer;
import weft.jit.ir.Remarks;
import weft.jit.ir.Verifier;

/** A function and any callees in, what a pass makes of the function out. Each pass has a file of its name. */
class PassesTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/opt");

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
        Recorded.check(FOLDER.resolve(name + ".txt"), input -> result(pass, input));
    }

    private static String result(Pass pass, String input) {
        List<Function> functions = Parser.parse(input);
        functions.forEach(function -> Verifier.verify(function, "the test's input"));
        Function function = functions.getFirst();
        String before = Printer.printWithPositions(function);
        Remarks remarks = new Remarks();
        function.setRemarks(remarks);
        new TextProgram(functions.subList(1, functions.size())).apply(pass, function);
        if (pass.transform().equals(Passes.LATE.getLast().transform())) {
            return Printer.print(function);
        }
        function.blocks().forEach(block -> block.setCold(false));
        String after = Printer.printWithPositions(function);
        return remarks.asComments() + (after.equals(before) ? "unchanged\n" : after);
    }
}
