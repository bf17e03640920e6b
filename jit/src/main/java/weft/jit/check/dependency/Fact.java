package weft.jit.check.dependency;

import weft.jit.check.scope.Lazy;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/** Something that checked code relies on, and that a later input of a session can change. */
public sealed interface Fact {
    /** What a qualified name of the program's stands for, which may be nothing. */
    record Binding(String name) implements Fact {}

    /** The value of a constant, which may be made from others. */
    record Value(Lazy<Term> constant) implements Fact {}

    /** That a variable keeps what it holds, even once its name stands for something else. */
    record Held(Global global) implements Fact {}

    /** That the closure which a named function becomes still follows the name. */
    record Makes(Routine value) implements Fact {}

    /** That a call reaches the newest code for its key. */
    record Reaches(CallKey callee) implements Fact {}

    /** What the body that a call reaches does, such as whether it keeps an argument. */
    record Does(CallKey callee) implements Fact {}

    /** What a check that failed waits for: any change to a fact, even one that working code would not notice. */
    record Untouched(Fact fact) implements Fact {}
}
