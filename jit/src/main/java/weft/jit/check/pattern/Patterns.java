package weft.jit.check.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Pattern;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Checks a pattern against a value, and turns it into tests and variables. */
public final class Patterns {
    /** One pattern while it is checked. */
    public static final class Match {
        private final FunctionContext cx;
        private final BiConsumer<Name, Term> declare;
        private final List<Term> tests = new ArrayList<>();

        /** @param declare is given each of the pattern's variables, with its value */
        public Match(FunctionContext cx, BiConsumer<Name, Term> declare) {
            this.cx = cx;
            this.declare = declare;
        }

        /** Whether the value matches, as far as the pattern has been checked. */
        public Term test(Span span) {
            return tests.isEmpty()
                    ? Constants.of(true, span)
                    : tests.size() == 1 ? tests.getFirst() : new Term.Logical(true, tests, span);
        }
    }

    private final ExpressionChecker expressions;

    public Patterns(ExpressionChecker expressions) {
        this.expressions = expressions;
    }

    /** Gathers a pattern's tests and declares its variables. */
    public Exhaustiveness.Shape analyse(Match match, Pattern pattern, Term subject) {
        return switch (pattern) {
            case Pattern.Wildcard _ -> Exhaustiveness.ANY;
            case Pattern.Literal literal -> equalTo(match, expressions.value(match.cx, literal.value(), null), subject);
            case Pattern.Named named -> named(match, named, subject);
        };
    }

    private Exhaustiveness.Shape equalTo(Match match, Term constant, Term subject) {
        Type type = subject.type();
        if (!constant.type().equals(type) && !(Primitive.isInteger(type) && Primitive.isInteger(constant.type()))) {
            throw new CompileError(constant.span(), "expected a pattern for " + type + ", found " + constant.type());
        }
        match.tests.add(expressions.check(
                match.cx,
                new Expr.Binary(Operator.EQUAL, new Typed(subject), new Typed(constant), constant.span()),
                null));
        if (type != Primitive.BOOL && !(type instanceof EnumType)) {
            return new Exhaustiveness.Shape(Exhaustiveness.LITERAL, List.of());
        }
        if (!(constant instanceof Term.Constant numbered)) {
            throw new CompileError(constant.span(), "expected a pattern", "this is known only when the program runs");
        }
        return new Exhaustiveness.Shape((int) numbered.bits(), List.of());
    }

    private Exhaustiveness.Shape named(Match match, Pattern.Named named, Term subject) {
        Name name = named.path().getLast();
        List<Name> qualifier = named.path().subList(0, named.path().size() - 1);
        EnumType.Variant variant = Meaning.variantOf(subject.type(), name);
        if (variant != null
                && (qualifier.isEmpty() || match.cx.scope().findPath(qualifier) == Types.genericOf(subject.type()))) {
            return variant(match, variant, named, subject);
        }
        boolean constantPath = qualifier.isEmpty() || match.cx.scope().findPath(qualifier) instanceof Namespace;
        if (named.fields() == null
                && constantPath
                && match.cx.scope().findPath(named.path()) instanceof Symbol.Constant constant) {
            return equalTo(match, Constants.withSpan(constant.value().get(), named.span()), subject);
        }
        if (named.fields() == null
                && qualifier.isEmpty()
                && !(subject.type() instanceof EnumType
                        && Character.isUpperCase(name.text().charAt(0)))) {
            match.declare.accept(name, Coercions.widen(subject));
            return Exhaustiveness.ANY;
        }
        List<String> known = subject.type() instanceof EnumType choice
                ? choice.variants().stream().map(EnumType.Variant::name).toList()
                : List.of();
        throw new CompileError(
                named.span(),
                subject.type() + " has no variant "
                        + String.join(".", named.path().stream().map(Name::text).toList()),
                Suggestions.nearest(name.text(), known));
    }

    private Exhaustiveness.Shape variant(Match match, EnumType.Variant variant, Pattern.Named named, Term subject) {
        Span span = named.span();
        List<Pattern> fields = named.fields() == null ? List.of() : named.fields();
        if (fields.size() != variant.payload().size()) {
            throw new CompileError(
                    span,
                    variant.name() + " holds "
                            + Plural.of(variant.payload().size(), "value") + ", but the pattern has "
                            + fields.size());
        }
        match.tests.add(new Term.IsVariant(
                variant.owner().nullVariant() == null ? new Term.NonNull(subject, span) : subject, variant, span));
        List<Exhaustiveness.Shape> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            parts.add(analyse(
                    match,
                    fields.get(i),
                    new Term.Payload(subject, variant, i, fields.get(i).span())));
        }
        return new Exhaustiveness.Shape(variant.index(), parts);
    }
}
