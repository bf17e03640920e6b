package weft.jit.check.scope;

import org.jspecify.annotations.Nullable;

/** Is told of the look-ups in a scope, so that a session can record what the checked code depends on. */
public interface LookupListener {
    /** One of the program's namespaces was searched for a name, whether or not it has it. */
    void searched(Namespace namespace, String name);

    /** A look-up has ended in this symbol, or with null in none. */
    void resolved(@Nullable Symbol symbol);
}
