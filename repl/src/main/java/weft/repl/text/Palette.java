package weft.repl.text;

/** Whether styles show. */
public enum Palette {
    PLAIN,
    COLOUR;

    public String paint(Style style, String text) {
        return this == PLAIN || text.isEmpty() ? text : style.escape() + text + "\033[0m";
    }
}
