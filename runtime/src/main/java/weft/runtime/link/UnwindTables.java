package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.List;
import weft.jit.code.Frame;
import weft.jit.code.Site;
import weft.runtime.host.Memory;

/**
 * The two tables that stack/frames.lx searches: one of calls and one of functions, both of its {@code Site} records.
 * Code is placed at rising addresses, so appending keeps them sorted, and the entries that a running task needs never
 * change.
 */
final class UnwindTables {
    private static final int ENTRY_WORDS = 4;
    private static final int ENTRY_BYTES = ENTRY_WORDS * Integer.BYTES;
    private static final int INTERRUPTIBLE = 1;

    /** Where x19 lies in the runtime's {@code Registers}, in words. */
    private static final int FIRST_GENERAL_WORD = 2;

    private final long codeStart;
    private final long sites;
    private final long functions;
    private long siteCount;
    private long functionCount;

    /** Takes {@link #bytesFor} bytes at {@code start}. */
    UnwindTables(long codeStart, long codeBytes, long start) {
        this.codeStart = codeStart;
        functions = start;
        sites = start + codeBytes;
    }

    /** Enough for a function every sixteen bytes and a call in every word. */
    static long bytesFor(long codeBytes) {
        return codeBytes + codeBytes / Integer.BYTES * ENTRY_BYTES;
    }

    void add(LoadedFunction function) {
        int start = (int) (function.address() - codeStart);
        Frame frame = function.code().frame();
        int saved = (frame.savedGeneral() >>> 19) << FIRST_GENERAL_WORD;
        write(functions, functionCount++, new int[] {
            start, start + function.code().size(), saved, frame.bytesBelow()
        });

        List<Site> calls = function.code().sites();
        int[] entries = new int[calls.size() * ENTRY_WORDS];
        int at = 0;
        for (Site site : calls) {
            entries[at++] = start + site.returnOffset();
            entries[at++] = site.hasLandingPad() ? start + site.landingPad() : 0;
            entries[at++] = site.interruptible() ? saved | INTERRUPTIBLE : saved;
            entries[at++] = frame.bytesBelow();
        }
        write(sites, siteCount, entries);
        siteCount += calls.size();
    }

    /** Takes back one of the newest functions. All that were added after it must go too. */
    void remove(LoadedFunction function) {
        functionCount--;
        siteCount -= function.code().sites().size();
    }

    /** Tells the runtime of all that has been added. */
    void publish(Linker linker) {
        linker.setGlobal("rt.code_start", codeStart);
        linker.setGlobal("rt.site_table", sites);
        linker.setGlobal("rt.site_count", siteCount);
        linker.setGlobal("rt.function_table", functions);
        linker.setGlobal("rt.function_count", functionCount);
    }

    private static void write(long table, long index, int[] entries) {
        MemorySegment.copy(entries, 0, Memory.ALL, JAVA_INT, table + index * ENTRY_BYTES, entries.length);
    }
}
