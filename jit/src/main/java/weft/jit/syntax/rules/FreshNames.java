package weft.jit.syntax.rules;

import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;

/** Makes the names that a template's {@code $$x} stands for. */
public interface FreshNames {
    /** A name that no program can write and that no other call answers. */
    Name fresh(String hint, Span at);
}
