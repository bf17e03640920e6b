package weft.repl.text;

/** What a piece of text is, and so how it looks. Only the basic colours are used, which follow the user's theme. */
public enum Style {
    HEADING("1"),
    DIM("2"),
    ERROR("1;31"),
    STRING("32"),
    NUMBER("33"),
    INSTRUCTION("34"),
    KEYWORD("35"),
    NAME("36");

    private final String attributes;

    Style(String attributes) {
        this.attributes = attributes;
    }

    String escape() {
        return "\033[" + attributes + "m";
    }
}
