package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.jit.code.Frame;
import weft.jit.code.Site;
import weft.jit.ir.Interruption;
import weft.runtime.host.Memory;

/**
 * The two tables that stack/frames.lx searches: one of calls and one of functions, both of its {@code Site} records.
 * Code is placed at rising addresses, so appending keeps them sorted, and the entries that a running task needs never
 * change.
 */
final class UnwindTables {
    /** Address space is set aside before the runtime can say how large a {@code Site} is. */
    private static final int MOST_ENTRY_BYTES = 16;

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
        return codeBytes + codeBytes / Integer.BYTES * MOST_ENTRY_BYTES;
    }

    void add(List<LoadedFunction> loaded, Layout layout) {
        Entries entries = new Entries(layout);
        Map<Interruption, Integer> codes = new EnumMap<>(Interruption.class);
        for (Interruption interruption : Interruption.values()) {
            codes.put(interruption, (int) layout.constant(interruption));
        }
        int x19Word = (int) layout.offset(ExportedField.REGISTERS_INTEGERS) / Long.BYTES;
        for (LoadedFunction function : loaded) {
            int start = (int) (function.address() - codeStart);
            Frame frame = function.code().frame();
            int saved = (frame.savedGeneral() >>> 19) << x19Word;
            entries.begin(1);
            entries.add(start, start + function.code().size(), saved, frame.bytesBelow());
            entries.write(functions, functionCount++);

            List<Site> calls = function.code().sites();
            entries.begin(calls.size());
            for (Site site : calls) {
                entries.add(
                        start + site.returnOffset(),
                        site.hasLandingPad() ? start + site.landingPad() : 0,
                        saved | Objects.requireNonNull(codes.get(site.interruption())),
                        frame.bytesBelow());
            }
            entries.write(sites, siteCount);
            siteCount += calls.size();
        }
    }

    /** Takes back one of the newest functions. All that were added after it must go too. */
    void remove(LoadedFunction function) {
        functionCount--;
        siteCount -= function.code().sites().size();
    }

    /** Tells the runtime of all that has been added. */
    void publish(Linker linker) {
        linker.setGlobal(ExportedGlobal.CODE_START, codeStart);
        linker.setGlobal(ExportedGlobal.SITE_TABLE, sites);
        linker.setGlobal(ExportedGlobal.SITE_COUNT, siteCount);
        linker.setGlobal(ExportedGlobal.FUNCTION_TABLE, functions);
        linker.setGlobal(ExportedGlobal.FUNCTION_COUNT, functionCount);
    }

    /** A run of {@code Site} records, made in an array since one copy costs a cold JVM less than many stores. */
    private static final class Entries {
        private final int size;
        private final int returnAt;
        private final int landingAt;
        private final int savedAt;
        private final int belowAt;
        private int[] words = {};
        private int next;

        Entries(Layout layout) {
            if (layout.size(ExportedClass.SITE) > MOST_ENTRY_BYTES) {
                throw new LinkError(ExportedClass.SITE.symbol() + " has outgrown its tables");
            }
            size = (int) layout.size(ExportedClass.SITE) / Integer.BYTES;
            returnAt = (int) layout.offset(ExportedField.SITE_RETURN_OFFSET) / Integer.BYTES;
            landingAt = (int) layout.offset(ExportedField.SITE_LANDING_OFFSET) / Integer.BYTES;
            savedAt = (int) layout.offset(ExportedField.SITE_SAVED) / Integer.BYTES;
            belowAt = (int) layout.offset(ExportedField.SITE_BYTES_BELOW) / Integer.BYTES;
        }

        void begin(int count) {
            words = new int[count * size];
            next = 0;
        }

        void add(int returnOffset, int landingOffset, int saved, int bytesBelow) {
            words[next + returnAt] = returnOffset;
            words[next + landingAt] = landingOffset;
            words[next + savedAt] = saved;
            words[next + belowAt] = bytesBelow;
            next += size;
        }

        void write(long table, long index) {
            MemorySegment.copy(words, 0, Memory.ALL, JAVA_INT, table + index * size * Integer.BYTES, words.length);
        }
    }
}
