package weft.jit.syntax.ast;

import weft.jit.source.Span;

/**
 * An identifier.
 *
 * @param library whether it was written in the library or in a module's template. Such a name is looked up in the
 *     library, whatever the program declares, and may reach what is private there.
 */
public record Name(String text, Span span, boolean library) implements Node {}
