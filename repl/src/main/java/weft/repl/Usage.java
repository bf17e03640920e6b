package weft.repl;

import java.util.stream.Collectors;
import weft.repl.Option.Kind;
import weft.repl.text.Table;

/** The text of {@code --help}. */
final class Usage {
    private static final String EXIT_STATUS = """
            Exit status: the program's own; 1 compile error; 2 usage or unreadable file;
            66 race found; 70 panic; 130 Ctrl-C; 141 output closed; 143 SIGTERM.
            """;

    private Usage() {}

    static String text() {
        Table synopsis = new Table(2);
        synopsis.add("Usage: weft [OPTIONS]", "the shell; piped input is evaluated as if typed");
        synopsis.add("       weft [OPTIONS] FILE [ARGS...]", "run a script");
        for (Option mode : Option.ofKind(Kind.MODE)) {
            synopsis.add("       weft [OPTIONS] " + mode.synopsis() + " [ARGS...]", mode.summary());
        }
        Table settings = new Table(2);
        for (Option setting : Option.ofKind(Kind.SETTING)) {
            settings.add("  " + setting.synopsis(), setting.summary());
        }
        String queries = Option.ofKind(Kind.QUERY).stream().map(Option::flag).collect(Collectors.joining(", "));
        return synopsis + "\nOptions:\n" + settings + "  " + queries + "\n\n" + EXIT_STATUS;
    }
}
