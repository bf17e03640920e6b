package weft.runtime.link;

/** A range of addresses that is handed out from its start. */
final class Area {
    private final String contents;
    private final long end;
    private long next;

    Area(String contents, long start, long bytes) {
        this(contents, start + bytes);
        next = start;
    }

    private Area(String contents, long end) {
        this.contents = contents;
        this.end = end;
    }

    /** An area to plan in, which can be dropped if the plan fails. */
    Area copy() {
        Area copy = new Area(contents, end);
        copy.next = next;
        return copy;
    }

    long next() {
        return next;
    }

    long take(long bytes, int alignment) {
        long start = (next + alignment - 1) & -alignment;
        if (start + bytes > end) {
            throw new LinkError("no room is left for " + contents);
        }
        next = start + bytes;
        return start;
    }
}
