package weft.jit.check.routine;

import weft.jit.tree.Body;
import weft.jit.types.Routine;

/** Checks a routine's body on demand. A function that is used as a value needs it in the middle of another's. */
public interface BodyProvider {
    Body bodyOf(Routine routine);
}
