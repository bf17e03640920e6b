package weft.jit.syntax.parser;

import weft.jit.syntax.ast.Name;

/** Parses what a module's word introduces. It is called with the word consumed, and reports by throwing. */
@FunctionalInterface
public interface Hook<T> {
    T parse(Reader reader, Name word);
}
