package weft.repl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Spelling;
import weft.repl.debugging.Inquiry;
import weft.repl.session.CompilerOptions;
import weft.repl.session.Failure;
import weft.runtime.MachineOptions;

/**
 * The command line. It is read by hand, since a library that reads it by reflection would be slower than all the rest
 * of a short script.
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
        Inquiry inquiry) {
    static final String USAGE = """
            Usage: weft [OPTIONS]                    the shell; piped input is evaluated as if typed
                   weft [OPTIONS] FILE [ARGS...]     run a script
                   weft [OPTIONS] -e CODE [ARGS...]  run CODE as a script
                   weft [OPTIONS] -i FILE [ARGS...]  run a script, then stay in the shell

            Options:
              --workers N      size of the pool (default: one per core)
              --max-heap SIZE  panic beyond this much memory, such as 512m or 4g
              --simulate       run in the simulator (the default off arm64)
              --no-optimise    leave the program's code unoptimised, to compare with
              --perf-map       name the compiled functions for Linux's perf
              --module JAR     teach the language with a Java module
              --check          compile only
              --dump-asm       compile only, and print the machine code
              --race           report data races
              --explore N      try N schedules, and stop at the first that fails
              --seed N         run under the schedule drawn from N, in virtual time
              --trace FILE     write Chrome trace JSON, for Perfetto
              --help, --version

            Exit status: the program's own; 1 compile error; 2 usage or unreadable file;
            66 race found; 70 panic; 130 Ctrl-C; 141 output closed; 143 SIGTERM.
            """;

    private static final List<String> NAMES = List.of(
            "--workers",
            "--max-heap",
            "--simulate",
            "--no-optimise",
            "--perf-map",
            "--module",
            "--race",
            "--explore",
            "--seed",
            "--trace",
            "--check",
            "--dump-asm",
            "--help",
            "--version");

    private static final List<String> WITH_VALUES =
            List.of("--workers", "--max-heap", "--module", "--explore", "--seed", "--trace");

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
        Deque<String> rest = new ArrayDeque<>(words);
        Action action = Action.RUN;
        String code = null;
        int workers = 0;
        boolean simulate = false;
        boolean optimise = true;
        boolean perfMap = false;
        long maxHeap = 0;
        List<String> modules = new ArrayList<>();
        boolean races = false;
        Long seed = null;
        long explore = 0;
        String trace = null;
        boolean ended = false;
        while (!ended && !rest.isEmpty() && rest.getFirst().startsWith("-")) {
            String option = rest.removeFirst();
            if (option.contains("=") && WITH_VALUES.contains(option.substring(0, option.indexOf('=')))) {
                rest.addFirst(option.substring(option.indexOf('=') + 1));
                option = option.substring(0, option.indexOf('='));
            }
            switch (option) {
                case "--" -> ended = true;
                case "-e" -> code = value(option, rest, "CODE");
                case "-i" -> action = only(action, Action.INTERACT);
                case "--check" -> action = only(action, Action.CHECK);
                case "--dump-asm" -> action = only(action, Action.DUMP_ASM);
                case "--workers" -> workers = workers(value(option, rest, "a number"));
                case "--max-heap" -> maxHeap = size(value(option, rest, "a size"));
                case "--module" -> modules.add(value(option, rest, "a jar"));
                case "--race" -> races = true;
                case "--seed" -> seed = atLeast(0, option, value(option, rest, "a number"));
                case "--explore" -> explore = atLeast(1, option, value(option, rest, "a number"));
                case "--trace" -> trace = value(option, rest, "a file");
                case "--simulate" -> simulate = true;
                case "--perf-map" -> perfMap = true;
                case "--no-optimise" -> optimise = false;
                case "-h", "--help", "--version" -> {
                    return new Options(
                            option.equals("--version") ? Action.VERSION : Action.HELP,
                            null,
                            null,
                            List.of(),
                            0,
                            false,
                            CompilerOptions.DEFAULT,
                            0,
                            false,
                            Inquiry.NONE);
                }
                default -> {
                    String nearest = Spelling.nearest(option, NAMES);
                    throw Failure.refused("unknown option " + option
                            + (nearest == null ? "; --help lists them" : "; did you mean " + nearest + "?"));
                }
            }
        }
        if (action == Action.INTERACT && code != null) {
            throw Failure.refused("-i takes a file, not -e");
        }
        String file = code == null ? rest.pollFirst() : null;
        if (action == Action.RUN && file == null && code == null) {
            action = Action.INTERACT;
        }
        Inquiry inquiry = new Inquiry(races, seed, explore, trace, false);
        if (inquiry.asksAnything() && action != Action.RUN) {
            throw Failure.refused(
                    "--race, --explore, --seed and --trace need a script to run; the shell has :race, :explore and :trace");
        }
        if (explore > 0 && (races || seed != null || trace != null)) {
            throw Failure.refused("--explore goes alone; give the seed that it finds to --race or --trace");
        }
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
                inquiry);
    }

    /** The machine that these options ask for. */
    public MachineOptions machine(MachineOptions.Output output) {
        return new MachineOptions(workers, simulate, maxHeap, arguments, output, action == Action.INTERACT, perfMap);
    }

    private static Action only(Action before, Action asked) {
        if (before != Action.RUN && before != asked) {
            throw Failure.refused("give only one of -i, --check and --dump-asm");
        }
        return asked;
    }

    private static String value(String option, Deque<String> rest, String what) {
        if (rest.isEmpty()) {
            throw Failure.refused(option + " needs " + what);
        }
        return rest.removeFirst();
    }

    private static int workers(String text) {
        long count = positive(text);
        if (count == 0 || count > MachineOptions.MAX_WORKERS) {
            throw Failure.refused("--workers needs a number from 1 to " + MachineOptions.MAX_WORKERS + ", not " + text);
        }
        return (int) count;
    }

    private static long size(String text) {
        int unit = text.isEmpty()
                ? 0
                : "kmgt".indexOf(text.toLowerCase(Locale.ROOT).charAt(text.length() - 1)) + 1;
        long amount = positive(unit == 0 ? text : text.substring(0, text.length() - 1));
        if (amount == 0 || amount > Long.MAX_VALUE >> 10 * unit) {
            throw Failure.refused("--max-heap needs a size such as 512m or 4g, not " + text);
        }
        return amount << 10 * unit;
    }

    private static long atLeast(long least, String option, String text) {
        if (positive(text) < least || (positive(text) == 0 && !text.equals("0"))) {
            throw Failure.refused(option + " needs a number from " + least + " up, not " + text);
        }
        return positive(text);
    }

    /** Zero for anything but a positive number. */
    private static long positive(String text) {
        try {
            return Math.max(0, Long.parseLong(text));
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
