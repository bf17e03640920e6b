package weft.jit.arm64;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.Recorded;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.arm64.isa.Insn;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Relocation;
import weft.jit.code.Site;
import weft.jit.ir.Function;
import weft.jit.ir.Interruption;
import weft.jit.ir.Parser;
import weft.jit.ir.Verifier;

/** A function in IR in, its machine code out. */
class ListingsTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/arm64");

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".txt"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void listingsAreAsRecorded(Path file) throws IOException {
        Recorded.check(file, input -> listing(compile(input)));
    }

    /** A callee named {@code needsN} uses N bytes of stack without checking. */
    private static CompiledFunction compile(String input) {
        Function function = Parser.parse(input.replaceAll("(?m)^//.*\n", "")).getFirst();
        Verifier.verify(function, "the test's input");
        return Backend.compile(
                function, symbol -> symbol.startsWith("needs") ? Integer.parseInt(symbol.substring(5)) : 0);
    }

    private static String listing(CompiledFunction code) {
        TreeSet<Long> labels = new TreeSet<>();
        for (int offset = 0; offset < code.size(); offset += Insn.BYTES) {
            long here = offset;
            if (symbolAt(code, offset).isEmpty()) {
                Disassembler.labelDistance(code.words()[offset / Insn.BYTES])
                        .ifPresent(distance -> labels.add(here + distance));
            }
        }
        code.sites().stream().filter(Site::hasLandingPad).forEach(site -> labels.add((long) site.landingPad()));
        StringBuilder text = new StringBuilder();
        for (int offset = 0; offset < code.size(); offset += Insn.BYTES) {
            text.append(line(code, offset, labels));
        }
        return text + (code.stackNeed() == 0 ? "" : "; needs " + code.stackNeed() + " bytes of stack\n");
    }

    private static String line(CompiledFunction code, int offset, NavigableSet<Long> labels) {
        StringBuilder text = new StringBuilder();
        code.coldRanges().stream()
                .filter(range -> range.start() == offset)
                .forEach(range -> text.append("; " + range.purpose().label() + "\n"));
        if (labels.contains((long) offset)) {
            text.append(label(labels, offset) + ":\n");
        }
        String symbol = symbolAt(code, offset);
        String insn = Disassembler.text(
                code.words()[offset / Insn.BYTES],
                distance -> symbol.isEmpty() ? label(labels, offset + distance) : symbol);
        text.append("  " + insn + (insn.endsWith(symbol) ? "" : "  ; " + symbol));
        code.sites().stream()
                .filter(site -> site.returnOffset() == offset + Insn.BYTES)
                .forEach(site -> text.append(
                                site.hasLandingPad() ? "  ; unwinds to " + label(labels, site.landingPad()) : "")
                        .append(
                                site.interruption() == Interruption.NONE
                                        ? ""
                                        : "  ; " + site.interruption().word()));
        return text + "\n";
    }

    private static String label(NavigableSet<Long> labels, long offset) {
        return "L" + labels.headSet(offset).size();
    }

    private static String symbolAt(CompiledFunction code, int offset) {
        return code.relocations().stream()
                .filter(relocation -> relocation.offset() == offset)
                .map(Relocation::symbol)
                .findFirst()
                .orElse("");
    }
}
