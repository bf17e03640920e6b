package weft.jit.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.Binding;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** What a name stands for. */
sealed interface Symbol
        permits Namespace,
                Builtin,
                Symbol.Function,
                Symbol.Generic,
                Symbol.Constant,
                Symbol.Opcode,
                Symbol.Variable,
                Symbol.GlobalVariable,
                Symbol.LibraryGlobal,
                Symbol.TypeArgument,
                Symbol.Taught,
                Symbol.Broken {
    /**
     * A function or method before its own type parameters are fixed.
     *
     * @param self the type that it is a method of, if any
     */
    record Function(
            Decl.Function decl,
            Scope scope,
            String symbol,
            @Nullable Type self) implements Symbol {
        /** A free function's name, with its namespace. */
        String qualifiedName() {
            return scope.namespace.qualify(decl.name().text());
        }

        /** Whether a free function's name still stands for it. */
        boolean isCurrent() {
            return scope.namespace.members.get(decl.name().text()) == this;
        }

        boolean has(String annotation) {
            return Annotation.has(decl.annotations(), annotation);
        }

        @Override
        public String toString() {
            return Symbols.display(symbol);
        }
    }

    /** A class, interface or enum before its type parameters, if it has any, are fixed. */
    record Generic(Decl decl, Name name, List<Decl.TypeParameter> parameters, Scope scope, String symbol)
            implements Symbol {}

    record Constant(Decl.Const decl, String symbol, Lazy<Term> value) implements Symbol {}

    record Opcode(Decl.Opcode decl, Scope scope) implements Symbol {}

    record Variable(Local local, Context owner) implements Symbol {}

    record GlobalVariable(Global global, Span span) implements Symbol {}

    record LibraryGlobal(Lazy<Global> global) implements Symbol {}

    /** A type parameter, or a {@code const} one, with its argument. */
    record TypeArgument(Type type) implements Symbol {}

    record Taught(Binding binding, @Nullable Constant madeFrom) implements Symbol {}

    /** A name whose declaration had an error. Using it reports nothing more. */
    record Broken() implements Symbol {}
}
