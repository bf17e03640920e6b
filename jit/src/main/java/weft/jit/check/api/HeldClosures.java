package weft.jit.check.api;

import java.util.Set;

/**
 * The closures and function values that a session may still have held when an input gave a name a new meaning.
 *
 * @param sources the names of the inputs and files with a closure or a module's block that was held
 * @param stuck those of them with one that no longer compiles
 * @param functions the functions that were held as values
 */
public record HeldClosures(Set<String> sources, Set<String> stuck, Set<String> functions) {
    public static final HeldClosures NONE = new HeldClosures(Set.of(), Set.of(), Set.of());
}
