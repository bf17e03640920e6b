package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Undoes changes to what lasts between inputs, so that an input that does not compile changes nothing. */
final class Journal {
    private final List<Runnable> undo = new ArrayList<>();

    <K, V> void put(Map<K, V> map, K key, V value) {
        restoreLater(map, key, map.put(key, value));
    }

    <K, V> void remove(Map<K, V> map, K key) {
        restoreLater(map, key, map.remove(key));
    }

    private <K, V> void restoreLater(Map<K, V> map, K key, @Nullable V old) {
        undo.add(old == null ? () -> map.remove(key) : () -> map.put(key, old));
    }

    void onRollBack(Runnable action) {
        undo.add(action);
    }

    int mark() {
        return undo.size();
    }

    void rollBack(int mark) {
        while (undo.size() > mark) {
            undo.removeLast().run();
        }
    }

    void commit() {
        undo.clear();
    }
}
