package weft.jit.check.function;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;

/** The statements around this place in one function that modules have marked, the innermost first. */
public final class Regions {
    private record Region(Object mark, Scope outside) {}

    private final Deque<Region> open = new ArrayDeque<>();

    public void enter(Object mark, Scope outside) {
        open.push(new Region(mark, outside));
    }

    public void leave() {
        open.pop();
    }

    /** What was visible at the start of the innermost region with this mark, or null outside any. */
    public @Nullable Scope scopeAround(Object mark) {
        for (Region region : open) {
            if (region.mark.equals(mark)) {
                return region.outside;
            }
        }
        return null;
    }
}
