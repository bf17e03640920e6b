package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** One conservative scan of the heap, the globals and the tasks for pointers into code and constants; see {@code unloading.lx}. */
final class MentionSearch {
    private final Program program;
    private final Layout layout;
    private final Arena arena;
    private final Linker.Extent extent;
    private final long record;

    MentionSearch(Program program, Arena arena, Linker.Extent extent) {
        this.program = program;
        this.layout = program.layout();
        this.arena = arena;
        this.extent = extent;
        record = arena.allocate(layout.size(ExportedClass.MENTION_SEARCH), Long.BYTES)
                .address();
        layout.setWord(record, ExportedField.MENTION_SEARCH_CODE, extent.code());
        layout.setWord(record, ExportedField.MENTION_SEARCH_CODE_END, extent.codeEnd());
        layout.setWord(record, ExportedField.MENTION_SEARCH_CONSTANTS, extent.constants());
        layout.setWord(record, ExportedField.MENTION_SEARCH_CONSTANTS_END, extent.constantsEnd());
        layout.setWord(record, ExportedField.MENTION_SEARCH_GLOBALS, extent.globals());
        layout.setWord(record, ExportedField.MENTION_SEARCH_GLOBALS_END, extent.globalsEnd());
    }

    /** Answers whether the scan was completed. */
    boolean run(long budget) {
        return program.call(ExportedFunction.SEARCH_MENTIONS, record, budget) != 0;
    }

    long highestCode() {
        return layout.word(record, ExportedField.MENTION_SEARCH_HIGHEST_CODE);
    }

    long highestConstant() {
        return layout.word(record, ExportedField.MENTION_SEARCH_HIGHEST_CONSTANT);
    }

    /** Runs it, and answers the address of each word that something points into. */
    Optional<Set<Long>> addresses(long budget) {
        long constants = extent.constants() & -Long.BYTES;
        long codeBytes = extent.codeEnd() - extent.code();
        MemorySegment marks = arena.allocate((codeBytes + extent.constantsEnd() - constants) / Long.BYTES + 1);
        layout.setWord(record, ExportedField.MENTION_SEARCH_CONSTANTS, constants);
        layout.setWord(record, ExportedField.MENTION_SEARCH_MARKS, marks.address());
        if (!run(budget)) {
            return Optional.empty();
        }
        Set<Long> addresses = new HashSet<>();
        byte[] marked = marks.toArray(JAVA_BYTE);
        for (int word = 0; word < marked.length; word++) {
            if (marked[word] != 0) {
                long offset = (long) word * Long.BYTES;
                addresses.add(offset < codeBytes ? extent.code() + offset : constants + offset - codeBytes);
            }
        }
        return Optional.of(addresses);
    }
}
