package weft.repl.session;

import java.util.Map;
import weft.jit.check.Naming;
import weft.jit.syntax.Grammar;

/** The inputs that a session accepted. */
final class Journal {
    private final Transcript entries = new Transcript();

    /** Of an input that has not {@code finished}, only the declarations count. */
    record Entry(String text, Map<String, Naming> namings, boolean finished) {}

    void add(String text, Map<String, Naming> namings, Result result) {
        entries.add(new Entry(text, namings, result instanceof Result.Finished));
    }

    /** The script that they add up to. Unless {@code whole}, it has only what declares something. */
    String script(Grammar grammar, boolean whole) {
        Replay replay = new Replay(grammar);
        entries.forEach(replay::add);
        return new SavedScript(replay, whole).text();
    }
}
