package weft.jit.hooks;

import weft.jit.syntax.Stmt;

/** A statement that a module parsed. */
public interface CustomStatement extends Stmt.Extension {
    /** Adds what the statement means to the block in which it stands. */
    void expand(Site site);
}
