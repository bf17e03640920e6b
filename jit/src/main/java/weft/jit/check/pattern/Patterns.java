package weft.jit.check.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.HidingVariants;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.IntegerLiterals;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Pattern;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Checks a pattern against a value, and turns it into a test and the values of its variables. Both only read the subject,
 * so they may be evaluated more than once.
 */
public final class Patterns {
    /** A variable of a pattern. Its value may be read only once the pattern's test has passed. */
    public record Binding(Name name, Term value) {}

    public record Checked(Term test, Shape shape, List<Binding> bindings) {
        /** Puts new variables for the pattern's names in the current scope, and returns the steps that declare them. */
        public List<Step> declare(FunctionContext cx) {
            List<Step> steps = new ArrayList<>();
            for (Binding binding : bindings) {
                Name name = binding.name();
                Local local = new Local(name.text(), binding.value().type(), false, name.span());
                local.markCopy();
                cx.bind(name, local);
                steps.add(new Step.Declare(local, binding.value(), name.span()));
            }
            return steps;
        }
    }

    private final Types types;
    private final ExpressionChecker expressions;
    private final HidingVariants hidingVariants;

    public Patterns(Types types, ExpressionChecker expressions, HidingVariants hidingVariants) {
        this.types = types;
        this.expressions = expressions;
        this.hidingVariants = hidingVariants;
    }

    /**
     * Adds the step that evaluates a subject, and returns a term that reads it. A narrow integer keeps its own type, so
     * that patterns need cover only that type's values.
     */
    public static Term hold(Term subject, List<Step> steps) {
        if (subject instanceof Term.Convert(Term narrow, Type wide, Span span)
                && Coercions.widen(narrow).type() == wide) {
            Local local = Local.temporary(narrow.type(), span);
            steps.add(new Step.Declare(local, narrow, span));
            return local.read(span);
        }
        return Local.hold(subject, steps);
    }

    /** Whether a value is this variant. It panics on a null in an enum that has no variant for null. */
    public static Term isVariant(Term subject, EnumType.Variant variant, Span span) {
        return new Term.IsVariant(
                variant.owner().nullVariant() == null ? new Term.NonNull(subject, span) : subject, variant, span);
    }

    /** Tests joined by {@code &&} if {@code all}, else by {@code ||}, in the flat form that lowering makes switches of. */
    public static Term joined(boolean all, List<Term> tests, Span span) {
        List<Term> operands = new ArrayList<>();
        for (Term test : tests) {
            if (test instanceof Term.Logical inner && inner.all() == all) {
                operands.addAll(inner.operands());
            } else if (!(test instanceof Term.Constant constant && (constant.bits() != 0) == all)) {
                operands.add(test);
            }
        }
        return operands.isEmpty()
                ? Constants.of(all, span)
                : operands.size() == 1 ? operands.getFirst() : new Term.Logical(all, operands, span);
    }

    /** As {@link #check}, but a lone name is never a new variable. */
    public Checked afterIs(FunctionContext cx, Pattern pattern, Term subject) {
        Checked checked =
                switch (pattern) {
                    case Pattern.Named named -> named(cx, named, subject, false);
                    case Pattern.Or or ->
                        either(
                                or,
                                or.alternatives().stream()
                                        .map(each -> afterIs(cx, each, subject))
                                        .toList());
                    default -> check(cx, pattern, subject);
                };
        for (Binding binding : checked.bindings()) {
            cx.noteBoundByIs(binding.name().text());
        }
        return checked;
    }

    /** @param subject comes from {@link #hold} */
    public Checked check(FunctionContext cx, Pattern pattern, Term subject) {
        return switch (pattern) {
            case Pattern.Wildcard _ -> anything(pattern.span(), List.of());
            case Pattern.Literal literal -> {
                Term value = expressions.value(cx, literal.value(), null);
                yield equalTo(cx, IntegerLiterals.inPattern(value, subject.type()), subject);
            }
            case Pattern.Range range -> within(cx, range, subject);
            case Pattern.Named named -> named(cx, named, subject, true);
            case Pattern.Tuple tuple -> {
                if (!(subject.type() instanceof StructType type && type.isTuple())) {
                    throw mismatch(tuple.span(), subject, "a tuple");
                }
                yield struct(cx, type, tuple.parts(), subject, tuple.span());
            }
            case Pattern.Or or ->
                either(
                        or,
                        or.alternatives().stream()
                                .map(each -> check(cx, each, subject))
                                .toList());
        };
    }

    private static Checked anything(Span span, List<Binding> bindings) {
        return new Checked(Constants.of(true, span), Shape.ANY, bindings);
    }

    private static CompileError mismatch(Span span, Term subject, Object found) {
        return mismatch(span, subject, found, null);
    }

    private static CompileError mismatch(Span span, Term subject, Object found, @Nullable String help) {
        if (subject.type() == Primitive.F64) {
            return new CompileError(span, "floats cannot be matched", "compare it in a guard: `x if (x == 0.5) =>`");
        }
        return new CompileError(span, "expected a pattern for " + subject.type() + ", found " + found, help);
    }

