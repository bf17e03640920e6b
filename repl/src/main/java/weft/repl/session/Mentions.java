package weft.repl.session;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.runtime.Machine;

/**
 * Tells the compiler which symbols a session's memory points at. If that cannot be found out now, it says that all are. Each
 * question adds to a budget of bytes to scan, so a large heap is scanned only once for many questions.
 */
final class Mentions implements Supplier<Predicate<String>> {
    private static final long BYTES_SEARCHED_PER_QUESTION = 32 << 20;

    private final Supplier<@Nullable Machine> machine;
    private int unanswered;

    Mentions(Supplier<@Nullable Machine> machine) {
        this.machine = machine;
    }

    @Override
    public Predicate<String> get() {
        unanswered++;
        Optional<Predicate<String>> found = Optional.ofNullable(machine.get())
                .flatMap(started -> started.mentions(unanswered * BYTES_SEARCHED_PER_QUESTION));
        if (found.isPresent()) {
            unanswered = 0;
        }
        return found.orElse(_ -> true);
    }
}
