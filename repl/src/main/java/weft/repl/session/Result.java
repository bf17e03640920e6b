package weft.repl.session;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.Diagnostic;
import weft.runtime.Outcome;
import weft.runtime.Panic;

/** How an input or a script ended. */
public sealed interface Result {
    static Result ok() {
        return new Finished(0);
    }

    static Result of(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Finished(int status) -> new Finished(status);
            case Outcome.Exited(int status) -> new Exited(status);
            case Outcome.Panicked(var panic) -> new Panicked(panic);
            case Outcome.Interrupted() -> new Interrupted();
        };
    }

    /** The exit status that it stands for. */
    int status();

    /** What to tell the user, in whole lines; empty if nothing. */
    default String message() {
        return "";
    }

    /** The message, with the lines that a terminal highlights. */
    default List<Diagnostic.Line> lines() {
        return headed(message());
    }

    private static List<Diagnostic.Line> headed(String message) {
        List<Diagnostic.Line> lines = new ArrayList<>();
        if (!message.isEmpty()) {
            for (String line : message.substring(0, message.length() - 1).split("\n", -1)) {
                lines.add(new Diagnostic.Line(line, lines.isEmpty()));
            }
        }
        return lines;
    }

    /** It ran to its end. */
    record Finished(int status) implements Result {}

    /** The program called {@code exit}, or the user asked to leave. */
    record Exited(int status) implements Result {}

    /** It did not compile, so nothing ran and nothing changed. */
    record Rejected(List<Diagnostic.Line> lines) implements Result {
        public Rejected(String message) {
            this(headed(message));
        }

        @Override
        public String message() {
            return Diagnostic.render(lines);
        }

        @Override
        public int status() {
            return 1;
        }
    }

    /** An option or a command was misused, or a file could not be read. */
    record Refused(String reason) implements Result {
        @Override
        public int status() {
            return 2;
        }

        @Override
        public String message() {
            return "weft: " + reason + "\n";
        }
    }

    /** It panicked, and keeps what it did until then. */
    record Panicked(Panic panic) implements Result {
        @Override
        public int status() {
            return 70;
        }

        @Override
        public String message() {
            return panic.render().stripTrailing() + "\n";
        }
    }

    /** It was stopped by {@link Session#interrupt}. */
    record Interrupted() implements Result {
        @Override
        public int status() {
            return 130;
        }

        @Override
        public String message() {
            return "interrupted\n";
        }
    }
}
