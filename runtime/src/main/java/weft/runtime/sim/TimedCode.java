package weft.runtime.sim;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Decoder;
import weft.jit.arm64.isa.Insn;

/** What the {@link ManyCoreMachine} knows of each instruction, worked out when it is first reached. */
final class TimedCode {
    record Instruction(Step step, long cost, @Nullable DataAccess access, Profile.Account account) {}

    private final long base;
    private final HostMemory memory;
    private final Profile profile;
    private @Nullable Instruction[] instructions = new Instruction[0];

    TimedCode(long base, HostMemory memory, Profile profile) {
        this.base = base;
        this.memory = memory;
        this.profile = profile;
    }

    /** Null if the address is not in the code, as that of a C function is not. */
    @Nullable
    Instruction at(long pc, CodeCache code) {
        // A misaligned address gives an index that is too large.
        long index = Long.rotateRight(pc - base, 2);
        Instruction known = index >= 0 && index < instructions.length ? instructions[(int) index] : null;
        return known != null || !code.holds(pc) ? known : add((int) index, pc, code);
    }

    void clear() {
        Arrays.fill(instructions, null);
    }

    private Instruction add(int index, long pc, CodeCache code) {
        if (index >= instructions.length) {
            instructions = Arrays.copyOf(instructions, 2 * index + 1);
        }
        Instruction instruction = decode(pc, code);
        instructions[index] = instruction;
        return instruction;
    }

    private Instruction decode(long pc, CodeCache code) {
        try {
            Step step = code.at(pc);
            Insn insn = Decoder.decode((int) memory.load(pc, Insn.BYTES)).orElseThrow();
            return new Instruction(step, Costs.of(insn), DataAccess.of(insn), profile.accountOf(pc));
        } catch (Fault fault) {
            Step faults = _ -> {
                throw fault;
            };
            return new Instruction(faults, Costs.SIMPLE, null, profile.accountOf(pc));
        }
    }
}
