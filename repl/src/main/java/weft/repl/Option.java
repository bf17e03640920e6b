package weft.repl;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import weft.repl.Options.Action;
import weft.runtime.MachineOptions;

/**
 * The table of command-line options. The parser, {@code --help} and the completion files are all made from it, and a
 * test compares it with the manual.
 */
public enum Option {
    CODE(Kind.MODE, "-e", Takes.CODE, "run CODE as a script", (p, value) -> p.code = value.text()),
    INTERACT(Kind.MODE, "-i", Takes.NOTHING, "run a script, then stay in the shell", (p, _) -> p.ask(Action.INTERACT)),
    WORKERS(
            "--workers",
            Takes.NUMBER,
            "size of the pool (default: one per core)",
            (p, value) -> p.workers = value.fromOneTo(MachineOptions.MAX_WORKERS)),
    MAX_HEAP(
            "--max-heap",
            Takes.SIZE,
            "panic beyond this much memory, such as 512m or 4g",
            (p, value) -> p.maxHeap = value.bytes()),
    SIMULATE("--simulate", Takes.NOTHING, "run in the simulator (the default off arm64)", (p, _) -> p.simulate = true),
    NO_OPTIMISE(
            "--no-optimise",
            Takes.NOTHING,
            "leave the program's code unoptimised, to compare with",
            (p, _) -> p.optimise = false),
    PERF_MAP("--perf-map", Takes.NOTHING, "name the compiled functions for Linux's perf", (p, _) -> p.perfMap = true),
    MODULE("--module", Takes.JAR, "teach the language with a Java module", (p, value) -> p.modules.add(value.text())),
    CHECK("--check", Takes.NOTHING, "compile only", (p, _) -> p.ask(Action.CHECK)),
    DUMP_ASM("--dump-asm", Takes.NOTHING, "compile only, and print the machine code", (p, _) -> p.ask(Action.DUMP_ASM)),
    RACE("--race", Takes.NOTHING, "report data races", (p, _) -> p.races = true),
    EXPLORE(
            "--explore",
            Takes.NUMBER,
            "try N schedules, and stop at the first that fails",
            (p, value) -> p.explore = value.atLeast(1)),
    SEED(
            "--seed",
            Takes.NUMBER,
            "run under the schedule drawn from N, in virtual time",
            (p, value) -> p.seed = value.atLeast(0)),
    TRACE("--trace", Takes.FILE, "write Chrome trace JSON, for Perfetto", (p, value) -> p.trace = value.text()),
    HELP(Kind.QUERY, "--help", Takes.NOTHING, "show the options", (p, _) -> p.action = Action.HELP),
    VERSION(Kind.QUERY, "--version", Takes.NOTHING, "show the version", (p, _) -> p.action = Action.VERSION);

    /** What an option is for. */
    public enum Kind {
        /** Another way to start Weft, with a line of its own in the synopsis. It is one letter, and has no {@code =} form. */
        MODE,
        SETTING,
        /** Weft answers it and exits, whatever else the command line says. */
        QUERY
    }

    /** The value that follows an option. */
    public enum Takes {
        NOTHING("", ""),
        CODE("CODE", "CODE"),
        NUMBER("N", "a number"),
        SIZE("SIZE", "a size"),
        FILE("FILE", "a file"),
        JAR("JAR", "a jar");

        private final String placeholder;
        private final String noun;

        Takes(String placeholder, String noun) {
            this.placeholder = placeholder;
            this.noun = noun;
        }

        /** What stands for it in {@code --help}. */
        public String placeholder() {
            return placeholder;
        }

        /** What an error calls it. */
        String noun() {
            return noun;
        }
    }

    private final Kind kind;
    private final String flag;
    private final Takes takes;
    private final String summary;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above capture nothing.
    private final BiConsumer<OptionParser, OptionValue> effect;

    Option(String flag, Takes takes, String summary, BiConsumer<OptionParser, OptionValue> effect) {
        this(Kind.SETTING, flag, takes, summary, effect);
    }

    Option(Kind kind, String flag, Takes takes, String summary, BiConsumer<OptionParser, OptionValue> effect) {
        this.kind = kind;
        this.flag = flag;
        this.takes = takes;
        this.summary = summary;
        this.effect = effect;
    }

    static @Nullable Option withFlag(String flag) {
        for (Option option : values()) {
            if (option.flag.equals(flag)) {
                return option;
            }
        }
        return flag.equals("-h") ? HELP : null;
    }

    static List<Option> ofKind(Kind kind) {
        return Arrays.stream(values()).filter(option -> option.kind == kind).toList();
    }

    public Kind kind() {
        return kind;
    }

    public String flag() {
        return flag;
    }

    public Takes takes() {
        return takes;
    }

    public String summary() {
        return summary;
    }

    /** Such as {@code --workers N}. A mode with no value of its own is followed by the script. */
    public String synopsis() {
        if (takes == Takes.NOTHING) {
            return kind == Kind.MODE ? flag + " FILE" : flag;
        }
        return flag + " " + takes.placeholder;
    }

    void apply(OptionParser parser, String value) {
        effect.accept(parser, new OptionValue(flag, value));
    }
}
