package weft.jit.ir;

import org.jspecify.annotations.Nullable;

/**
 * Where an instruction came from.
 *
 * @param function the symbol of the function whose text holds the line
 * @param inlinedAt the call that was replaced by that function's body, if any
 */
public record Position(
        String file,
        int line,
        String function,
        boolean library,
        @Nullable Position inlinedAt) {
    /** For code that no source line stands behind. */
    public static final Position NONE = new Position("", 0, "", true, null);

    /** This position as it is once its outermost function has been inlined at {@code call}. */
    public Position within(Position call) {
        if (line == 0) {
            return call;
        }
        if (call.line == 0) {
            return this;
        }
        return new Position(file, line, function, library, inlinedAt == null ? call : inlinedAt.within(call));
    }
}
