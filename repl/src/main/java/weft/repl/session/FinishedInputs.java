package weft.repl.session;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import weft.jit.Compilation;
import weft.jit.code.ObjectCode;
import weft.runtime.Machine;

/**
 * Decides which inputs' code can be unloaded. Code is freed like a stack, so the candidates are the newest inputs, as far
 * back as all are {@linkplain Compilation#isSelfContained self-contained} and have returned. Finding out whether anything
 * points at them takes a scan of the machine's memory. Each input adds to a budget for that, so a large heap is scanned
 * only once for many inputs.
 */
final class FinishedInputs {
    private static final long BYTES_SEARCHED_PER_INPUT = 512 << 10;

    /** The oldest first. With {@link #unused} on top, they are the newest code that the machine holds. */
    private final List<Input> candidates = new ArrayList<>();

    /** The newest first. They stay loaded, for {@code :asm}, until the next input takes their place. */
    private final List<Input> unused = new ArrayList<>();

    private int unsearched;
    private boolean newestIsUnknown;

    record Input(Compilation compilation, String sourceName) {
        boolean isBareEntry() {
            ObjectCode code = compilation.code();
            return code.functions().size() == 1 && code.data().isEmpty();
        }
    }

    /** Call it at every load. Code that is not then {@linkplain #add added} stays loaded, and so does all older code. */
    void noteLoad() {
        if (newestIsUnknown || !unused.isEmpty()) {
            candidates.clear();
            unused.clear();
        }
        newestIsUnknown = true;
    }

    /** Takes the input that was loaded last. Answers those that nothing needs any more, the newest first. */
    List<Input> add(Input input, Machine machine) {
        newestIsUnknown = false;
        candidates.add(input);
        for (int left = input.isBareEntry() ? 1 : search(machine); left > 0; left--) {
            unused.add(candidates.removeLast());
        }
        return List.copyOf(unused);
    }

    /** What the caller is to unload now, the newest first. */
    List<Input> takeUnused() {
        List<Input> taken = List.copyOf(unused);
        unused.clear();
        return taken;
    }

    private int search(Machine machine) {
        unsearched++;
        OptionalInt found = machine.countUnused(candidates.size(), unsearched * BYTES_SEARCHED_PER_INPUT);
        if (found.isPresent()) {
            unsearched = 0;
        }
        return found.orElse(0);
    }
}
