package weft.jit.hooks;

import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;

/** A statement that a module parsed. */
public interface CustomStatement extends Stmt.Extension {
    /** Adds what the statement means to the block in which it stands. */
    void expand(Site site);

    /** The variable that it declares, if any, which {@code :save} numbers when a session gives the name another meaning. */
    default @Nullable Name declares() {
        return null;
    }
}
