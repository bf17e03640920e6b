package weft.jit.arm64.regalloc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** All that the allocator adds to a function. Transfers at one position happen in the order of this list. */
final class Transfers {
    private final List<Transfer> all = new ArrayList<>();

    void add(int position, List<Copy> copies) {
        if (!copies.isEmpty()) {
            all.add(new Transfer(position, copies));
        }
    }

    void add(int position, Copy copy) {
        List<Copy> copies = new ArrayList<>(1);
        copies.add(copy);
        add(position, copies);
    }

    /** Adds transfers that come before any others at their positions. */
    void addFirst(List<Transfer> transfers) {
        all.addAll(0, transfers);
    }

    List<Transfer> inOrder() {
        Collections.sort(all);
        return all;
    }
}
