package weft.repl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.repl.debugging.DebugOptions;
import weft.repl.session.CompilerOptions;
import weft.repl.session.Failure;
import weft.runtime.MachineOptions;

/**
 * What the command line asks for. {@link Option} is the table of what it may say.
 *
 * @param file the script, or with {@link Action#INTERACT} the file to load first
 * @param code the script given with {@code -e}
 * @param workers zero for one per core
 * @param maxHeap in bytes; zero for the default
 */
public record Options(
        Action action,
        @Nullable String file,
        @Nullable String code,
        List<String> arguments,
        int workers,
        boolean simulate,
        CompilerOptions compiler,
        long maxHeap,
        boolean perfMap,
        DebugOptions debug) {
    /** What to do. */
    public enum Action {
        RUN,
        INTERACT,
        CHECK,
        DUMP_ASM,
        HELP,
        VERSION
    }

    /** Options end at the script; what follows it is the script's. A {@link Failure} if they are wrong. */
    public static Options parse(List<String> words) {
        return new OptionParser(words).parse();
    }

    /** The machine that these options ask for. */
    public MachineOptions machine(MachineOptions.Output output) {
        return new MachineOptions(workers, simulate, maxHeap, arguments, output, action == Action.INTERACT, perfMap);
    }
}
