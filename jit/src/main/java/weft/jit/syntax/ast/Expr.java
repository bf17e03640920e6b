package weft.jit.syntax.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** An expression as written. Parentheses leave no node. */
public sealed interface Expr extends Node {
    /** Also characters and durations. A literal above the largest {@code i64} has a negative value. */
    record Int(long value, Span span) implements Expr {}

    record Real(double value, Span span) implements Expr {}

    record Bool(boolean value, Span span) implements Expr {}

    record Null(Span span) implements Expr {}

    record Text(String value, Span span) implements Expr {}

    /** {@code f"..."}. Its literal stretches are parts that hold a {@link Text}. */
    record Interpolation(List<Part> parts, Span span) implements Expr {}

    /** {@code width} is that of {@code {value:{width}}}, and takes the place of the format's own. */
    record Part(
            Expr value, @Nullable Format format, @Nullable Expr width) {}

    /** What follows the colon in an interpolation. {@code precision} is -1 if there is none. */
    record Format(Alignment alignment, int width, int precision, int radix) {}

    /** Where a value stands in its width. The runtime is given the mark that is written for it. */
    enum Alignment {
        BY_TYPE('\0'),
        LEFT('<'),
        CENTRE('^'),
        RIGHT('>'),
        AFTER_ZEROS('0');

        public final char mark;

        Alignment(char mark) {
            this.mark = mark;
        }
    }

    /** A name, {@code self} and {@code base} included, or a built-in type before a dot. */
    record Identifier(Name name) implements Expr {
        @Override
        public Span span() {
            return name.span();
        }
    }

    record Member(Expr target, Name name, Span span) implements Expr {}

    /** {@code target<arguments>}, before a call or a dot. */
    record Instantiate(Expr target, List<TypeExpr> arguments, Span span) implements Expr {}

    record Call(Expr callee, List<Expr> arguments, Span span) implements Expr {}

    /** {@code name: value}, as an argument. */
    record Named(Name name, Expr value, Span span) implements Expr {}

    /** {@code ref target}, as an argument. */
    record Ref(Expr target, Span span) implements Expr {}

    /** {@code .name}, as an operand of an instruction. */
    record Label(Name name, Span span) implements Expr {}

    record Index(Expr target, Expr index, Span span) implements Expr {}

    record Unary(Prefix operator, Expr operand, Span span) implements Expr {}

    enum Prefix {
        NEGATE,
        NOT,
        COMPLEMENT,
        ADDRESS
    }

    /** Chains nest to the left and may be of any length: walk {@code left} with a loop. */
    record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {}

    record Conditional(Expr condition, Expr then, Expr otherwise, Span span) implements Expr {}

    record Cast(TypeExpr type, Expr operand, Span span) implements Expr {}

    /** {@code operand is T}. What is written like a type may turn out to be a variant or a constant. */
    record Is(Expr operand, TypeExpr type, Span span) implements Expr {}

    /** {@code operand is pattern}. */
    record Matches(Expr operand, Pattern pattern, Span span) implements Expr {}

    record Match(Expr subject, List<Arm<Expr>> arms, Span span) implements Expr {}

    /** {@code try operand}. */
    record Try(Expr operand, Span span) implements Expr {}

    record New(TypeExpr type, List<Expr> arguments, Span span) implements Expr {}

    record NewArray(TypeExpr element, Expr length, Span span) implements Expr {}

    record ArrayLiteral(List<Expr> elements, Span span) implements Expr {}

    /** Two parts or more; or none, for {@code ()}. */
    record Tuple(List<Expr> parts, Span span) implements Expr {}

    /** A closure. Its body is a {@link Stmt.Block}, a {@link Stmt.Assign} or a {@link Stmt.Expression}. */
    record Lambda(List<LambdaParameter> parameters, Stmt body, Span span) implements Expr {}

    record LambdaParameter(boolean ref, @Nullable TypeExpr type, Name name) {}

    /** An expression that a module or a later stage put into the tree. */
    non-sealed interface Extension extends Expr {}
}
