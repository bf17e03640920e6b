package weft.jit.check;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The declarations under one qualified name. The library and the program each have a root of their own. */
final class Namespace implements Symbol {
    /** The library's namespace that programs cannot see. */
    static final String INTERNAL = "rt";

    final @Nullable Namespace parent;
    final boolean library;
    final SequencedMap<String, Symbol> members = new LinkedHashMap<>();
    private final String prefix;

    Namespace(boolean library) {
        this.parent = null;
        this.library = library;
        this.prefix = "";
    }

    Namespace(Namespace parent, String name) {
        this.parent = parent;
        this.library = parent.library;
        this.prefix = parent.qualify(name) + ".";
    }

    String qualify(String name) {
        return prefix + name;
    }

    @Override
    public String toString() {
        return prefix.isEmpty() ? "the top level" : prefix.substring(0, prefix.length() - 1);
    }
}
