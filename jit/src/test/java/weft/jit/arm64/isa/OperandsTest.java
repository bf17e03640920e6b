package weft.jit.arm64.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.jit.arm64.isa.Width.W32;
import static weft.jit.arm64.isa.Width.W64;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OperandsTest {
    @Test
    void exactlyTheArchitecturesMasksExist() {
        Set<Long> masks = new HashSet<>();
        for (int bits = 0; bits < 1 << 13; bits++) {
            if (Decoder.decode(0x92000000 | bits << 10).orElse(null) instanceof Alu.LogicalImmediate and) {
                masks.add(and.imm().pattern());
            }
        }
        assertThat(masks).hasSize(5334);
        for (long mask : masks) {
            for (int bit = 0; bit < 64; bit += 7) {
                long near = mask ^ 1L << bit;
                assertThat(Imm.Bitmask.of(near, W64).isPresent()).isEqualTo(masks.contains(near));
            }
        }
    }

    @Test
    void immediatesEndAtTheirLimits() {
        assertThat(Imm.Arithmetic.of(0xfff000).orElseThrow().value()).isEqualTo(0xfff000);
        assertThat(Imm.Arithmetic.of(4097)).isEmpty();
        assertThat(Imm.Arithmetic.of(-1)).isEmpty();
        assertThat(Imm.Scaled.of(32760, Access.LDR_X)).isPresent();
        assertThat(Imm.Scaled.of(32768, Access.LDR_X)).isEmpty();
        assertThat(Imm.Scaled.of(4, Access.LDR_X)).isEmpty();
        assertThat(Imm.PairOffset.of(-512, PairAccess.STP_X)).isPresent();
        assertThat(Imm.PairOffset.of(512, PairAccess.STP_X)).isEmpty();
        assertThat(Imm.Offset14.of(-32768)).isPresent();
        assertThat(Imm.Offset14.of(32768)).isEmpty();
        assertThat(Imm.Offset19.of(1 << 20)).isEmpty();
        assertThat(Imm.Offset26.of(1 << 27)).isEmpty();
        assertThat(Imm.Offset26.of(2)).isEmpty();
        assertThat(Imm.Float8.of(-0.125).orElseThrow().value()).isEqualTo(-0.125);
        assertThat(Imm.Float8.of(0.0)).isEmpty();
        assertThat(Imm.Float8.of(32.0)).isEmpty();
    }

    @Test
    void unpredictableCombinationsAreRefused() {
        assertThatThrownBy(() -> new Memory.Writeback(Access.LDR_X, X.X1, X.X1, new Imm.Unscaled(8), Indexing.POST))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Aliases.access(Access.LDR_D, X.X0, Sp.SP, 0))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aliasesPrintAsTheyAreWritten() {
        assertThat(text(List.of(
                        Aliases.mov(W64, X.X0, X.X1),
                        Aliases.movSp(X.X29, Sp.SP),
                        Aliases.cmpSp(X.X16),
                        Aliases.cset(W32, X.X0, Condition.LT),
                        Aliases.shift(Shift.LSL, W64, X.X0, X.X1, 3),
                        Aliases.shift(Shift.ASR, W32, X.X0, X.X1, 31),
                        Aliases.extractField(Alu.BitfieldOp.SBFM, W64, X.X0, X.X1, 0, 32),
                        Aliases.mul(W64, X.X0, X.X1, X.X2),
                        Aliases.ret())))
                .containsExactly(
                        "mov x0, x1",
                        "mov x29, sp",
                        "cmp sp, x16",
                        "cset w0, lt",
                        "lsl x0, x1, #3",
                        "asr w0, w1, #31",
                        "sxtw x0, w1",
                        "mul x0, x1, x2",
                        "ret");
    }

    @Test
    void constantsTakeTheFewestMoves() {
        assertThat(text(Aliases.constant(X.X0, 0))).containsExactly("mov w0, #0");
        assertThat(text(Aliases.constant(X.X0, -1))).containsExactly("mov x0, #-1");
        assertThat(text(Aliases.constant(X.X0, 0xfffffffeL))).containsExactly("mov w0, #-2");
        assertThat(text(Aliases.constant(X.X0, 0x5555555555555555L))).containsExactly("mov x0, #0x5555555555555555");
        assertThat(text(Aliases.constant(X.X0, 0xffff1234fffffff0L)))
                .containsExactly("mov x0, #-16", "movk x0, #0x1234, lsl #32");
    }

    @Test
    void targetsAreNamedByTheCallerAndUnknownWordsAreShown() {
        assertThat(Disassembler.text(0x97ffffff, distance -> "f" + distance)).isEqualTo("bl f-4");
        assertThat(Disassembler.branchDistance(0x97ffffff)).hasValue(-4);
        assertThat(Disassembler.text(0xd4000001)).isEqualTo(".inst 0xd4000001");
    }

    private static List<String> text(List<Insn> code) {
        return code.stream().map(insn -> Disassembler.text(insn.encode())).toList();
    }
}
