package weft.jit.check.scope;

import java.util.HashSet;
import java.util.Set;
import weft.jit.syntax.ast.Name;

/** Counts the look-ups of a global that the present file or input declares, made before its declaration is checked. */
public final class ForwardReferences {
    private record Variable(Namespace namespace, String name) {}

    private final Set<Variable> globals = new HashSet<>();
    private int count;

    public void beginInput() {
        globals.clear();
    }

    public void expect(Namespace namespace, Name global) {
        globals.add(new Variable(namespace, global.text()));
    }

    /** Notes a name that a namespace does not have. The look-up may go on to find what a later global will shadow. */
    void missed(Namespace namespace, Name name) {
        if (globals.contains(new Variable(namespace, name.text()))) {
            count++;
        }
    }

    public int count() {
        return count;
    }
}
