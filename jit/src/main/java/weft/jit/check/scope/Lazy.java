package weft.jit.check.scope;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.syntax.ast.Name;

/** A value that is computed when first needed, and must not depend on itself. A failure is not cached. */
public final class Lazy<T> {
    private final Name name;
    private final Supplier<T> supplier;
    private @Nullable T value;
    private boolean inProgress;

    /** The error of a cycle that this is part of or leads to, kept so that every member reports the same one. */
    private @Nullable CompileError cycleError;

    public Lazy(Name name, Supplier<T> supplier) {
        this.name = name;
        this.supplier = supplier;
    }

    public @Nullable T ifKnown() {
        return value;
    }

    /** With null, it is computed again when it is next needed. */
    public void set(@Nullable T known, UndoLog undoLog) {
        T was = value;
        undoLog.onRollBack(() -> value = was);
        value = known;
        cycleError = null;
    }

    public T get() {
        if (value == null) {
            if (inProgress) {
                throw new CompileError(new Diagnostic(name.span(), name.text() + " is defined in terms of itself")
                        .withCause(new Diagnostic.Circular()));
            }
            inProgress = true;
            try {
                value = supplier.get();
            } catch (CompileError error) {
                if (error.diagnostics().size() == 1
                        && error.diagnostics().getFirst().cause() instanceof Diagnostic.Circular) {
                    cycleError = cycleError == null ? error : cycleError;
                    throw cycleError;
                }
                throw error;
            } finally {
                inProgress = false;
            }
        }
        return value;
    }
}
