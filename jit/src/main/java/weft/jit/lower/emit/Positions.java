package weft.jit.lower.emit;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Position;
import weft.jit.source.Span;
import weft.jit.types.Routine;

/** Gives the instructions of one routine their places in the source, for backtraces and listings. */
public final class Positions {
    private final Builder code;
    private final Routine routine;
    private @Nullable Span lastSpan;
    private Position lastPosition = Position.NONE;

    public Positions(Builder code, Routine routine) {
        this.code = code;
        this.routine = routine;
    }

    /** Credits the instructions that follow to a place in the source. */
    public void at(Span span) {
        // A default argument from the library is credited to the program's call, which is what the user can see.
        if (span.source().library() && !routine.span().source().library()) {
            return;
        }
        code.setPosition(positionOf(span));
    }

    private Position positionOf(Span span) {
        int line = span.line();
        if (lastSpan == null || lastSpan.source() != span.source() || lastPosition.line() != line) {
            lastSpan = span;
            boolean hidden = routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.FORWARDS);
            lastPosition = new Position(span.source().name(), line, routine.shownSymbol(), hidden, null);
        }
        return lastPosition;
    }
}
