package weft.jit.arm64.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks every form against llvm-mc: the text that we print must assemble to the word that we encode. */
class OracleTest {
    private static final int RANDOM_SAMPLES = 800;

    @TempDir
    Path folder;

    @Test
    void everyFormAssemblesToItsOwnWord() throws Exception {
        List<Insn> samples = new ArrayList<>();
        for (Decoder.Kind kind : Decoder.kinds()) {
            samples.addAll(samples(kind));
        }
        List<String> lines = samples.stream()
                .map(insn -> Disassembler.text(insn, Disassembler.RELATIVE))
                .toList();
        List<Integer> words = assemble(lines);
        assertThat(words).hasSameSizeAs(samples);
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            if (words.get(i) != samples.get(i).encode()) {
                wrong.add(lines.get(i) + " is " + Integer.toHexString(words.get(i)) + ", not " + samples.get(i));
            }
        }
        assertThat(wrong.stream().limit(20)).isEmpty();
    }

    /** The samples come from the forms themselves, so a new form or operation cannot go untested. */
    @Test
    void everyFormAndEveryOperationIsSampledAndDecodesToItself() throws Exception {
        for (Decoder.Kind kind : Decoder.kinds()) {
            Set<Insn> samples = samples(kind);
            assertThat(samples).as("%s", kind.constructor()).isNotEmpty();
            samples.forEach(insn -> assertThat(Decoder.decode(insn.encode())).contains(insn));
            for (var component : kind.constructor().getDeclaringClass().getRecordComponents()) {
                if (component.getName().equals("op") || component.getName().equals("access")) {
                    Set<Object> seen = new HashSet<>();
                    for (Insn insn : samples) {
                        seen.add(component.getAccessor().invoke(insn));
                    }
                    assertThat(seen)
                            .containsExactlyInAnyOrder(component.getType().getEnumConstants());
                }
            }
        }
    }

    /** Seeded operands; half of them are extremes, which is also where the aliases are. */
    private static Set<Insn> samples(Decoder.Kind kind) {
        Random random = new Random(kind.form().fixedBits());
        Set<Insn> samples = new LinkedHashSet<>();
        for (int i = 0; i < RANDOM_SAMPLES; i++) {
            int word = kind.form().fixedBits();
            for (int operand = 0; operand < kind.form().operandCount(); operand++) {
                word |= sample(
                        kind.constructor().getParameterTypes()[operand],
                        kind.form().field(operand),
                        random);
            }
            Insn insn = kind.read(word);
            if (insn != null) {
                assertThat(insn.encode()).as("%s", insn).isEqualTo(word);
                samples.add(insn);
            }
        }
        return samples;
    }

    private static int sample(Class<?> type, int field, Random random) {
        if (type.isEnum()) {
            Object[] constants = type.getEnumConstants();
            return Integer.expand(((Operand) constants[random.nextInt(constants.length)]).bits(), field);
        }
        int top = Integer.highestOneBit(field);
        return field
                & switch (random.nextInt(10)) {
                    case 0 -> 0;
                    case 1, 2 -> -1;
                    case 3 -> top;
                    case 4 -> ~top;
                    default -> random.nextInt();
                };
    }

    private List<Integer> assemble(List<String> lines) throws IOException, InterruptedException {
        Path source = Files.write(folder.resolve("forms.s"), lines);
        Path listing = folder.resolve("forms.txt");
        ProcessBuilder command = new ProcessBuilder(
                        "llvm-mc", "-triple=aarch64", "-mattr=+lse,+rcpc", "-show-encoding", source.toString())
                .redirectErrorStream(true)
                .redirectOutput(listing.toFile());
        Process process;
        try {
            process = command.start();
        } catch (IOException missing) {
            return abort("llvm-mc is not installed");
        }
        int status = process.waitFor();
        List<String> output = Files.readAllLines(listing);
        assertThat(output.stream().filter(line -> line.contains("error:")).limit(20))
                .isEmpty();
        assertThat(status).isZero();
        return output.stream()
                .filter(line -> line.contains("encoding: ["))
                .map(OracleTest::word)
                .toList();
    }

    private static int word(String line) {
        String bytes = line.substring(line.lastIndexOf('[') + 1, line.lastIndexOf(']'));
        return Integer.reverseBytes(
                HexFormat.fromHexDigits(bytes.replace("0x", "").replace(",", "")));
    }
}
