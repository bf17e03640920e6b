package weft.repl.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.jit.Compiler;
import weft.jit.check.api.Description;
import weft.jit.source.Spelling;
import weft.repl.session.Failure;
import weft.repl.session.Session;
import weft.repl.text.Palette;
import weft.repl.text.Style;
import weft.repl.text.Table;
import weft.repl.text.Text;

/** Answers {@code :help}: commands from their table, statements from help.txt, and names from their doc comments. */
final class Help {
    private static final String HEADING = "== ";

    private final Session session;
    private final Palette palette;

    Help(Session session, Palette palette) {
        this.session = session;
        this.palette = palette;
    }

    String on(String name) {
        Map<String, String> topics = topics();
        if (name.isEmpty()) {
            return commands(List.of(Command.values())) + "\n" + topics.get("overview");
        }
        if (name.startsWith(":")) {
            return commands(List.of(Command.named(name)));
        }
        List<Description> names = session.ask(Compiler::describe);
        StringBuilder text = new StringBuilder(topics.getOrDefault(name, ""));
        if (name.equals("library")) {
            text.append(library(names));
        }
        Definitions definitions = new Definitions(session, palette);
        for (Description described : definitions.described(name)) {
            describe(text, described, "");
            if (described.kind() == Description.Kind.TYPE || described.kind() == Description.Kind.STRUCT) {
                definitions.members(name).forEach(member -> describe(text, member, "  "));
            }
        }
        if (text.isEmpty()) {
            // A type that is built in, or an instance of a generic one, has members but no declaration.
            definitions.members(name).forEach(member -> describe(text, member, ""));
        }
        return text.isEmpty() ? otherwise(name, topics, names) : text.toString();
    }

    private static String otherwise(String name, Map<String, String> topics, List<Description> names) {
        for (Command command : Command.values()) {
            if (command.spelling().equals(":" + name)) {
                return commands(List.of(command));
            }
        }
        List<String> known = new ArrayList<>(topics.keySet());
        names.forEach(described -> known.add(described.name()));
        String nearest = Spelling.nearest(name, known);
        throw Failure.refused("no help on " + name + (nearest == null ? "" : "; did you mean " + nearest + "?"));
    }

    private void describe(StringBuilder text, Description described, String indent) {
        text.append(indent)
                .append(palette.paint(Style.HEADING, Text.printable(described.signature())))
                .append('\n');
        text.append(Text.printable(described.doc()).indent(indent.length() + 4));
    }

    private static String library(List<Description> names) {
        StringBuilder text = new StringBuilder();
        int lineStart = 0;
        List<String> words = names.stream()
                .filter(each -> each.span() != null && each.span().source().library())
                .map(Description::name)
                .sorted()
                .toList();
        for (String word : words) {
            if (text.length() - lineStart + word.length() > 76) {
                lineStart = text.append('\n').length();
            }
            text.append("  ").append(word);
        }
        return text + "\n";
    }

    private static String commands(List<Command> commands) {
        Table table = new Table(2);
        commands.forEach(command -> table.add(command.usage(), command.summary()));
        return table.toString();
    }

    /** Each section of help.txt, under every word of its heading. */
    private static Map<String, String> topics() {
        try (InputStream in = Objects.requireNonNull(Help.class.getResourceAsStream("help.txt"))) {
            Map<String, String> topics = new LinkedHashMap<>();
            for (String section : new String(in.readAllBytes(), UTF_8)
                    .substring(HEADING.length())
                    .split("\n" + HEADING)) {
                int end = section.indexOf('\n');
                for (String word : section.substring(0, end).split(" ")) {
                    topics.put(word, section.substring(end + 1));
                }
            }
            return topics;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
