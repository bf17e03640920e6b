package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.Frame;
import weft.jit.code.Import;
import weft.jit.code.LayoutTable;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.jit.code.Relocation;
import weft.jit.code.Relocation.Kind;
import weft.jit.code.Site;
import weft.jit.ir.Interruption;
import weft.jit.ir.Position;
import weft.runtime.host.Memory;
import weft.runtime.host.Processor;

class ProgramTest {
    private static final int NOP = 0xd503201f;
    private static final int RET = 0xd65f03c0;
    private static final int B = 0x14000000;
    private static final int BR_X6 = 0xd61f00c0;
    private static final int BR_X16 = 0xd61f0200;
    private static final int ADRP_X16 = 0x90000010;
    private static final int LDR_X16_X16 = 0xf9400210;
    private static final int LDR_X0_X16 = 0xf9400200;

    /** Unlike the real runtime's, so that only a linker that reads it passes. */
    private static final Map<String, Long> LAYOUT = Map.ofEntries(
            Map.entry("rt.BLANK_CONTEXT_BYTES", 16L),
            Map.entry("rt.INTERRUPTION_NONE", 0L),
            Map.entry("rt.INTERRUPTION_CANCELLATION", 1L),
            Map.entry("rt.INTERRUPTION_MID_STATEMENT", 3L),
            Map.entry("rt.INTERRUPTION_ANY", 2L),
            Map.entry("rt.Registers.integers", 24L),
            Map.entry("rt.Site", 16L),
            Map.entry("rt.Site.bytes_below", 0L),
            Map.entry("rt.Site.return_offset", 4L),
            Map.entry("rt.Site.landing_offset", 8L),
            Map.entry("rt.Site.saved", 12L));

    static List<Boolean> simulation() {
        return Processor.isArm64() ? List.of(false, true) : List.of(true);
    }

