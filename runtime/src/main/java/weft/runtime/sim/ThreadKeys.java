package weft.runtime.sim;

import java.util.HashMap;
import java.util.Map;

/**
 * The pthread keys of simulated code. Real ones would call their destructors after the JVM has let go of the thread,
 * so these are destroyed when the thread leaves simulated code instead.
 */
final class ThreadKeys {
    private final Map<Integer, Long> destructors = new HashMap<>();
    private int next;

    synchronized int create(long destructor) {
        destructors.put(next, destructor);
        return next++;
    }

    synchronized void delete(int key) {
        destructors.remove(key);
    }

    /** 0 if there is none. */
    synchronized long destructor(int key) {
        return destructors.getOrDefault(key, 0L);
    }
}
