package weft.jit.source;

/**
 * The characters of a source from {@code start} up to {@code end}.
 *
 * @param writtenIn the same source, except for code from a template: that stands at the template's use, but was written
 *     where the template is
 */
public record Span(Source source, int start, int end, Source writtenIn) {
    public Span(Source source, int start, int end) {
        this(source, start, end, source);
    }

    /** This place, for the code of a template that is written in {@code home}. */
    public Span expanding(Source home) {
        return new Span(source, start, end, home);
    }

    /** Whether the code here comes from another source's template. */
    public boolean isWrittenElsewhere() {
        return writtenIn != source;
    }

    public int line() {
        return source.lineOf(start);
    }

    /** The column in code points, counted from 1. */
    public int column() {
        return source.text().codePointCount(source.lineStart(line()), start) + 1;
    }

    /** From the start of this span to the end of a later one. */
    public Span to(Span last) {
        return last.source == source && last.end > end ? new Span(source, start, last.end, writtenIn) : this;
    }

    public String text() {
        return source.text().substring(start, end);
    }

    @Override
    public String toString() {
        return source.name() + ":" + line() + ":" + column();
    }
}
