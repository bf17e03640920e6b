package weft.jit.check.scope;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Name;
import weft.jit.types.Symbols;

/** The declarations under one qualified name. The library and the program each have a root of their own. */
public final class Namespace implements Symbol {
    /** The library's namespace that programs cannot see. */
    public static final String INTERNAL = "rt";

    final @Nullable Namespace parent;
    public final boolean library;
    public final SequencedMap<String, Symbol> members = new LinkedHashMap<>();
    private final Set<String> generated = new HashSet<>();
    private final String prefix;

    /**
     * The private declarations of each file that has some here. Files are known by name, so that loading one again
     * redefines them.
     */
    private final Map<String, Namespace> privateParts = new LinkedHashMap<>();

    private boolean isPrivatePart;

    public Namespace(boolean library) {
        this.parent = null;
        this.library = library;
        this.prefix = "";
    }

    public Namespace(Namespace parent, String name) {
        this(parent.qualify(name) + ".", parent);
    }

    private Namespace(String prefix, Namespace parent) {
        this.parent = parent;
        this.library = parent.library;
        this.prefix = prefix;
    }

    /** Where a file's private declarations go. Their qualified names differ from others' by a number that is never shown. */
    public Namespace openPrivatePart(Source file) {
        Namespace part = privateParts.get(file.name());
        if (part == null) {
            part = new Namespace(Symbols.generation(prefix, privateParts.size()), this);
            part.isPrivatePart = true;
            privateParts.put(file.name(), part);
        }
        return part;
    }

    /** The part that holds the private declarations of the file in which a name is written, if there are any. */
    public @Nullable Namespace privatePartFor(Name name) {
        return privateParts.isEmpty()
                ? null
                : privateParts.get(name.span().writtenIn().name());
    }

    public Collection<Namespace> privateParts() {
        return privateParts.values();
    }

    /** The namespace that this is a private part of, if it is one. */
    public @Nullable Namespace publicPart() {
        return isPrivatePart ? parent : null;
    }

    /** The help for a name that is not found, if that is because it is private to another file. */
    public @Nullable String privacyOf(Name name) {
        for (Map.Entry<String, Namespace> part : privateParts.entrySet()) {
            if (part.getValue() != privatePartFor(name)
                    && part.getValue().members.containsKey(name.text())) {
                return name.text() + " is private to " + part.getKey();
            }
        }
        return null;
    }

    public boolean isRoot() {
        return parent == null;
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
