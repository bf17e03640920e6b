package weft.jit.check.dependency;

import weft.jit.check.scope.Lazy;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/** Something that checked code relies on, and that a later input of a session can change. */
public sealed interface Fact {
    /** What a qualified name of the program's stands for, which may be nothing. */
    record Binding(String name) implements Fact {}

    /** The names of a function's parameters, in their order, which only a call that names an argument relies on. */
    record ParameterNames(String function) implements Fact {}

    /** The value of a constant, which may be made from others. */
    record ConstantValue(Lazy<Term> constant) implements Fact {}

    /** That a variable keeps what it holds, even once its name stands for something else. */
    record GlobalContents(Global global) implements Fact {}

    /** That the closure which a named function becomes still follows the name. */
    record FunctionValue(Routine value) implements Fact {}

    /** That a call reaches the newest code for its key. */
    record CallTarget(CallKey callee) implements Fact {}

    /** What the body that a call reaches does, such as whether it keeps an argument. */
    record CalleeBody(CallKey callee) implements Fact {}

    /**
     * What a check that failed waits for before it is tried again: any change that touches a fact, even one that code
     * which compiled would not notice, such as a new body with the same signature.
     */
    record AnyChangeTo(Fact fact) implements Fact {}
}
