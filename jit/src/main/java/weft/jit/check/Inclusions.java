package weft.jit.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Source;
import weft.jit.syntax.Name;

/**
 * Which files include which, and so whose declarations hide the library's names where. In a file, only its own do, and
 * those of the files that it includes. What is typed at the prompt is in no file, and sees every declaration.
 */
final class Inclusions {
    private record Declared(Namespace namespace, String name, Source file) {}

    private final Namespace library;
    private final Journal journal;
    private final Map<Source, Set<Source>> included = new HashMap<>();

    /** By name, not by symbol: a file follows a later definition of what it has declared. */
    private final Set<Declared> declared = new HashSet<>();

    Inclusions(Namespace library, Journal journal) {
        this.library = library;
        this.journal = journal;
    }

    void addFile(Source file) {
        if (!file.library() && !included.containsKey(file)) {
            journal.put(included, file, new HashSet<>());
        }
    }

    void addInclusion(Source from, Source file) {
        addFile(file);
        Set<Source> files = included.get(from);
        if (files != null) {
            files.add(file);
        }
    }

    void addDeclaration(Namespace namespace, Name name) {
        Source file = name.span().source();
        Declared declaration = new Declared(namespace, name.text(), file);
        if (included.containsKey(file) && isLibrarys(name) && declared.add(declaration)) {
            journal.onRollBack(() -> declared.remove(declaration));
        }
    }

    /** Whether this use of a name passes over what a namespace of the program has under it, for the library's. */
    boolean passesOver(Namespace namespace, Name use) {
        Source file = use.span().source();
        if (namespace.library || !included.containsKey(file) || !isLibrarys(use)) {
            return false;
        }
        Set<Source> seen = new HashSet<>();
        Deque<Source> work = new ArrayDeque<>(List.of(file));
        while (!work.isEmpty()) {
            Source next = work.pop();
            if (declared.contains(new Declared(namespace, use.text(), next))) {
                return false;
            }
            if (seen.add(next)) {
                work.addAll(included.getOrDefault(next, Set.of()));
            }
        }
        return true;
    }

    boolean isLibrarys(Name name) {
        return (library.members.containsKey(name.text()) && !name.text().equals(Namespace.INTERNAL))
                || (library.members.get("Option") instanceof Symbol.Generic option
                        && Names.variantOf(option, name) != null);
    }
}
