package weft.jit.escape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Confinement;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Finds where a value that is valid only during a call could outlive it: by being returned, stored in what outlives
 * the call, or passed to code that does either or that is not known.
 */
public final class Escapes {
    private Escapes() {}

    /** Where a closure that uses a variable escapes, or null. */
    public static @Nullable Span ofCapture(Program program, Body body, Local variable) {
        return Precision.SHALLOW.findFault(precision ->
                new PointsTo(program, Confinement.NONE, precision, body, List.of()).escapeOfCapture(variable));
    }

    /** Where a parameter's value escapes, or null. Its fields and elements are not followed. */
    public static @Nullable Span ofValue(Program program, Body body, Local parameter) {
        return Precision.SHALLOW.findFault(precision ->
                new PointsTo(program, Confinement.NONE, precision, body, List.of(parameter)).escapeOf(parameter));
    }

    /** Whether a routine that has a body may keep the argument at that index. */
    public static boolean keeps(Program program, Routine routine, int index) {
        Body body = program.body(routine);
        return ofValue(program, body, body.parameters().get(index)) != null;
    }

    /** Whether a value of this type reaches anything that can change. Numbers, strings, and enums and structs of them do not. */
    public static boolean canEscape(Type type) {
        return type.holdsReferences() && !AbstractHeap.objectTypes(type).isEmpty();
    }
}
