package weft.jit.check.scope;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.Binding;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** What a name stands for. */
public sealed interface Symbol
        permits Namespace,
                Builtin,
                Symbol.Function,
                Symbol.Generic,
                Symbol.Alias,
                Symbol.Constant,
                Symbol.Opcode,
                Symbol.Variable,
                Symbol.GlobalVariable,
                Symbol.LibraryGlobal,
                Symbol.TypeArgument,
                Symbol.ModuleBinding,
                Symbol.Erroneous {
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
        public String qualifiedName() {
            return scope.namespace.qualify(decl.name().text());
        }

        /** Whether a free function's name still stands for it. */
        public boolean isCurrent() {
            return scope.namespace.members.get(decl.name().text()) == this;
        }

        /** The default value of a parameter, which a function that has been defined again may no longer have. */
        public Expr defaultValue(int index) {
            Expr written = index < decl.parameters().size()
                    ? decl.parameters().get(index).fallback()
                    : null;
            if (written == null) {
                throw new CompileError(decl.name().span(), this + " has no such default value");
            }
            return written;
        }

        public boolean has(String annotation) {
            return Annotation.has(decl.annotations(), annotation);
        }

        @Override
        public String toString() {
            return Symbols.display(symbol);
        }
    }

    /** A class, interface, struct or enum before its type parameters, if it has any, are fixed. */
    record Generic(Decl decl, Name name, List<Decl.TypeParameter> parameters, Scope scope, String symbol)
            implements Symbol {
        public boolean isStruct() {
            return decl instanceof Decl.ClassDecl type && type.isStruct();
        }

        public List<Decl.Function> methods() {
            return decl instanceof Decl.EnumDecl choice ? choice.methods() : ((Decl.ClassDecl) decl).methods();
        }

        /** The variant of that name, if this is an enum that has one. */
        public Decl.@Nullable Case variant(Name wanted) {
            if (decl instanceof Decl.EnumDecl choice) {
                for (Decl.Case written : choice.cases()) {
                    if (written.name().text().equals(wanted.text())) {
                        return written;
                    }
                }
            }
            return null;
        }
    }

    /** A second name for a type. */
    record Alias(Decl.Alias decl, Scope scope, Lazy<Type> type) implements Symbol {}

    record Constant(Decl.Const decl, String symbol, Lazy<Term> value) implements Symbol {}

    record Opcode(Decl.Opcode decl, Scope scope) implements Symbol {}

    /** The function or closure that declares a local variable. Only its identity matters here. */
    interface Owner {}

    record Variable(Local local, Owner owner) implements Symbol {}

    record GlobalVariable(Global global, Span span) implements Symbol {}

    record LibraryGlobal(Lazy<Global> global) implements Symbol {}

    /** A type parameter, or a {@code const} one, with its argument. */
    record TypeArgument(Type type) implements Symbol {}

    record ModuleBinding(Binding binding, @Nullable Constant madeFrom) implements Symbol {}

    /** A name whose declaration had an error. Using it reports nothing more. */
    record Erroneous() implements Symbol {}

    static boolean isType(@Nullable Symbol symbol) {
        return symbol instanceof Generic || symbol instanceof Alias || symbol instanceof TypeArgument;
    }

    /** Whether a namespace's member is a variable, which takes its name only once it has a value. */
    static boolean isVariable(@Nullable Symbol symbol) {
        return symbol instanceof GlobalVariable || symbol instanceof ModuleBinding;
    }
}
