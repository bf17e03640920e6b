package weft.jit.arm64.machine;

import org.jspecify.annotations.Nullable;

/** A cycle of hot blocks. They are consecutive in the function, from {@link #header} to {@link #last}. */
public final class Loop {
    public final MachineBlock header;
    public MachineBlock last;
    public @Nullable Loop parent;

    Loop(MachineBlock header) {
        this.header = header;
        this.last = header;
    }

    public boolean contains(MachineBlock block) {
        return block.index >= header.index && block.index <= last.index;
    }
}
