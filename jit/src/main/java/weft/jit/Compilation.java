package weft.jit;

import java.util.List;
import weft.jit.code.ObjectCode;

/**
 * What a script or an input compiles to.
 *
 * @param code only what the library and earlier inputs do not already hold
 * @param entry the symbol of a function of no parameters that runs it and answers its exit status
 * @param notices what the user should know that is not an error
 */
public record Compilation(ObjectCode code, String entry, List<String> notices) {}
