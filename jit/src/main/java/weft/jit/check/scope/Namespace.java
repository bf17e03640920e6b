package weft.jit.check.scope;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Name;

/** The declarations under one qualified name. The library and the program each have a root of their own. */
public final class Namespace implements Symbol {
    /** The library's namespace that programs cannot see. */
    public static final String INTERNAL = "rt";

    final @Nullable Namespace parent;
    public final boolean library;
    public final SequencedMap<String, Symbol> members = new LinkedHashMap<>();
    private final Set<String> generated = new HashSet<>();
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

    /** Notes the name of a new member, so that one which the compiler made up is never suggested or listed. */
    public void noteName(Name name) {
        if (name.generated()) {
            generated.add(name.text());
        }
    }

    /** Adds those of its {@code most} newest members that a program could name, and that {@code all} does not have. */
    void addVisible(int most, Map<String, Symbol> all) {
        for (Map.Entry<String, Symbol> member :
                members.reversed().entrySet().stream().limit(most).toList().reversed()) {
            if (!generated.contains(member.getKey())) {
                all.putIfAbsent(member.getKey(), member.getValue());
            }
        }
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
