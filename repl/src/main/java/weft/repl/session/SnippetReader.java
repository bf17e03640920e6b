package weft.repl.session;

import java.util.function.Predicate;
import weft.jit.source.Span;
import weft.jit.syntax.parser.Grammar;

/**
 * What it takes to tell which words of a {@link Snippet} may stand for a definition.
 *
 * @param isHidingVariant whether a word is a variant, although a definition has the same name
 */
record SnippetReader(Grammar grammar, Predicate<Span> isHidingVariant) {}
