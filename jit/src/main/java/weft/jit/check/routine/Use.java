package weft.jit.check.routine;

import weft.jit.source.Span;
import weft.jit.types.Routine;

/** A place where code needs a routine. */
public record Use(Routine routine, Span span) {}
