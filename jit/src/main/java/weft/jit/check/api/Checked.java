package weft.jit.check.api;

import java.util.List;
import java.util.Map;
import weft.jit.types.Routine;

/**
 * A script or an input that has no errors.
 *
 * @param entry runs its statements and returns its exit status
 * @param declares whether it declares a function, a type or a constant
 * @param defined the routines that it declared or made usable, called or not
 * @param redirects from entries to the routines that their callers must reach: first those that are due before it
 *     runs, then those that are due as each variable that takes a name from something else gets its value
 * @param sessionEffects in a session, what else it did
 */
public record Checked(
        Routine entry,
        boolean declares,
        List<Routine> defined,
        List<Map<Routine, Routine>> redirects,
        SessionEffects sessionEffects) {
    /**
     * @param nameChanges what it did to each name
     * @param notices what a user should know that is not an error
     * @param outdated the symbols of the bodies that no longer do what the program says, each with what to call it
     * @param holdsReplaced whether a variable that was replaced has yet to be released
     * @param heldClosures the closures that were held when it changed a name
     */
    public record SessionEffects(
            Map<String, NameChange> nameChanges,
            List<String> notices,
            Map<String, String> outdated,
            boolean holdsReplaced,
            HeldClosures heldClosures) {}
}
