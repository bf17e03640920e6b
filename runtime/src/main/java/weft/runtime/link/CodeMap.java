package weft.runtime.link;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the function that holds an address. Functions are added in address order. */
final class CodeMap {
    private final List<LoadedFunction> functions = new ArrayList<>();

    void add(LoadedFunction function) {
        functions.add(function);
    }

    void removeLast() {
        functions.removeLast();
    }

    @Nullable
    LoadedFunction functionAt(long address) {
        int low = 0;
        int high = functions.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            LoadedFunction function = functions.get(middle);
            if (function.contains(address)) {
                return function;
            }
            if (function.address() < address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return null;
    }
}
