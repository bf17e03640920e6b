package weft.jit.arm64;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.arm64.isa.Insn;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Relocation;
import weft.jit.code.Site;
import weft.jit.ir.Function;
import weft.jit.ir.Parser;
import weft.jit.ir.Verifier;

/**
 * IR in, machine code out. Each case in a file is a comment, a function, a line of dashes and the listing; a blank line
 * ends it. {@code -Dweft.regenerate=true} rewrites the listings.
 */
class ListingsTest {
    private static final Path FOLDER = Path.of("src/test/resources/weft/jit/arm64");
    private static final String RULE = "---\n";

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
        String recorded = Files.readString(file);
        List<String> cases = Stream.of(recorded.split("\n\n", -1))
                .map(text -> text.split(RULE, -1)[0].strip() + "\n")
                .map(input -> input + RULE + listing(compile(input)))
                .toList();
        String actual = String.join("\n", cases);
        if (Boolean.getBoolean("weft.regenerate")) {
            Files.writeString(file, actual);
        }
        assertThat(actual).isEqualTo(Files.readString(file));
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
                Disassembler.branchDistance(code.words()[offset / Insn.BYTES])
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
                        .append(site.interruptible() ? "  ; interruptible" : ""));
        return text + "\n";
    }

    private static String label(NavigableSet<Long> labels, long offset) {
        return labels.contains(offset) ? "L" + labels.headSet(offset).size() : "table";
    }

    private static String symbolAt(CompiledFunction code, int offset) {
        return code.relocations().stream()
                .filter(relocation -> relocation.offset() == offset)
                .map(Relocation::symbol)
                .findFirst()
                .orElse("");
    }
}
