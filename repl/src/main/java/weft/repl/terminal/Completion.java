package weft.repl.terminal;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import weft.jit.Compiler;
import weft.jit.check.api.Description;
import weft.jit.source.Source;
import weft.repl.command.Command;
import weft.repl.command.Evaluator;
import weft.repl.session.Failure;
import weft.repl.session.Session;
import weft.repl.text.Text;

/** Completes commands, paths, names, and members by the type of what stands before the dot. */
final class Completion implements Completer {
    private final Session session;

    Completion(Session session) {
        this.session = session;
    }

    /** Where the name that ends at {@code end} begins. */
    static int nameStart(String text, int end) {
        int start = end;
        while (start > 0 && isNamePart(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private static boolean isNamePart(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    static boolean wantsPath(String line) {
        return line.stripLeading().startsWith(":load ") || line.stripLeading().startsWith(":save ");
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> found) {
        String word = line.word();
        String before = line.line().substring(0, line.cursor() - word.length());
        if (wantsPath(line.line())) {
            paths(word.substring(0, word.lastIndexOf('/') + 1), found);
        } else if (word.startsWith(":")) {
            for (Command command : Command.values()) {
                found.add(new Candidate(command.spelling(), command.spelling(), null, null, null, null, true));
            }
        } else {
            for (Description name : after(before)) {
                if (name.name().startsWith(word)) {
                    found.add(new Candidate(name.name(), listed(name), null, null, null, null, false));
                }
            }
        }
    }

    /** A function is listed as it is called. */
    private static String listed(Description name) {
        int start = name.signature().indexOf(" " + name.name());
        return name.kind() != Description.Kind.FUNCTION || start < 0
                ? name.name()
                : name.signature().substring(start + 1).replaceFirst("\\((ref )?self(, |(?=\\)))", "(");
    }

    /** The names that could follow a text. */
    List<Description> after(String before) {
        try {
            if (!before.endsWith(".") || before.endsWith("..")) {
                return session.ask(Compiler::describe);
            }
            String receiver = receiver(before.substring(0, before.length() - 1));
            return session.ask(compiler -> compiler.membersOf(new Source("<code>", receiver, false)));
        } catch (Failure e) {
            return List.of();
        }
    }

    /** The chain of names, calls, indexings and strings with which a text ends. */
    static String receiver(String text) {
        int start = text.length();
        for (int depth = 0; start > 0; start--) {
            char c = text.charAt(start - 1);
            if (c == '"') {
                start = Math.max(0, text.lastIndexOf('"', start - 2)) + 1;
            } else if (c == ')' || c == ']') {
                depth++;
            } else if (depth > 0) {
                depth -= c == '(' || c == '[' ? 1 : 0;
            } else if (!isNamePart(c) && (c != '.' || text.startsWith("..", start - 2))) {
                break;
            }
        }
        return text.substring(start);
    }

    private void paths(String folder, List<Candidate> found) {
        try (DirectoryStream<Path> entries =
                Files.newDirectoryStream(session.directory().resolve(Evaluator.path(folder)))) {
            for (Path entry : entries) {
                String name = entry.getFileName() + (Files.isDirectory(entry) ? "/" : "");
                found.add(new Candidate(folder + name, Text.printable(name), null, null, null, null, false));
            }
        } catch (IOException | InvalidPathException e) {
            // A folder that cannot be read offers nothing.
        }
    }
}
