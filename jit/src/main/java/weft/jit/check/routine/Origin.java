package weft.jit.check.routine;

import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;

/**
 * Where a routine came from.
 *
 * @param scope in which its body is checked
 * @param generic whether it is an instance of a generic function, or a method of an instance of a generic type
 */
public record Origin(BodySource source, Scope scope, boolean generic) {
    /** Null for a routine that the compiler made. */
    public Symbol.@Nullable Function function() {
        return source instanceof BodySource.Declared declared ? declared.function() : null;
    }
}
