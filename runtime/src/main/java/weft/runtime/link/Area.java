package weft.runtime.link;

/** A bump allocator over a range of addresses. */
final class Area {
    private final String contents;
    private final long end;
    private long next;

    Area(String contents, long start, long bytes) {
        this.contents = contents;
        end = start + bytes;
        next = start;
    }

    /** An area to plan in, which can be dropped if the plan fails. */
    Area copy() {
        return new Area(contents, next, end - next);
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
