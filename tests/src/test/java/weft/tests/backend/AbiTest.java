package weft.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Frame;
import weft.jit.code.ObjectCode;
import weft.stdlib.StandardLibrary;
import weft.tests.Project;

/** Holds all the code of the runtime, the library and the test programs to docs/abi.md. */
class AbiTest {
    private static final Pattern NAKED = Pattern.compile("@naked(?:\\(\\d+\\))?[@\\w\\s]*?\\bfn (\\w+)");

    @Test
    void theRuntimeAndTheLibraryKeepTheRules() throws IOException {
        Set<String> naked = nakedFunctions();
        List<CompiledFunction> compiled = StandardLibrary.code().functions().stream()
                .filter(function -> !naked.contains(function.symbol().replaceFirst(".*\\.", "")))
                .toList();
        assertThat(compiled).hasSizeGreaterThan(100);
        assertThat(breaches(compiled)).isEmpty();
    }

    @Test
    void evenNakedCodeLeavesX18AloneAndMakesNoSystemCall() {
        for (CompiledFunction function : StandardLibrary.code().functions()) {
            assertThat(Arrays.stream(function.words()).mapToObj(Disassembler::text))
                    .as(function.symbol())
                    .noneMatch(insn -> insn.matches(".*\\b([xw]18|svc|inst)\\b.*"));
        }
    }

    @Test
    void theTestProgramsKeepTheRules() {
        assertThat(CompiledPrograms.all()).hasSizeGreaterThan(50);
        CompiledPrograms.all()
                .forEach((file, code) -> assertThat(breaches(code.functions()))
                        .as(file.toString())
                        .isEmpty());
    }

    @Test
    void theRulesNoticeEachKindOfBreach() {
        ObjectCode code = CompiledPrograms.compile(Project.ROOT.resolve("tests/bench/lx/fib.lx"));
        CompiledFunction fib = code.functions().stream()
                .filter(function -> function.symbol().matches("fib#\\d+"))
                .findFirst()
                .orElseThrow();
        int nop = 0xd503201f;
        assertThat(tampered(fib, "mov x29, sp", nop)).contains("x29 points to the record");
        assertThat(tampered(fib, "cmp sp, x16", nop)).contains("the stack is checked");
        assertThat(tampered(fib, "stp x19, x20", nop)).contains("x19 is saved where");
        assertThat(tampered(fib, "ldp x29, x30", nop)).contains("the frame is popped");
        assertThat(tampered(fib, "cmp x0", 0xaa0003f2)).contains("x18 is never touched");
        assertThat(tampered(fib, "cmp x0", 0xaa0003fc)).contains("x28 is never written");
        assertThat(tampered(fib, "cmp x0", 0xaa0003fb)).contains("a callee-saved register is saved first");
    }

    private static String tampered(CompiledFunction function, String start, int replacement) {
        int[] words = function.words().clone();
        int index = 0;
        while (!Disassembler.text(words[index]).startsWith(start)) {
            index++;
        }
        words[index] = replacement;
        Frame frame = function.frame();
        CompiledFunction changed = new CompiledFunction(
                "f", words, function.relocations(), frame, function.sites(), List.of(), List.of(), 0, false);
        return AbiRules.check(changed, symbol -> 0).toString();
    }

    private static List<String> breaches(List<CompiledFunction> functions) {
        Map<String, Integer> needs = new HashMap<>();
        StandardLibrary.code().functions().forEach(function -> needs.put(function.symbol(), function.stackNeed()));
        functions.forEach(function -> needs.put(function.symbol(), function.stackNeed()));
        List<String> found = new ArrayList<>();
        functions.forEach(function -> found.addAll(AbiRules.check(function, symbol -> needs.getOrDefault(symbol, 0))));
        return found;
    }

    private static Set<String> nakedFunctions() throws IOException {
        Set<String> names = new HashSet<>();
        for (String folder : List.of("runtime/src/main/lx", "stdlib/src/main/lx")) {
            for (Path file : Project.files(folder)) {
                NAKED.matcher(Files.readString(file)).results().forEach(found -> names.add(found.group(1)));
            }
        }
        return names;
    }
}
