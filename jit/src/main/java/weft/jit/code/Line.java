package weft.jit.code;

import weft.jit.ir.Position;

/** The code from {@code offset} up to the next line's offset came from {@code position}. */
public record Line(int offset, Position position) {}
