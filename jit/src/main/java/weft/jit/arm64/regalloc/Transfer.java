package weft.jit.arm64.regalloc;

import java.util.List;

/** Copies that all read before any writes, just ahead of the instruction at {@code position}. */
record Transfer(int position, List<Copy> copies) implements Comparable<Transfer> {
    @Override
    public int compareTo(Transfer other) {
        return Integer.compare(position, other.position);
    }
}
