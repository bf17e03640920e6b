package weft.jit.check;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.syntax.Name;

/** Something worked out when first needed, which must not depend on itself. A failure is not remembered. */
final class Lazy<T> {
    private final Name name;
    private final Supplier<T> supplier;
    private @Nullable T value;
    private boolean working;

    Lazy(Name name, Supplier<T> supplier) {
        this.name = name;
        this.supplier = supplier;
    }

    T get() {
        if (value == null) {
            if (working) {
                throw new CompileError(name.span(), name.text() + " is defined in terms of itself");
            }
            working = true;
            try {
                value = supplier.get();
            } finally {
                working = false;
            }
        }
        return value;
    }
}
