package weft.jit.check.routine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Symbol;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.types.Field;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What a routine's body is made from, once something asks for it. */
public sealed interface BodySource {
    /** The text of a function or a method. */
    record Declared(Symbol.Function function) implements BodySource {}

    /**
     * Makes an object, gives its fields their initial values, and calls {@code init} if there is one. Its arguments go to
     * {@code init}, or else to the {@code given} fields, whose initialisers do not run.
     */
    record Constructor(List<Field> given, @Nullable Routine init) implements BodySource {}

    /** Passes its arguments on to a routine. */
    record CallOf(Routine target) implements BodySource {}

    /** Passes its arguments on to whatever a name stands for when the body is checked. */
    record CallByName(Name name, List<Type> typeArguments) implements BodySource {}

    /** Returns the default value of one of a function's parameters. */
    record DefaultValue(Symbol.Function function, int index, Span span) implements BodySource {}
}
