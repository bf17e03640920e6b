package weft.jit.syntax.ast;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** A statement as written. Declarations are statements too; the checker says where each may stand. */
public sealed interface Stmt extends Node
        permits Decl,
                Stmt.Block,
                Stmt.Variable,
                Stmt.Unpack,
                Stmt.Assign,
                Stmt.Expression,
                Stmt.If,
                Stmt.While,
                Stmt.For,
                Stmt.ForRange,
                Stmt.ForEach,
                Stmt.Break,
                Stmt.Continue,
                Stmt.Return,
                Stmt.Match,
                Stmt.Try,
                Stmt.Using,
                Stmt.Label,
                Stmt.Extension {
    /** The variables that it declares in the block that it stands in. */
    default List<Name> variables() {
        return this instanceof Variable variable ? List.of(variable.name()) : List.of();
    }

    /** Whether it is a declaration that is marked {@code private}. */
    default boolean isPrivate() {
        List<Annotation> annotations =
                switch (this) {
                    case Decl.Function it -> it.annotations();
                    case Decl.ClassDecl it -> it.annotations();
                    case Decl.EnumDecl it -> it.annotations();
                    case Decl.Alias it -> it.annotations();
                    case Decl.Const it -> it.annotations();
                    case Variable it -> it.annotations();
                    case Unpack it -> it.annotations();
                    default -> List.of();
                };
        return Annotation.has(annotations, "private");
    }

    /** A scope. A lone {@code ;} is an empty one. */
    record Block(List<Stmt> statements, Span span) implements Stmt {}

    /** {@code T name = value}, {@code T name[length]}, or with no type {@code var name = value}. */
    record Variable(
            List<Annotation> annotations,
            @Nullable TypeExpr type,
            Name name,
            @Nullable Expr length,
            @Nullable Expr value,
            String doc,
            Span span)
            implements Stmt {}

    /**
     * {@code var (a, b) = value}. The target's parts are identifiers, or tuples of the same kind.
     *
     * @param ofLoop whether the names stand in the head of a {@code for}
     */
    record Unpack(List<Annotation> annotations, Expr.Tuple target, Expr value, boolean ofLoop, Span span)
            implements Stmt {
        @Override
        public List<Name> variables() {
            List<Name> names = new ArrayList<>();
            addNames(target, names);
            return names;
        }

        private static void addNames(Expr part, List<Name> names) {
            if (part instanceof Expr.Tuple tuple) {
                tuple.parts().forEach(inner -> addNames(inner, names));
            } else if (part instanceof Expr.Identifier(Name name)
                    && !name.text().equals("_")) {
                names.add(name);
            }
        }
    }

    /** {@code =}, or with an operator {@code op=}. {@code x++} is {@code x += 1}. */
    record Assign(Expr target, @Nullable Operator operator, Expr value, Span span) implements Stmt {}

    /** {@code shown} is true where the prompt let its semicolon be left out. */
    record Expression(Expr value, boolean shown, Span span) implements Stmt {}

    record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Span span) implements Stmt {}

    /** With no condition, {@code loop}. */
    record While(@Nullable Expr condition, Stmt body, Span span) implements Stmt {}

    record For(
            @Nullable Stmt start,
            @Nullable Expr condition,
            @Nullable Stmt step,
            Stmt body,
            Span span) implements Stmt {}

    record ForRange(Name name, Expr from, Expr to, Stmt body, Span span) implements Stmt {}

    /** One name, or a key's and a value's. */
    record ForEach(List<Name> names, Expr source, Stmt body, Span span) implements Stmt {}

    record Break(int levels, Span span) implements Stmt {}

    record Continue(int levels, Span span) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {}

    record Match(Expr subject, List<Arm<Stmt>> arms, Span span) implements Stmt {}

    /**
     * With no name, the library's {@code catch (...)}, which stops every kind of unwinding.
     *
     * @param takesFailure whether the name is for a {@code Failure}, and not just its message
     */
    record Try(Block body, boolean takesFailure, @Nullable Name name, Block handler, Span span) implements Stmt {}

    record Using(List<Name> path, Span span) implements Stmt {}

    /** {@code .name:}, which names a place among instructions. */
    record Label(Name name, Span span) implements Stmt {}

    /** A statement that a module or a later stage put into the tree. */
    non-sealed interface Extension extends Stmt {}
}