    private Checked equalTo(FunctionContext cx, Term constant, Term subject) {
        Type type = subject.type();
        Span span = constant.span();
        if (!constant.type().equals(type) && !(Primitive.isInteger(type) && Primitive.isInteger(constant.type()))) {
            throw mismatch(span, subject, constant.type());
        }
        Shape shape = Shape.NOTHING;
        if (constant instanceof Term.Constant known && Domain.of(type) != null && !(type instanceof StructType)) {
            long key = Domain.key(type, known.bits());
            shape = new Shape.Keys(key, key, List.of());
            if (type instanceof EnumType choice) {
                return new Checked(isVariant(subject, choice.variants().get((int) key), span), shape, List.of());
            }
        } else if (type == Primitive.BOOL || type instanceof EnumType) {
            throw new CompileError(span, "expected a pattern", "this is known only when the program runs");
        }
        Expr equal = new Expr.Binary(Operator.EQUAL, new Typed(Coercions.widen(subject)), new Typed(constant), span);
        return new Checked(expressions.check(cx, equal, null), shape, List.of());
    }

    /** One unsigned comparison tests both ends. */
    private Checked within(FunctionContext cx, Pattern.Range range, Term subject) {
        Span span = range.span();
        Type type = subject.type();
        if (!Primitive.isInteger(type)) {
            throw mismatch(span, subject, "a range");
        }
        long from = Constants.integer(
                expressions.value(cx, range.from(), null), range.from().span());
        long to = Constants.integer(
                expressions.value(cx, range.to(), null), range.to().span());
        if (Domain.key(type, from) >= Domain.key(type, to)) {
            throw new CompileError(span, "this range is empty", "a range excludes its end: `1..10` is 1 to 9");
        }
        Domain domain = Objects.requireNonNull(Domain.of(type));
        if (Domain.key(type, from) > domain.last() || Domain.key(type, to) <= domain.first()) {
            throw IntegerLiterals.doesNotFit(span, type, null);
        }
        Term offset = Constants.binary(
                Operator.SUBTRACT,
                Coercions.change(subject, Primitive.U64),
                new Term.Constant(from, Primitive.U64, span),
                span);
        return new Checked(
                Constants.binary(Operator.LESS, offset, new Term.Constant(to - from, Primitive.U64, span), span),
                new Shape.Keys(Domain.key(type, from), Domain.key(type, to) - 1, List.of()),
                List.of());
    }

    private Checked named(FunctionContext cx, Pattern.Named named, Term subject, boolean mayBind) {
        Type type = subject.type();
        Span span = named.span();
        Name name = named.path().getLast();
        Pattern.Parts parts = named.parts();
        List<Name> qualifier = named.path().subList(0, named.path().size() - 1);
        EnumType.Variant variant = Meaning.variantOf(type, name);
        if (variant != null && (qualifier.isEmpty() || names(cx, qualifier, type))) {
            hidingVariants.note(cx.scope(), name);
            return variant(cx, variant, parts == null ? new Pattern.Parts(List.of(), false) : parts, subject, span);
        }
        boolean reachable = qualifier.isEmpty() || cx.scope().findPath(qualifier) instanceof Namespace;
        if (parts != null && reachable && type instanceof StructType struct && names(cx, named.path(), type)) {
            return struct(cx, struct, parts, subject, span);
        }
        if (parts == null && reachable && cx.scope().findPath(named.path()) instanceof Symbol.Constant constant) {
            return equalTo(cx, Constants.withSpan(constant.value().get(), span), subject);
        }
        boolean lone = parts == null && qualifier.isEmpty();
        if (lone && name.text().equals("_")) {
            return anything(span, List.of());
        }
        if (lone
                && !(type instanceof EnumType
                        && Character.isUpperCase(name.text().charAt(0)))) {
            if (!mayBind) {
                throw new CompileError(
                        span,
                        "expected a pattern for " + type + ", found " + name.text(),
                        "a lone name after `is` is a variant, a constant or a class; `==` compares with a variable");
            }
            return anything(span, List.of(new Binding(name, Coercions.widen(subject))));
        }
        String written = String.join(".", named.path().stream().map(Name::text).toList());
        if (!(type instanceof EnumType choice)) {
            String found = written + (parts == null ? "" : "(...)");
            boolean stale = parts != null && type instanceof StructType && namesAnother(cx, named.path(), type);
            throw mismatch(span, subject, found, stale ? Suggestions.DECLARED_AGAIN : null);
        }
        List<String> known =
                choice.variants().stream().map(EnumType.Variant::name).toList();
        throw new CompileError(
                span,
                type + " has no variant " + written,
                namesAnother(cx, qualifier, type)
                        ? Suggestions.DECLARED_AGAIN
                        : Suggestions.nearest(name.text(), known));
    }

