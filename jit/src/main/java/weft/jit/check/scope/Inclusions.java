package weft.jit.check.scope;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import weft.jit.abi.RuntimeClass;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Name;

/**
 * Which files include which, and so where a program's declaration shadows a name of the library. In a file, only the
 * declarations of that file and of those that it includes do. What is typed at the prompt is in no file, and sees every
 * declaration. A name in a template belongs to the file that the template is written in.
 */
public final class Inclusions {
    private record Declared(Namespace namespace, String name, Source file) {}

    private final Namespace library;
    private final UndoLog undoLog;
    private final Map<Source, Set<Source>> included = new HashMap<>();

    /** Kept by name and not by symbol, so that a file sees a later definition of a name that it declared. */
    private final Set<Declared> declared = new HashSet<>();

    /** What each file's templates have declared in other files. Its templates see that, and its own code does not. */
    private final Set<Declared> expanded = new HashSet<>();

    Inclusions(Namespace library, UndoLog undoLog) {
        this.library = library;
        this.undoLog = undoLog;
    }

    public void addFile(Source file) {
        if (!file.library() && !included.containsKey(file)) {
            undoLog.put(included, file, new HashSet<>());
        }
    }

    public boolean isFile(Source source) {
        return included.containsKey(source);
    }

    public void addInclusion(Source from, Source file) {
        addFile(file);
        Set<Source> files = included.get(from);
        if (files != null) {
            files.add(file);
        }
    }

    public void addDeclaration(Namespace namespace, Name name) {
        add(declared, namespace, name, name.span().source());
        if (name.span().isWrittenElsewhere()) {
            add(expanded, namespace, name, name.span().writtenIn());
        }
    }

    private void add(Set<Declared> declarations, Namespace namespace, Name name, Source file) {
        Declared declaration = new Declared(namespace, name.text(), file);
        if (included.containsKey(file) && isLibraryName(name) && declarations.add(declaration)) {
            undoLog.onRollBack(() -> declarations.remove(declaration));
        }
    }

    /**
     * Whether this use of a name means the library's declaration, even if this namespace of the program has the name.
     */
    public boolean prefersLibrary(Namespace namespace, Name use) {
        return !namespace.library
                && isShadowedInNone(use, file -> {
                    Declared declaration = new Declared(namespace, use.text(), file);
                    return declared.contains(declaration)
                            || (use.span().isWrittenElsewhere() && expanded.contains(declaration));
                });
    }

    /** The same for a local, whose declaration is written in {@code home}. */
    boolean prefersLibraryToLocal(Source home, Name use) {
        return use.span().isWrittenElsewhere() && isShadowedInNone(use, file -> file == home);
    }

    /** Whether it is a library name that is shadowed neither by the file it is written in nor by any which that includes. */
    private boolean isShadowedInNone(Name use, Predicate<Source> shadows) {
        Source file = use.span().writtenIn();
        if (!included.containsKey(file) || !isLibraryName(use)) {
            return false;
        }
        Set<Source> seen = new HashSet<>();
        Deque<Source> work = new ArrayDeque<>(List.of(file));
        while (!work.isEmpty()) {
            Source next = work.pop();
            if (shadows.test(next)) {
                return false;
            }
            if (seen.add(next)) {
                work.addAll(included.getOrDefault(next, Set.of()));
            }
        }
        return true;
    }

    public boolean isLibraryName(Name name) {
        return (library.members.containsKey(name.text()) && !name.text().equals(Namespace.INTERNAL))
                || (library.members.get(RuntimeClass.OPTION.symbol()) instanceof Symbol.Generic option
                        && option.variant(name) != null);
    }
}
