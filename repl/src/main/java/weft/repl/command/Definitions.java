package weft.repl.command;

import java.util.List;
import java.util.StringJoiner;
import weft.jit.Compiler;
import weft.jit.check.api.Description;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.repl.session.Failure;
import weft.repl.session.Session;
import weft.repl.text.Palette;
import weft.repl.text.Text;

/** The commands that look at what a session has compiled. */
final class Definitions {
    private final Session session;
    private final Palette palette;

    Definitions(Session session, Palette palette) {
        this.session = session;
        this.palette = palette;
    }

    String assembly(String operand) {
        if (operand.isEmpty()) {
            String listing = session.listLast(palette);
            if (listing.isEmpty()) {
                throw Failure.refused("nothing has been compiled yet; try :asm 6 * 7");
            }
            return listing;
        }
        String listing = session.list(operand, palette);
        if (listing.isEmpty()
                && described(operand).stream().anyMatch(each -> each.kind() == Description.Kind.FUNCTION)) {
            throw Failure.refused(operand + " gets its code where it is used; call it, and then list it or its caller");
        }
        return listing.isEmpty() ? session.listWithoutRunning(operand, palette) : listing;
    }

    String ir(String operand) {
        int space = operand.lastIndexOf(' ');
        boolean hasPass = space > 0 && space > operand.lastIndexOf('>');
        String name = hasPass ? operand.substring(0, space).strip() : operand;
        String pass = hasPass ? operand.substring(space + 1) : null;
        if (pass != null && !Pipeline.passNames().contains(pass)) {
            throw Failure.refused(
                    "no pass is called " + pass + "; they are " + String.join(", ", Pipeline.passNames()));
        }
        StringJoiner text = new StringJoiner("\n");
        for (String symbol : session.ask(compiler -> compiler.symbolsOf(name))) {
            text.add(session.ask(compiler -> compiler.ir(symbol, pass)));
        }
        if (text.length() == 0) {
            throw Failure.refused("no compiled function is called " + name);
        }
        return Text.printable(text.toString());
    }

    String type(String expression) {
        return session.ask(compiler -> compiler.typeOf(new Source("<code>", expression, false))) + "\n";
    }

    /** What a name or a member, such as {@code List.push}, stands for. */
    List<Description> described(String path) {
        int dot = path.lastIndexOf('.');
        List<Description> candidates = dot < 0 ? session.ask(Compiler::describe) : members(path.substring(0, dot));
        return candidates.stream()
                .filter(each -> each.name().equals(path.substring(dot + 1)))
                .toList();
    }

    List<Description> members(String owner) {
        return session.ask(compiler -> compiler.membersOf(new Source("<code>", owner, false)));
    }

    String variables() {
        StringBuilder text = new StringBuilder();
        for (Description described : session.ask(Compiler::describe)) {
            Span span = described.span();
            if (described.kind() == Description.Kind.VARIABLE
                    && (span == null || !span.source().library())) {
                text.append(described.signature()).append('\n');
            }
        }
        return Text.printable(text.toString());
    }

    /** The program's functions and types, or the one declaration of that name, the library's too. */
    String source(String name) {
        StringBuilder text = new StringBuilder();
        for (Description described : name.isEmpty() ? session.ask(Compiler::describe) : described(name)) {
            Span span = described.span();
            if (span != null
                    && (!name.isEmpty()
                            || (described.kind() != Description.Kind.VARIABLE
                                    && !span.source().library()))) {
                text.append(span.text()).append('\n');
            }
        }
        if (text.isEmpty() && !name.isEmpty()) {
            throw Failure.refused("there is no source for " + name);
        }
        return Text.printable(text.toString());
    }
}
