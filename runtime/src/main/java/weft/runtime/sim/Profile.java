package weft.runtime.sim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Where the time of a many-core run goes, summed over its threads. Times are in picoseconds. Sleep is not counted. */
public final class Profile {
    public static final int LINE_BYTES = CacheLine.BYTES;

    /**
     * The time of the instruction at {@code pc}.
     *
     * @param waiting for cache lines
     * @param system in page faults, and in the C function that it calls
     */
    public record Time(long pc, long running, long waiting, long system) {}

    /** The transfers that the instruction at {@code pc} waited for when it read or wrote {@code address}. */
    public record Transfers(long pc, long address, long count, long waiting) {}

    /** A block of the C heap, and the instruction that asked for it. */
    public record Block(long start, long bytes, long pc) {}

    /** One instruction's times so far. */
    static final class Account {
        long running;
        long waiting;
        long system;
    }

    private record Access(long pc, long address) {}

    private final Map<Long, Account> accounts = new HashMap<>();
    private final Map<Access, Transfers> transfers = new HashMap<>();
    private final TreeMap<Long, Block> blocks = new TreeMap<>();

    /** Forgets the times so far. */
    public void restart() {
        transfers.clear();
        for (Account account : accounts.values()) {
            account.running = 0;
            account.waiting = 0;
            account.system = 0;
        }
    }

    public List<Time> times() {
        List<Time> times = new ArrayList<>();
        accounts.forEach((pc, spent) -> times.add(new Time(pc, spent.running, spent.waiting, spent.system)));
        return times;
    }

    public List<Transfers> transfers() {
        return List.copyOf(transfers.values());
    }

    public Optional<Block> blockAt(long address) {
        return Optional.ofNullable(blocks.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(block -> address < block.start() + block.bytes());
    }

    Account accountOf(long pc) {
        return accounts.computeIfAbsent(pc, _ -> new Account());
    }

    void addTransfer(long pc, long address, long waiting) {
        accountOf(pc).waiting += waiting;
        transfers.merge(
                new Access(pc, address),
                new Transfers(pc, address, 1, waiting),
                (old, _) -> new Transfers(pc, address, old.count() + 1, old.waiting() + waiting));
    }

    void addBlock(Block block) {
        blocks.put(block.start(), block);
    }
}
