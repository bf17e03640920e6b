package weft.runtime.sim;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.GprOrZr;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Simd;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.Transferred;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;

/** Runs seeded random instructions from seeded states, on the real processor and in the simulator. */
@EnabledOnOs(value = OS.LINUX, architectures = "aarch64")
class DifferentialTest {
    private static final int PER_FORM = 250;
    private static final int STATES = 6;

    // The state: x0 to x17, the flags, a gap, v0 to v7 with both halves, then memory to access.
    private static final int GENERAL = 18;
    private static final int FLAGS = 18;
    private static final int VECTORS = 20;
    private static final int MEMORY = 36;
    private static final int WORDS = MEMORY + 512;
    private static final X STATE = X.X19;

    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        31,
        32,
        63,
        64,
        0x80,
        0x8000,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 31,
        0xffffffffL,
        1L << 32,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        Long.MIN_VALUE + 1025
    };
    private static final double[] REAL_EDGES = {
        0,
        -0.0,
        0.5,
        -0.5,
        1.5,
        2.5,
        -2.5,
        0.49999999999999994,
        0x1p31,
        -0x1p31,
        0x1p32,
        0x1p52 + 1,
        0x1p63,
        -0x1p63,
        0x1.8p63,
        0x1p64,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    private final Random random = new Random(1);

    @Test
    void theSimulatorAgreesWithTheProcessor() {
        Map<Class<?>, List<Insn>> forms = sampleForms();
        try (Rig rig = new Rig()) {
            long enter = rig.add(enter());
            long leave = rig.add(leave());
            Map<Insn, Long> entries = new LinkedHashMap<>();
            forms.values().forEach(form -> form.forEach(insn -> entries.put(insn, place(rig, insn, leave))));
            rig.makeExecutable();
            MemorySegment state = rig.arena.allocate(8L * WORDS, 16);
            entries.forEach((insn, entry) -> {
                for (int i = 0; i < STATES; i++) {
                    MemorySegment before = MemorySegment.ofArray(randomState(insn, state.address()));
                    rig.callNatively(enter, state.copyFrom(before).address(), entry);
                    long[] expected = result(state, insn);
                    rig.simulator.call(enter, state.copyFrom(before).address(), entry);
                    long[] actual = result(state, insn);
                    int at = Arrays.mismatch(actual, expected);
                    if (at >= 0) {
                        assertThat(actual[at])
                                .as("word %d after %s", at, Disassembler.text(insn.encode()))
                                .inHexadecimal()
                                .isEqualTo(expected[at]);
                    }
                }
            });
        }
    }

    /** A taken branch skips an instruction that changes x0. */
    private static long place(Rig rig, Insn insn, long leave) {
        long entry = rig.add(
                insn,
                insn instanceof Branch
                        ? Aliases.logical(Alu.LogicalOp.ORN, Width.W64, X.X0, Zr.ZR, X.X0)
                        : Aliases.nop());
        rig.add(new Branch.Jump(Branch.JumpOp.B, new Imm.Offset26((int) (leave - entry - 8))));
        return entry;
    }

    /** Builds each form's records from random operands, so a form added later is tested too. */
    private Map<Class<?>, List<Insn>> sampleForms() {
        List<Class<?>> types =
                new ArrayList<>(List.of(Branch.Conditional.class, Branch.Compare.class, Branch.TestBit.class));
        for (Class<?> family : List.of(Alu.class, Memory.class, Atomic.class, Floating.class, Simd.class)) {
            types.addAll(List.of(family.getPermittedSubclasses()));
        }
        // A lone exclusive store may fail or not, as the processor likes.
        types.remove(Atomic.StoreExclusive.class);
        Map<Class<?>, List<Insn>> forms = new LinkedHashMap<>();
        for (Class<?> type : types) {
            List<Insn> samples = new ArrayList<>();
            for (int tries = 0; tries < 20 * PER_FORM && samples.size() < PER_FORM; tries++) {
                sample(type).ifPresent(samples::add);
            }
            assertThat(samples).as("%s", type).hasSize(PER_FORM);
            forms.put(type, samples);
        }
        return forms;
    }

    private Optional<Insn> sample(Class<?> type) {
        var constructor = type.getConstructors()[0];
        try {
            Insn insn = (Insn) constructor.newInstance(Arrays.stream(constructor.getParameterTypes())
                    .map(this::operand)
                    .toArray());
            return insn instanceof Memory.Indexed indexed && indexed.index().equals(indexed.base())
                    ? Optional.empty()
                    : Optional.of(insn);
        } catch (ReflectiveOperationException unencodable) {
            return Optional.empty();
        }
    }

    private Object operand(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "GprOrSp" -> X.of(random.nextInt(GENERAL));
            case "GprOrZr" -> random.nextInt(10) == 0 ? Zr.ZR : X.of(random.nextInt(GENERAL));
            case "V" -> V.of(random.nextInt(8));
            case "Transferred" -> operand(random.nextInt(3) == 0 ? V.class : GprOrZr.class);
            case "U2" -> new Imm.U2(random.nextInt(4));
            case "U3" -> new Imm.U3(random.nextInt(5));
            case "U4" -> new Imm.U4(random.nextInt(16));
            case "U5" -> new Imm.U5(random.nextInt(32));
            case "U6" -> new Imm.U6(random.nextInt(4) == 0 ? 0 : random.nextInt(64));
            case "U16" -> new Imm.U16(random.nextInt(1 << 16));
            case "Arithmetic" -> new Imm.Arithmetic(random.nextInt(random.nextBoolean() ? 3 : 1 << 13));
            case "Bitmask" ->
                new Imm.Bitmask(Long.rotateLeft(
                        random.nextBoolean() ? -1L >>> random.nextInt(1, 64) : 0x000f000f000f000fL,
                        random.nextInt(64)));
            case "Float8" -> new Imm.Float8(random.nextInt(256));
            case "Scaled" -> new Imm.Scaled(random.nextInt(64));
            case "PairOffset" -> new Imm.PairOffset(random.nextInt(-64, 64));
            case "Unscaled" -> new Imm.Unscaled(random.nextInt(-256, 256));
            case "Offset14" -> new Imm.Offset14(8);
            case "Offset19" -> new Imm.Offset19(8);
            case "Offset21" -> new Imm.Offset21(random.nextInt(-1 << 20, 1 << 20));
            default -> type.getEnumConstants()[random.nextInt(type.getEnumConstants().length)];
        };
    }

    private long[] randomState(Insn insn, long address) {
        long[] state = new long[WORDS];
        Arrays.setAll(state, i -> i >= MEMORY ? random.nextLong() : i >= VECTORS ? randomReal() : randomWord());
        state[FLAGS] = (long) random.nextInt(16) << 28;
        if (insn instanceof Atomic || (insn instanceof Memory && !(insn instanceof Memory.Literal))) {
            // Every such form keeps its base in bits 5 to 9.
            state[insn.encode() >> 5 & 31] = address + 8L * (MEMORY + 256);
        }
        if (insn instanceof Memory.Indexed indexed && indexed.index() instanceof X index) {
            state[index.bits()] = random.nextInt(indexed.extend() == Memory.IndexExtend.UXTW ? 0 : -64, 64);
        } else if (insn instanceof Atomic.CompareAndSwap swap
                && swap.rs() instanceof X expected
                && random.nextBoolean()) {
            state[MEMORY + 256] = state[expected.bits()] ^ (random.nextBoolean() ? 1L << 40 : 0);
        }
        return state;
    }

    private long randomWord() {
        return random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(64);
    }

    private long randomReal() {
        return switch (random.nextInt(4)) {
            case 0 -> random.nextLong();
            case 1 -> Double.doubleToRawLongBits(random.nextGaussian() * 100);
            default -> Double.doubleToRawLongBits(REAL_EDGES[random.nextInt(REAL_EDGES.length)]);
        };
    }

    /** The payload and sign of a computed NaN are not simulated. */
    private static long[] result(MemorySegment state, Insn insn) {
        long[] words = state.toArray(JAVA_LONG);
        if (insn instanceof Floating.Unary
                || insn instanceof Floating.Binary
                || insn instanceof Floating.Fused
                || insn instanceof Simd.Reals) {
            for (int i = VECTORS; i < MEMORY; i++) {
                words[i] = Double.doubleToLongBits(Double.longBitsToDouble(words[i]));
            }
        }
        return words;
    }

    /** Loads the state at x0 and jumps to x1. */
    private static List<Insn> enter() {
        List<Insn> code = new ArrayList<>(List.of(
                new Memory.Pair(PairAccess.STP_X, STATE, X.X20, Sp.SP, new Imm.PairOffset(-2), Indexing.PRE),
                Aliases.mov(Width.W64, STATE, X.X0),
                Aliases.mov(Width.W64, X.X20, X.X1),
                slot(Access.LDR_X, X.X0, FLAGS),
                new Control.WriteSystem(Control.SystemRegister.NZCV, X.X0)));
        code.addAll(everyRegister(Access.LDR_X, Access.LDR_Q));
        code.add(new Branch.Register(Branch.RegisterOp.BR, X.X20));
        return code;
    }

    private static List<Insn> leave() {
        List<Insn> code = everyRegister(Access.STR_X, Access.STR_Q);
        code.addAll(List.of(
                new Control.ReadSystem(X.X0, Control.SystemRegister.NZCV),
                slot(Access.STR_X, X.X0, FLAGS),
                new Memory.Pair(PairAccess.LDP_X, STATE, X.X20, Sp.SP, new Imm.PairOffset(2), Indexing.POST),
                Aliases.ret()));
        return code;
    }

    private static List<Insn> everyRegister(Access general, Access vector) {
        List<Insn> code = new ArrayList<>();
        for (int i = 0; i < GENERAL; i++) {
            code.add(slot(general, X.of(i), i));
        }
        for (int i = 0; i < 8; i++) {
            code.add(slot(vector, V.of(i), VECTORS + 2 * i));
        }
        return code;
    }

    private static Insn slot(Access access, Transferred register, int word) {
        return Aliases.access(access, register, STATE, 8L * word).orElseThrow();
    }
}
