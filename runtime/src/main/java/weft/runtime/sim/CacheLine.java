package weft.runtime.sim;

import java.util.BitSet;

/** Which cores have a copy of one line of memory, and when the transfers that have been asked for end. */
final class CacheLine {
    static final int SHIFT = 6;
    static final int BYTES = 1 << SHIFT;

    private static final int NOBODY = -1;

    /** Its address, divided by its size. */
    final long number;

    private final BitSet holders = new BitSet();
    /** The core that wrote it last, if no other has read it since. */
    private int owner = NOBODY;

    private boolean written;
    private int pendingRequests;
    private long busyUntil;

    CacheLine(long number) {
        this.number = number;
    }

    /** Whether the core may do as it likes with the line, and nobody is waiting for it. */
    boolean isPrivateTo(int core) {
        return owner == core && pendingRequests == 0;
    }

    boolean isRequested() {
        return pendingRequests != 0;
    }

    boolean needsTransfer(int core, boolean writes) {
        boolean holds = holders.get(core);
        return writes ? holders.cardinality() > (holds ? 1 : 0) : written && !holds;
    }

    /** Queues a transfer behind those that were asked for earlier, and answers when it starts. */
    long request(long now) {
        long start = Math.max(now, busyUntil);
        busyUntil = start + Costs.TRANSFER;
        pendingRequests++;
        return start;
    }

    /** A request has reached the cores that hold the line. */
    void grant(int core, boolean writes) {
        pendingRequests--;
        use(core, writes);
    }

    void use(int core, boolean writes) {
        if (writes) {
            holders.clear();
            written = true;
            owner = core;
        } else if (owner != core) {
            owner = NOBODY;
        }
        holders.set(core);
    }
}