    @ParameterizedTest
    @MethodSource("simulation")
    void aLaterUnitCallsAnEarlierOne(boolean simulate) {
        try (Program program = open(simulate)) {
            program.load(unit(answering("seven", 7)));
            program.load(unit(jumpingTo("again", "seven")));

            assertThat(program.call("again")).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @MethodSource("simulation")
    void codeReadsDataThatPointsAtData(boolean simulate) {
        Datum pointer =
                new Datum("pointer", new byte[8], 8, false, List.of(Relocation.address(0, "word", 3)), List.of());
        CompiledFunction read = function("read", reaching("pointer"), ADRP_X16, LDR_X0_X16, RET);
        try (Program program = open(simulate)) {
            program.load(new ObjectCode(List.of(read), List.of(pointer, word("word")), List.of(), List.of()));

            assertThat(program.call("read")).isEqualTo(program.address("word") + 3);
        }
    }

    @ParameterizedTest
    @MethodSource("simulation")
    void anImportReachesC(boolean simulate) {
        try (Program program = open(simulate)) {
            program.load(importing("", "labs"));

            assertThat(program.call("stub", -42)).isEqualTo(42);
        }
    }

    @ParameterizedTest
    @MethodSource("simulation")
    void aRedirectReachesCallersThatHaveRunAndCanBeRedirectedAgain(boolean simulate) {
        try (Program program = open(simulate)) {
            program.load(unit(answering("f#1", 1), jumpingTo("caller", "f#1")));
            assertThat(program.call("caller")).isEqualTo(1);

            for (int generation = 2; generation <= 3; generation++) {
                String next = "f#" + generation;
                List<Redirect> redirects = List.of(new Redirect("f#1", next));
                program.load(new ObjectCode(List.of(answering(next, generation)), List.of(), List.of(), redirects));
                assertThat(program.call("caller")).isEqualTo(generation);
            }
            assertThat(program.words("f#1")[0] & 0xfc000000).isEqualTo(B);
        }
    }

    @Test
    void aUnitThatCannotBeLinkedIsNamedAndChangesNothing() {
        try (Program program = open(true)) {
            assertThatThrownBy(() -> program.load(importing("libabsent.so.9", "labs")))
                    .hasMessage("cannot load the library libabsent.so.9, for extern labs");
            assertThatThrownBy(() -> program.load(importing("", "absent")))
                    .hasMessage("no function absent in the C library");
            assertThatThrownBy(() -> program.load(unit(jumpingTo("stub", "nowhere"))))
                    .hasMessage("undefined symbol: nowhere");
            List<Redirect> redirects = List.of(new Redirect("rt.call_from_host", "stub"));
            assertThatThrownBy(() -> program.load(
                            new ObjectCode(List.of(answering("stub", 1)), List.of(), List.of(), redirects)))
                    .isInstanceOf(LinkError.class);

            assertThat(program.defines("stub")).isFalse();
            program.load(unit(answering("next", 1)));
            assertThat(program.address("next")).isEqualTo(program.address("rt.call_from_host") + 64);
        }
    }

    @Test
    void aSiteReachesTheUnwinderAndBacktracesWithItsInlinedCallers() {
        Position outer = new Position("a.lx", 9, "outer", false, null);
        Position inner = new Position("a.lx", 2, "inner", false, outer);
        Frame frame = new Frame(1 << 19 | 1 << 27, 32);
        List<Site> sites = List.of(new Site(4, 8, inner, Interruption.ANY));
        try (Program program = open(true)) {
            program.load(unit(new CompiledFunction(
                    "outer", new int[] {NOP, NOP, RET}, List.of(), frame, sites, List.of(), List.of(), 0, false)));

            long entry = program.address("outer");
            assertThat(program.backtrace(new long[] {entry + 4, entry + 8, 1})).containsExactly(inner, outer);
            long table = Memory.ALL.get(JAVA_LONG, program.address("rt.site_table"));
            assertThat(Memory.ALL.asSlice(table, 16).toArray(JAVA_INT))
                    .containsExactly(32, 64 + 4, 64 + 8, 2 | 1 << 3 | 1 << 11);
        }
    }

    @Test
    void codeIsNeverWritableWhereItRunsAndClosingUnmapsIt() throws IOException {
        assumeTrue(Processor.isArm64());
        String start;
        try (Program program = open(false)) {
            start = Long.toHexString(program.address("rt.call_from_host")) + "-";
            assertThat(codeMappings()).anyMatch(line -> line.startsWith(start) && line.contains(" r-xs "));
            assertThat(codeMappings()).noneMatch(line -> line.contains(" rwx"));
        }
        assertThat(codeMappings()).noneMatch(line -> line.startsWith(start));
    }

    @Test
    void thePerfMapHasALineForEachFunction(@TempDir Path folder) throws IOException {
        PerfMap map = new PerfMap(folder.resolve("perf.map"));
        map.append(List.of(new LoadedFunction(answering("f", 1), 0x1000)));
        map.append(List.of(new LoadedFunction(answering("g", 2), 0x1010)));

        assertThat(Files.readAllLines(map.file())).containsExactly("1000 c f", "1010 c g");
    }

    @Test
    void codeFillsItsSpaceExactlyAndThenIsRefused() {
        try (Program program = open(!Processor.isArm64())) {
            program.load(unit(answering("first", 1)));
            long used = program.address("first") - program.address("rt.call_from_host");
            int[] rest = new int[(int) ((128L << 20) - 2 * used) / Integer.BYTES + 1];

            assertThatThrownBy(() -> program.load(unit(function("over", List.of(), rest))))
                    .hasMessage("no room is left for code");
            program.load(unit(function("under", List.of(), Arrays.copyOf(rest, rest.length - 1))));
            assertThatThrownBy(() -> program.load(unit(answering("more", 2)))).hasMessage("no room is left for code");
            assertThat(program.call("first")).isEqualTo(1);
        }
    }

    private static List<String> codeMappings() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("weft-code"))
                .toList();
    }

    private static Program open(boolean simulate) {
        Program program = Program.open(simulate, 1 << 20, false);
        CompiledFunction entry = function("rt.call_from_host", List.of(), BR_X6);
        program.load(new ObjectCode(
                List.of(entry), List.of(word("rt.site_table"), LayoutTable.write(LAYOUT)), List.of(), List.of()));
        return program;
    }

    private static ObjectCode importing(String library, String name) {
        CompiledFunction stub = function("stub", reaching("slot"), ADRP_X16, LDR_X16_X16, BR_X16);
        return new ObjectCode(List.of(stub), List.of(), List.of(new Import("slot", library, name, false)), List.of());
    }

    private static ObjectCode unit(CompiledFunction... functions) {
        return new ObjectCode(List.of(functions), List.of(), List.of(), List.of());
    }

    private static Datum word(String symbol) {
        return new Datum(symbol, new byte[8], 8, true, List.of(), List.of());
    }

    private static List<Relocation> reaching(String symbol) {
        return List.of(new Relocation(0, Kind.PAGE, symbol, 0), new Relocation(4, Kind.PAGE_OFFSET, symbol, 0));
    }

    private static CompiledFunction answering(String symbol, int value) {
        return function(symbol, List.of(), NOP, 0xd2800000 | value << 5, RET);
    }

    private static CompiledFunction jumpingTo(String symbol, String target) {
        return function(symbol, List.of(new Relocation(0, Kind.BRANCH, target, 0)), B);
    }

    private static CompiledFunction function(String symbol, List<Relocation> relocations, int... words) {
        return new CompiledFunction(
                symbol, words, relocations, Frame.BARE, List.of(), List.of(), List.of(), 0, words[0] == NOP);
    }
}
