package weft.jit.check.dependency;

import java.util.List;
import weft.jit.types.FunctionType;
import weft.jit.types.Type;

/**
 * What the routines have in common that can stand in for each other in a session.
 *
 * @param name a free function's qualified name, or else the symbol of the routine's first version
 * @param defaultIndex the index of the parameter whose default value the routine computes, or {@link #CALL}
 */
public record CallKey(String name, List<Type> typeArguments, FunctionType type, int defaultIndex) {
    static final int CALL = -1;
}
