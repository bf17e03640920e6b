package weft.jit.check;

import java.util.List;
import java.util.Map;
import weft.jit.types.Routine;

/**
 * A script or an input that has no errors.
 *
 * @param entry runs its statements and answers its exit status
 * @param declares whether it declares a function, a type or a constant
 * @param defined the routines that it declared or made usable, called or not
 * @param replacements from each earlier routine that it replaces, to the one that callers must now reach
 * @param namings in a session, what it did to each name
 * @param notices what a user should know that is not an error
 */
public record Checked(
        Routine entry,
        boolean declares,
        List<Routine> defined,
        Map<Routine, Routine> replacements,
        Map<String, Naming> namings,
        List<String> notices) {}
