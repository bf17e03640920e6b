package weft.jit.check.function;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Builtin;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Type;

/** What a name or a dotted path turned out to be, before it is used as a value or called. */
public sealed interface Meaning {
    record Value(Term term) implements Meaning {}

    record NamespaceName(Namespace namespace) implements Meaning {}

    record TypeName(Type type) implements Meaning {}

    /** A generic class or enum with no type arguments written. */
    record GenericName(Symbol.Generic generic) implements Meaning {}

    /**
     * A function, or a method with its receiver.
     *
     * @param direct whether a virtual method is called as it stands, as through {@code base}
     */
    record Callable(Symbol.Function function, @Nullable Term receiver, List<Type> typeArguments, boolean direct)
            implements Meaning {
        public Callable(Symbol.Function function, @Nullable Term receiver) {
            this(function, receiver, List.of(), false);
        }
    }

    /** A static method of a generic class whose type arguments the call must give. */
    record GenericMethod(Symbol.Generic generic, Decl.Function method, Name name) implements Meaning {}

    record Variant(EnumType.Variant variant) implements Meaning {}

    /** A variant of a generic enum whose type arguments the payload or the target must give. */
    record GenericVariant(Symbol.Generic generic, Decl.Case written) implements Meaning {}

    record BuiltIn(Builtin builtin, List<Type> typeArguments) implements Meaning {}

    record Instruction(Symbol.Opcode opcode) implements Meaning {}

    static EnumType.@Nullable Variant variantOf(@Nullable Type type, Name name) {
        return type instanceof EnumType choice ? choice.variant(name.text()) : null;
    }

    static @Nullable Meaning variantOf(Symbol.Generic generic, Name name) {
        Decl.Case written = generic.variant(name);
        return written == null ? null : new GenericVariant(generic, written);
    }
}
