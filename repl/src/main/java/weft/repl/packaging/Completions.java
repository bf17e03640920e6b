package weft.repl.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import weft.repl.Option;

/** Writes the completion files for bash and zsh. Each is a template, with a line put in for every {@link Option}. */
public final class Completions {
    private static final String PLACEHOLDER = "@OPTIONS@\n";

    private Completions() {}

    /** The argument is the {@code share} folder to write them under. */
    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        write("completion.bash", Completions::bashEntry, share.resolve("bash-completion/completions"), "weft");
        write("completion.zsh", Completions::zshSpec, share.resolve("zsh/site-functions"), "_weft");
    }

    private static void write(String template, Function<Option, String> line, Path folder, String name)
            throws IOException {
        String lines = Arrays.stream(Option.values())
                .map(option -> "    " + line.apply(option) + "\n")
                .collect(Collectors.joining());
        try (InputStream in = Objects.requireNonNull(Completions.class.getResourceAsStream(template))) {
            String text = new String(in.readAllBytes(), UTF_8).replace(PLACEHOLDER, lines);
            Files.writeString(Files.createDirectories(folder).resolve(name), text);
        }
    }

    private static String bashEntry(Option option) {
        String value =
                switch (option.takes()) {
                    case NOTHING -> "''";
                    case FILE, JAR -> "file";
                    case CODE, NUMBER, SIZE -> "text";
                };
        return "    [" + option.flag() + "]=" + value;
    }

    /** In the syntax of zsh's {@code _arguments}. */
    private static String zshSpec(Option option) {
        String flag =
                switch (option.kind()) {
                    case MODE -> option.flag();
                    case SETTING -> option.takes() == Option.Takes.NOTHING ? option.flag() : "*" + option.flag() + "=";
                    case QUERY -> "(- *)" + option.flag();
                };
        String name = ":" + option.takes().placeholder().toLowerCase(Locale.ROOT) + ":";
        String value =
                switch (option.takes()) {
                    case NOTHING -> "";
                    case FILE -> name + "_files";
                    case JAR -> name + "_files -g \"*.jar(-.)\"";
                    case CODE, NUMBER, SIZE -> name + " ";
                };
        String spec = flag + "[" + option.summary().replace("]", "\\]") + "]" + value;
        return "'" + spec.replace("'", "'\\''") + "'";
    }
}
