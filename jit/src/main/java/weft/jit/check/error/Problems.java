package weft.jit.check.error;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Source;
import weft.jit.source.Span;

/** The errors found so far. A second one at the very same place is dropped, as a consequence of the first. */
public final class Problems {
    /** More errors than this would not help a reader. */
    private static final int MOST = 20;

    private final Map<Span, Diagnostic> found = new LinkedHashMap<>();
    private int failures;

    /** Runs one independent part of the work, and keeps its error. */
    public void attempt(Runnable part) {
        try {
            part.run();
        } catch (CompileError error) {
            add(error);
        }
    }

    public void add(CompileError error) {
        failures++;
        for (Diagnostic diagnostic : error.diagnostics()) {
            if (found.size() < MOST) {
                found.putIfAbsent(diagnostic.span(), diagnostic);
            }
        }
    }

    public int failures() {
        return failures;
    }

    public Diagnostic first() {
        return found.values().iterator().next();
    }

    public boolean areAllUnknownFunctions() {
        return !found.isEmpty()
                && found.values().stream().allMatch(each -> each.cause() instanceof Diagnostic.UnknownFunction);
    }

    public boolean isFull() {
        return found.size() == MOST;
    }

    /** Throws what was found, in the order in which it stands in each source. */
    public void throwIfAny() {
        if (failures > 0) {
            List<Diagnostic> all = new ArrayList<>(found.values());
            List<Source> sources =
                    all.stream().map(each -> each.span().source()).distinct().toList();
            all.sort(Comparator.<Diagnostic>comparingInt(
                            each -> sources.indexOf(each.span().source()))
                    .thenComparingInt(each -> each.span().start()));
            throw new CompileError(all);
        }
    }
}
