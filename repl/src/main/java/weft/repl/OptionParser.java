package weft.repl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Spelling;
import weft.repl.Option.Kind;
import weft.repl.Option.Takes;
import weft.repl.Options.Action;
import weft.repl.debugging.DebugOptions;
import weft.repl.session.CompilerOptions;
import weft.repl.session.Failure;

/**
 * Reads one command line. Each {@link Option} that it meets sets fields here. No library does this, since one that works
 * by reflection would be slower than all the rest of a short script.
 */
final class OptionParser {
    Action action = Action.RUN;

    @Nullable
    String code;

    int workers;
    long maxHeap;
    boolean simulate;
    boolean optimise = true;
    boolean perfMap;
    final List<String> modules = new ArrayList<>();
    boolean races;

    @Nullable
    Long seed;

    long explore;

    @Nullable
    String trace;

    private final Deque<String> rest;

    OptionParser(List<String> words) {
        rest = new ArrayDeque<>(words);
    }

    Options parse() {
        while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
            String word = rest.removeFirst();
            if (word.equals("--")) {
                break;
            }
            if (read(word).kind() == Kind.QUERY) {
                return options(null);
            }
        }
        if (action == Action.INTERACT && code != null) {
            throw Failure.refused("-i takes a file, not -e");
        }
        String file = code == null ? rest.pollFirst() : null;
        if (action == Action.RUN && file == null && code == null) {
            action = Action.INTERACT;
        }
        Options options = options(file);
        if (options.debug().isEnabled() && action != Action.RUN) {
            throw Failure.refused(
                    "--race, --explore, --seed and --trace need a script to run; the shell has :race, :explore and :trace");
        }
        if (explore > 0 && (races || seed != null || trace != null)) {
            throw Failure.refused("--explore goes alone; give the seed that it finds to --race or --trace");
        }
        return options;
    }

    /** Chooses what to do instead of running the script. */
    void ask(Action asked) {
        if (action != Action.RUN && action != asked) {
            throw Failure.refused("give only one of -i, --check and --dump-asm");
        }
        action = asked;
    }

    /** Applies the option that the word names. Its value follows an {@code =}, or is the next word. */
    private Option read(String word) {
        int equals = word.indexOf('=');
        Option option = Option.withFlag(equals < 0 ? word : word.substring(0, equals));
        if (option == null || (equals >= 0 && (option.takes() == Takes.NOTHING || option.kind() == Kind.MODE))) {
            throw unknown(word);
        }
        option.apply(this, equals < 0 ? nextValue(option) : word.substring(equals + 1));
        return option;
    }

    private String nextValue(Option option) {
        if (option.takes() == Takes.NOTHING) {
            return "";
        }
        if (rest.isEmpty()) {
            throw Failure.refused(option.flag() + " needs " + option.takes().noun());
        }
        return rest.removeFirst();
    }

    /** A one-letter flag is never suggested, since it is near to every other. */
    private static Failure unknown(String word) {
        List<String> flags = Arrays.stream(Option.values())
                .filter(option -> option.kind() != Kind.MODE)
                .map(Option::flag)
                .toList();
        String nearest = Spelling.nearest(word, flags);
        return Failure.refused("unknown option " + word
                + (nearest == null ? "; --help lists them" : "; did you mean " + nearest + "?"));
    }

    private Options options(@Nullable String file) {
        return new Options(
                action,
                file,
                code,
                List.copyOf(rest),
                workers,
                simulate,
                new CompilerOptions(optimise, modules),
                maxHeap,
                perfMap,
                new DebugOptions(races, seed, explore, trace, false));
    }
}
