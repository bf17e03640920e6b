package weft.jit.syntax.ast;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Source;
import weft.jit.source.Span;

/**
 * A declaration. Modifier words ({@code private}, {@code static}, {@code virtual}, {@code override}, {@code extern},
 * {@code interface}, {@code struct}, the {@code ref} of {@code ref self} and those that modules add) are among its annotations. {@code extern "lib"} has the library's name
 * as its argument. {@code doc} is its {@code ///} comment, or empty.
 */
public sealed interface Decl extends Stmt {
    /**
     * A function or method. {@code self} is not among the parameters.
     *
     * @param body null if there is none. It may be parsed only when asked for, and then throw a compile error.
     */
    record Function(
            List<Annotation> annotations,
            Name name,
            List<TypeParameter> typeParameters,
            boolean takesSelf,
            List<Parameter> parameters,
            @Nullable TypeExpr result,
            @Nullable Supplier<Stmt.Block> body,
            String doc,
            Span span)
            implements Decl {
        public List<String> parameterNames() {
            return parameters.stream().map(parameter -> parameter.name().text()).toList();
        }

        public boolean takesRefSelf() {
            return Annotation.has(annotations, "ref");
        }
    }

    record Parameter(
            boolean ref, TypeExpr type, Name name, @Nullable Expr fallback) {}

    /** {@code T} or {@code const N: i64}, with what {@code where} asks of it. */
    record TypeParameter(Name name, boolean constant, List<TypeExpr> bounds) {}

    /** A class, an interface or a struct. */
    record ClassDecl(
            List<Annotation> annotations,
            Name name,
            List<TypeParameter> typeParameters,
            List<TypeExpr> bases,
            List<Stmt.Variable> fields,
            List<Function> methods,
            String doc,
            Span span)
            implements Decl {
        /** {@code struct} is no reserved word, so a program could write it as an annotation too. That does not count. */
        public boolean isStruct() {
            Annotation word = Annotation.find(annotations, "struct");
            return word != null && word.name().generated();
        }
    }

    record EnumDecl(
            List<Annotation> annotations,
            Name name,
            List<TypeParameter> typeParameters,
            List<Case> cases,
            List<Function> methods,
            String doc,
            Span span)
            implements Decl {}

    /** {@code partNames} has the name of each part of the payload, or the empty string. */
    record Case(Name name, List<TypeExpr> payload, List<String> partNames) {}

    /** The library's {@code extend<T> T[], List<T> { methods }}. */
    record Extend(List<TypeParameter> typeParameters, List<TypeExpr> targets, List<Function> methods, Span span)
            implements Decl {}

    /** {@code const NAME = value}, {@code const T NAME = value} or {@code #define NAME value}. */
    record Const(List<Annotation> annotations, @Nullable TypeExpr type, Name name, Expr value, String doc, Span span)
            implements Decl {}

    /** {@code type NAME = T}. Where a type is itself called {@code type}, the same words declare a variable. */
    record Alias(List<Annotation> annotations, Name keyword, Name name, TypeExpr type, String doc, Span span)
            implements Decl {
        /** Null if what follows the {@code =} cannot be a value. */
        public Stmt.@Nullable Variable asVariable() {
            if (!(type instanceof TypeExpr.Named named) || !named.arguments().isEmpty()) {
                return null;
            }
            Expr value = new Expr.Identifier(named.path().getFirst());
            for (Name member : named.path().subList(1, named.path().size())) {
                value = new Expr.Member(value, member, named.span());
            }
            TypeExpr declared = new TypeExpr.Named(List.of(keyword), List.of(), keyword.span());
            return new Stmt.Variable(annotations, declared, name, null, value, doc, span);
        }
    }

    record Opcode(Name name, List<Name> parameters, Expr word, Span span) implements Decl {}

    /** The path is empty for the one that bears a file's {@code #attribute} line. */
    record Namespace(List<Annotation> annotations, List<Name> path, List<Stmt> statements, Span span) implements Decl {}

    /** An included file's statements; none if it was read before. {@code import n} is this and a {@link Stmt.Using}. */
    record Include(Source file, boolean imported, List<Stmt> statements, Span span) implements Decl {}
}
