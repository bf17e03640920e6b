package weft.repl.session;

import java.util.List;

/**
 * How a session compiles.
 *
 * @param optimise if false, programs get only the passes that they cannot run without
 * @param modules the paths of jars whose modules also teach the language
 */
public record CompilerOptions(boolean optimise, List<String> modules) {
    public static final CompilerOptions DEFAULT = new CompilerOptions(true, List.of());
}
