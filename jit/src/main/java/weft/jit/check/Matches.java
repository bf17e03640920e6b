package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Pattern;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Turns a {@code match} into a chain of tests. */
final class Matches {
    private record Case(Term test, Step.Block body) {}

    private final Context cx;
    private final List<Term> tests = new ArrayList<>();

    private Matches(Context cx) {
        this.cx = cx;
    }

    static void check(Context cx, Stmt.Match match) {
        cx.add(cx.block(() -> {
            Term subject = cx.hold(Expressions.value(cx, match.subject(), null));
            Flow before = cx.flow;
            Flow after = Flow.DEAD;
            List<Case> cases = new ArrayList<>();
            List<Coverage.Shape> shapes = new ArrayList<>();
            for (Stmt.Arm arm : match.arms()) {
                cx.flow = before;
                Matches pattern = new Matches(cx);
                Step.Block body = cx.block(() -> cx.problems.attempt(() -> {
                    shapes.add(pattern.analyse(arm.pattern(), subject));
                    cx.add(Statements.block(cx, arm.body()));
                }));
                cases.add(new Case(pattern.test(arm.pattern().span()), body));
                after = after.join(cx.flow);
            }
            cx.flow = after;
            String missing = shapes.size() == cases.size() ? Coverage.missing(subject.type(), shapes) : null;
            if (missing != null) {
                Span word = new Span(
                        match.span().source(),
                        match.span().start(),
                        match.subject().span().end());
                throw new CompileError(
                        word.start() <= word.end()
                                        && word.source()
                                                == match.subject().span().source()
                                ? word
                                : match.span(),
                        "this match is not exhaustive: " + missing + " is not covered",
                        missing.equals("_") ? "add an arm for _" : "add an arm for " + missing + ", or for _");
            }
            cx.add(chain(cases));
        }));
    }

    /** The last arm is tested too, since testing is what finds a null in an enum that has no variant for it. */
    private static Step chain(List<Case> cases) {
        Step.Block rest = new Step.Block(List.of());
        for (Case each : cases.reversed()) {
            rest = new Step.Block(
                    each == cases.getLast()
                            ? List.of(new Step.Evaluate(each.test()), each.body())
                            : List.of(new Step.If(each.test(), each.body(), rest)));
        }
        return rest;
    }

    private Term test(Span span) {
        return tests.isEmpty()
                ? Constants.of(true, span)
                : tests.size() == 1 ? tests.getFirst() : new Term.Logical(true, tests, span);
    }

    /** Gathers a pattern's tests and declares its variables. */
    private Coverage.Shape analyse(Pattern pattern, Term subject) {
        return switch (pattern) {
            case Pattern.Wildcard _ -> Coverage.ANY;
            case Pattern.Literal literal -> equalTo(Expressions.value(cx, literal.value(), null), subject);
            case Pattern.Named named -> named(named, subject);
        };
    }

    private Coverage.Shape equalTo(Term constant, Term subject) {
        Type type = subject.type();
        if (!constant.type().equals(type) && !(Primitive.isInteger(type) && Primitive.isInteger(constant.type()))) {
            throw new CompileError(constant.span(), "expected a pattern for " + type + ", found " + constant.type());
        }
        tests.add(Operators.apply(cx, Operator.EQUAL, subject, constant, constant.span()));
        if (type != Primitive.BOOL && !(type instanceof EnumType)) {
            return new Coverage.Shape(Coverage.LITERAL, List.of());
        }
        if (!(constant instanceof Term.Constant numbered)) {
            throw new CompileError(constant.span(), "expected a pattern", "this is known only when the program runs");
        }
        return new Coverage.Shape((int) numbered.bits(), List.of());
    }

    private Coverage.Shape named(Pattern.Named named, Term subject) {
        Name name = named.path().getLast();
        List<Name> qualifier = named.path().subList(0, named.path().size() - 1);
        EnumType.Variant variant = Names.variantOf(subject.type(), name);
        if (variant != null
                && (qualifier.isEmpty() || cx.scope.findPath(qualifier) == Types.genericOf(subject.type()))) {
            return variant(variant, named, subject);
        }
        boolean constantPath = qualifier.isEmpty() || cx.scope.findPath(qualifier) instanceof Namespace;
        if (named.fields() == null
                && constantPath
                && cx.scope.findPath(named.path()) instanceof Symbol.Constant constant) {
            return equalTo(Constants.moved(constant.value().get(), named.span()), subject);
        }
        if (named.fields() == null
                && qualifier.isEmpty()
                && !(subject.type() instanceof EnumType
                        && Character.isUpperCase(name.text().charAt(0)))) {
            cx.declare(name, Conversions.widen(subject));
            return Coverage.ANY;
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

    private Coverage.Shape variant(EnumType.Variant variant, Pattern.Named named, Term subject) {
        Span span = named.span();
        List<Pattern> fields = named.fields() == null ? List.of() : named.fields();
        if (fields.size() != variant.payload().size()) {
            throw new CompileError(
                    span,
                    variant.name() + " holds "
                            + Plural.of(variant.payload().size(), "value") + ", but the pattern has "
                            + fields.size());
        }
        tests.add(new Term.IsVariant(
                variant.owner().nullVariant() == null ? new Term.NonNull(subject, span) : subject, variant, span));
        List<Coverage.Shape> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            parts.add(analyse(
                    fields.get(i),
                    new Term.Payload(subject, variant, i, fields.get(i).span())));
        }
        return new Coverage.Shape(variant.index(), parts);
    }
}