    /** Whether a path is spelt as a type is, but stands for another declaration. */
    private boolean namesAnother(FunctionContext cx, List<Name> path, Type type) {
        String written = String.join(".", path.stream().map(Name::text).toList());
        String shown = type.toString();
        return (shown.equals(written) || shown.startsWith(written + "<")) && !names(cx, path, type);
    }

    /** Whether a path names a type, or the generic of which that is an instance. */
    private boolean names(FunctionContext cx, List<Name> path, Type type) {
        Symbol found = cx.scope().findPath(path);
        if (!(found instanceof Symbol.Alias || found instanceof Symbol.TypeArgument)) {
            return found != null && found == Types.genericOf(type);
        }
        return type.equals(
                types.resolve(new TypeExpr.Named(path, List.of(), path.getLast().span()), cx.scope()));
    }

    private Checked variant(
            FunctionContext cx, EnumType.Variant variant, Pattern.Parts written, Term subject, Span span) {
        List<@Nullable Pattern> patterns = PartMatcher.arrange(variant.name(), variant.partNames(), written, span);
        List<Checked> parts = new ArrayList<>();
        for (Pattern part : patterns) {
            parts.add(
                    part == null
                            ? anything(span, List.of())
                            : check(cx, part, new Term.Payload(subject, variant, parts.size(), part.span())));
        }
        return whole(isVariant(subject, variant, span), variant.index(), parts, span);
    }

    private Checked struct(FunctionContext cx, StructType type, Pattern.Parts written, Term subject, Span span) {
        List<String> names = type.parts().stream()
                .map(part -> type.isTuple() ? "" : part.name())
                .toList();
        List<Checked> parts = new ArrayList<>();
        for (Pattern part : PartMatcher.arrange(type.toString(), names, written, span)) {
            if (part == null || part instanceof Pattern.Wildcard) {
                parts.add(anything(span, List.of()));
            } else {
                StructType.Part field = type.parts().get(parts.size());
                if (!type.isTuple()) {
                    Stmt.Variable declared =
                            StructDefinition.of(type).ownFields().get(field.index());
                    Name name =
                            new Name(field.name(), part.span(), span.source().library());
                    Methods.requireAccess(cx.scope(), name, declared.annotations(), type);
                }
                parts.add(check(cx, part, Term.Part.of(subject, field, part.span())));
            }
        }
        return whole(Constants.of(true, span), 0, parts, span);
    }

    private static Checked whole(Term own, long key, List<Checked> parts, Span span) {
        List<Term> tests = new ArrayList<>(List.of(own));
        List<Shape> shapes = new ArrayList<>();
        List<Binding> bindings = new ArrayList<>();
        for (Checked part : parts) {
            tests.add(part.test());
            shapes.add(part.shape());
            for (Binding binding : part.bindings()) {
                if (find(bindings, binding.name()) != null) {
                    throw new CompileError(
                            binding.name().span(),
                            binding.name().text() + " is already declared in this pattern",
                            "to compare two parts, write a guard: `(a, b) if (a == b) =>`");
                }
                bindings.add(binding);
            }
        }
        return new Checked(joined(true, tests, span), new Shape.Keys(key, key, shapes), bindings);
    }

    /** Each variable takes its value from the first alternative that matches. */
    private static Checked either(Pattern.Or or, List<Checked> alternatives) {
        List<Binding> bindings = alternatives.getLast().bindings();
        for (int i = alternatives.size() - 2; i >= 0; i--) {
            Checked earlier = alternatives.get(i);
            requireNames(bindings, earlier.bindings(), or.alternatives().get(i));
            requireNames(earlier.bindings(), bindings, or.alternatives().get(i + 1));
            List<Binding> merged = new ArrayList<>();
            for (Binding binding : earlier.bindings()) {
                Term value = binding.value();
                Binding later = Objects.requireNonNull(find(bindings, binding.name()));
                if (!later.value().type().equals(value.type())) {
                    throw new CompileError(
                            later.name().span(),
                            "expected " + binding.name().text() + " to be " + value.type()
                                    + " as on the other side of `|`, found "
                                    + later.value().type());
                }
                merged.add(new Binding(
                        binding.name(),
                        new Term.Conditional(earlier.test(), value, later.value(), value.type(), value.span())));
            }
            bindings = merged;
        }
        return new Checked(
                joined(false, alternatives.stream().map(Checked::test).toList(), or.span()),
                new Shape.Or(alternatives.stream().map(Checked::shape).toList()),
                bindings);
    }

    private static void requireNames(List<Binding> wanted, List<Binding> found, Pattern alternative) {
        for (Binding binding : wanted) {
            if (find(found, binding.name()) == null) {
                throw new CompileError(
                        alternative.span(),
                        "this side of `|` does not bind " + binding.name().text(),
                        "each side binds the same names; `_` binds none");
            }
        }
    }

    private static @Nullable Binding find(List<Binding> bindings, Name name) {
        for (Binding binding : bindings) {
            if (binding.name().text().equals(name.text()) && binding.name().library() == name.library()) {
                return binding;
            }
        }
        return null;
    }
}
