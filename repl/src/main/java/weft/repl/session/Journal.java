package weft.repl.session;

import java.util.Map;
import weft.jit.Compiler;
import weft.jit.check.Naming;

/** The inputs that a session accepted. */
final class Journal {
    private final Transcript entries = new Transcript();

    /**
     * One input.
     *
     * @param finished if not, only its declarations count
     * @param loaded whether it is a file, in which the library's names are not shadowed by other inputs
     */
    record Entry(String text, Map<String, Naming> namings, boolean finished, boolean loaded) {}

    void add(String text, Map<String, Naming> namings, Result result, boolean loaded) {
        entries.add(new Entry(text, namings, result instanceof Result.Finished, loaded));
    }

    /** The script that they add up to. Unless {@code whole}, it has only what declares something. */
    SavedScript script(Compiler compiler, boolean whole) {
        Replay replay = new Replay(compiler.grammar(), compiler::isLibrarys);
        entries.forEach(replay::add);
        return new SavedScript(replay, whole);
    }
}
