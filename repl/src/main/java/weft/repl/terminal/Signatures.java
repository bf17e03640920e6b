package weft.repl.terminal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import weft.jit.check.api.Description;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Lexeme;

/** Finds the signature of the call that is being typed. */
final class Signatures {
    private final Completion names;
    private String askedAbout = "";
    private String answer = "";

    Signatures(Completion names) {
        this.names = names;
    }

    /** The signature of the innermost call that is open at the end of the text; empty if there is none. */
    String of(String text, Grammar grammar) {
        String upToCall = text.substring(0, openCall(text, grammar)).stripTrailing();
        // The screen is redrawn for every key and every line of output, and the compiler is asked once per call.
        if (!upToCall.equals(askedAbout)) {
            askedAbout = upToCall;
            answer = lookUp(withoutTypeArguments(upToCall));
        }
        return answer;
    }

    /** Definitions may have changed. */
    void forget() {
        askedAbout = "";
        answer = "";
    }

    private String lookUp(String text) {
        String name = text.substring(Completion.nameStart(text, text.length()));
        String before = text.substring(0, text.length() - name.length());
        if (name.isEmpty() || before.endsWith("fn ")) {
            return "";
        }
        boolean constructs = before.endsWith("new ");
        List<Description> visible = names.after(constructs ? name + "." : before);
        return visible.stream()
                .filter(each -> each.name().equals(constructs ? "init" : name))
                .map(each -> each.kind() == Description.Kind.STRUCT ? withFields(name, text) : each.signature())
                .findFirst()
                .orElse("");
    }

    private String withFields(String struct, String upToCall) {
        return names.after(upToCall + ".").stream()
                .filter(each -> each.kind() == Description.Kind.VARIABLE)
                .map(Description::signature)
                .collect(Collectors.joining(", ", struct + "(", ")"));
    }

    /** Where the parenthesis stands, or zero. Within a block inside the parentheses, the call is no longer of interest. */
    private static int openCall(String text, Grammar grammar) {
        Deque<Integer> open = new ArrayDeque<>();
        for (Lexeme lexeme : Lexeme.scan(text, grammar)) {
            if (lexeme.kind() == Lexeme.Kind.SYMBOL && lexeme.end() > lexeme.start()) {
                switch (text.charAt(lexeme.start())) {
                    case '(' -> open.push(lexeme.start());
                    case '{' -> open.push(0);
                    case ')', '}' -> open.poll();
                    default -> {}
                }
            }
        }
        return open.isEmpty() ? 0 : open.getFirst();
    }

    private static String withoutTypeArguments(String text) {
        int end = text.length();
        for (int depth = 0; end > 0 && (depth > 0 || text.charAt(end - 1) == '>'); end--) {
            depth += text.charAt(end - 1) == '>' ? 1 : text.charAt(end - 1) == '<' ? -1 : 0;
        }
        return text.substring(0, end);
    }
}
