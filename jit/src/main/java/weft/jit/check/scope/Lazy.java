package weft.jit.check.scope;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.syntax.ast.Name;

/** Something worked out when first needed, which must not depend on itself. A failure is not remembered. */
public final class Lazy<T> {
    private final Name name;
    private final Supplier<T> supplier;
    private @Nullable T value;
    private boolean working;

    /** The error of a circle that this lies on or leads to, so that each member reports the same one. */
    private @Nullable CompileError circle;

    public Lazy(Name name, Supplier<T> supplier) {
        this.name = name;
        this.supplier = supplier;
    }

    public @Nullable T ifKnown() {
        return value;
    }

    /** With null, it is worked out again when it is next needed. */
    public void set(@Nullable T known, UndoLog undoLog) {
        T was = value;
        undoLog.onRollBack(() -> value = was);
        value = known;
        circle = null;
    }

    public T get() {
        if (value == null) {
            if (working) {
                throw new CompileError(new Diagnostic(name.span(), name.text() + " is defined in terms of itself")
                        .withCause(new Diagnostic.Circular()));
            }
            working = true;
            try {
                value = supplier.get();
            } catch (CompileError error) {
                if (error.diagnostics().size() == 1
                        && error.diagnostics().getFirst().cause() instanceof Diagnostic.Circular) {
                    circle = circle == null ? error : circle;
                    throw circle;
                }
                throw error;
            } finally {
                working = false;
            }
        }
        return value;
    }
}
