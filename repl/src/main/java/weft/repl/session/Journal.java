package weft.repl.session;

import java.util.Map;
import weft.jit.Compiler;
import weft.jit.check.api.Checked;
import weft.jit.check.api.HeldClosures;
import weft.jit.check.api.NameChange;

/** The inputs that a session accepted. */
final class Journal {
    private final CompressedLog entries = new CompressedLog();

    /**
     * One input.
     *
     * @param name what messages call it
     * @param finished if not, only its declarations count
     * @param loaded whether it is a file, in which the library's names are not shadowed by other inputs
     */
    record Entry(
            String name,
            String text,
            Map<String, NameChange> nameChanges,
            HeldClosures heldClosures,
            boolean finished,
            boolean loaded) {}

    void add(String name, String text, Checked.SessionEffects sessionEffects, Result result, boolean loaded) {
        entries.add(new Entry(
                name,
                text,
                sessionEffects.nameChanges(),
                sessionEffects.heldClosures(),
                result instanceof Result.Finished,
                loaded));
    }

    /** The script that they add up to. Unless {@code whole}, it has only what declares something. */
    SavedScript script(Compiler compiler, boolean whole) {
        Replay replay =
                new Replay(new SnippetReader(compiler.grammar(), compiler::isHidingVariant), compiler::isLibraryName);
        entries.forEach(replay::add);
        return new SavedScript(replay, whole);
    }
}
