package weft.jit.tree;

import weft.jit.types.ClassType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Routine;

/** What lowering asks of the checker. Each answer is worked out on demand, and may throw a compile error. */
public interface Program {
    /**
     * What an instance of a class can be asked to do at run time.
     *
     * @param interfaces a table for each of the class's interfaces, in their order
     */
    record Behaviour(
            List<Routine> virtuals,
            List<List<Routine>> interfaces,
            @Nullable Routine dispose,
            @Nullable Routine toStr) {}

    /** The body of a routine that is neither extern nor intrinsic. */
    Body body(Routine routine);

    Behaviour behaviour(ClassType type);

    /** A library function by its qualified name, such as {@code rt.allocate}. */
    Routine routine(String name);

    /** A library class by its qualified name. */
    ClassType classNamed(String name);

    /** A library constant by its qualified name. */
    long constant(String name);
}
