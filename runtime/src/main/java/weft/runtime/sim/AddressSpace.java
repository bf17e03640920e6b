package weft.runtime.sim;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The cache lines that simulated code has used, and the pages that it has mapped and not yet touched. */
final class AddressSpace {
    private static final int PAGE_SHIFT = 12;
    private static final int HUGE_PAGE_SHIFT = 21;
    private static final int LINES_PER_PAGE = 1 << (PAGE_SHIFT - CacheLine.SHIFT);
    private static final int RECENT_LINES = 1 << 16;

    private final Map<Long, @Nullable CacheLine[]> touchedPages = new HashMap<>();
    /** A direct-mapped table in front of {@link #touchedPages}, since every load and store looks a line up. */
    private final @Nullable CacheLine[] recent = new CacheLine[RECENT_LINES];
    /** The end of each mapping, by its start. The first touch of any other memory is free. */
    private final TreeMap<Long, Long> mappings = new TreeMap<>();

    private final Set<Long> advisedHugePages = new HashSet<>();
    private final Set<Long> touchedHugePages = new HashSet<>();
    private long faultTime;

    CacheLine lineAt(long address) {
        long number = address >>> CacheLine.SHIFT;
        CacheLine line = recent[slot(number)];
        return line != null && line.number == number ? line : lookUp(number);
    }

    /** What the page faults that {@link #lineAt} has met since the last call take. */
    long takeFaultTime() {
        long time = faultTime;
        faultTime = 0;
        return time;
    }

    boolean hasFaulted() {
        return faultTime != 0;
    }

    void map(long start, long bytes) {
        mappings.put(start, start + bytes);
    }

    void unmap(long start, long bytes) {
        long end = start + bytes;
        Map.Entry<Long, Long> last = mappings.lowerEntry(end);
        if (last != null && last.getValue() > end) {
            mappings.put(end, last.getValue());
        }
        mappings.subMap(start, end).clear();
        Map.Entry<Long, Long> first = mappings.lowerEntry(start);
        if (first != null && first.getValue() > start) {
            mappings.put(first.getKey(), start);
        }
        discard(start, bytes);
    }

    void adviseHugePages(long start, long bytes) {
        for (long page = Math.ceilDiv(start, 1L << HUGE_PAGE_SHIFT);
                page < (start + bytes) >> HUGE_PAGE_SHIFT;
                page++) {
            advisedHugePages.add(page);
        }
    }

    /** Makes whole pages untouched again. That splits a huge page into small ones. */
    void discard(long start, long bytes) {
        for (long address = start; address < start + bytes; address += 1 << PAGE_SHIFT) {
            advisedHugePages.remove(address >> HUGE_PAGE_SHIFT);
            touchedHugePages.remove(address >> HUGE_PAGE_SHIFT);
            if (touchedPages.remove(address >> PAGE_SHIFT) != null) {
                for (int i = 0; i < LINES_PER_PAGE; i++) {
                    recent[slot((address >> CacheLine.SHIFT) + i)] = null;
                }
            }
        }
    }

    private CacheLine lookUp(long number) {
        @Nullable CacheLine[] lines = touchedPages.computeIfAbsent(number / LINES_PER_PAGE, this::touch);
        int index = (int) (number % LINES_PER_PAGE);
        CacheLine line = lines[index];
        if (line == null) {
            line = new CacheLine(number);
            lines[index] = line;
        }
        recent[slot(number)] = line;
        return line;
    }

    private @Nullable CacheLine[] touch(long page) {
        long address = page << PAGE_SHIFT;
        Map.Entry<Long, Long> mapping = mappings.floorEntry(address);
        if (advisedHugePages.contains(address >> HUGE_PAGE_SHIFT)) {
            faultTime += touchedHugePages.add(address >> HUGE_PAGE_SHIFT) ? Costs.HUGE_PAGE_FAULT : 0;
        } else if (mapping != null && address < mapping.getValue()) {
            faultTime += Costs.PAGE_FAULT;
        }
        return new CacheLine[LINES_PER_PAGE];
    }

    /** The high bits are mixed in, because each thread's stack and chunks have the same low ones. */
    private static int slot(long number) {
        return (int) (number + (number >>> 16) * 0x9E37) & (RECENT_LINES - 1);
    }
}
