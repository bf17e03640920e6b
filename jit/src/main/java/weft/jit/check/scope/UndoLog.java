package weft.jit.check.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Undoes changes to what lasts between inputs, so that an input that does not compile changes nothing. */
public final class UndoLog {
    private final List<Runnable> undo = new ArrayList<>();

    public <K, V> void put(Map<K, V> map, K key, V value) {
        restoreLater(map, key, map.put(key, value));
    }

    public <K, V> void remove(Map<K, V> map, K key) {
        restoreLater(map, key, map.remove(key));
    }

    /** Adds to the list that a map has under a key. */
    public <K, V> void add(Map<K, List<V>> map, K key, V value) {
        if (!map.containsKey(key)) {
            put(map, key, new ArrayList<>());
        }
        List<V> values = Objects.requireNonNull(map.get(key));
        values.add(value);
        undo.add(values::removeLast);
    }

    private <K, V> void restoreLater(Map<K, V> map, K key, @Nullable V old) {
        undo.add(old == null ? () -> map.remove(key) : () -> map.put(key, old));
    }

    public void onRollBack(Runnable action) {
        undo.add(action);
    }

    public int mark() {
        return undo.size();
    }

    public void rollBack(int mark) {
        while (undo.size() > mark) {
            undo.removeLast().run();
        }
    }

    public void commit() {
        undo.clear();
    }
}
