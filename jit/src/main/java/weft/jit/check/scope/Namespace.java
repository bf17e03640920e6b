package weft.jit.check.scope;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The declarations under one qualified name. The library and the program each have a root of their own. */
public final class Namespace implements Symbol {
    /** The library's namespace that programs cannot see. */
    public static final String INTERNAL = "rt";

    final @Nullable Namespace parent;
    public final boolean library;
    public final SequencedMap<String, Symbol> members = new LinkedHashMap<>();
    private final String prefix;

    public Namespace(boolean library) {
        this.parent = null;
        this.library = library;
        this.prefix = "";
    }

    public Namespace(Namespace parent, String name) {
        this.parent = parent;
        this.library = parent.library;
        this.prefix = parent.qualify(name) + ".";
    }

    public String qualify(String name) {
        return prefix + name;
    }

    @Override
    public String toString() {
        return prefix.isEmpty() ? "the top level" : prefix.substring(0, prefix.length() - 1);
    }

    /** Whether this is {@link #INTERNAL} or lies inside it. */
    public boolean isInternal() {
        return library && parent != null && (parent.isInternal() || parent.members.get(INTERNAL) == this);
    }
}
