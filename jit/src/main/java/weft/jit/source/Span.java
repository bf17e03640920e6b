package weft.jit.source;

/** The characters of a source from {@code start} up to {@code end}. */
public record Span(Source source, int start, int end) {
    public int line() {
        return source.lineOf(start);
    }

    /** The column in code points, counted from 1. */
    public int column() {
        return source.text().codePointCount(source.lineStart(line()), start) + 1;
    }

    /** From the start of this span to the end of a later one. */
    public Span to(Span last) {
        return last.source == source && last.end > end ? new Span(source, start, last.end) : this;
    }

    public String text() {
        return source.text().substring(start, end);
    }

    @Override
    public String toString() {
        return source.name() + ":" + line() + ":" + column();
    }
}
