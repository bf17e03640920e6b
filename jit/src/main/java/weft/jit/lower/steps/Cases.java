package weft.jit.lower.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.terms.Conditions;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * Consecutive arms of a {@code match}, or of a chain of {@code else if}, that each begin by comparing one subject with
 * constants or variants. One switch can then choose among them.
 */
final class Cases {
    /** A body, and the conditions that must all hold for it to run. They are tested in order. */
    record Arm(List<Term> conditions, Step.Block body) {
        static Arm of(Step.If choice) {
            Term condition = choice.condition();
            boolean several = condition instanceof Term.Logical logical && logical.all();
            return new Arm(several ? ((Term.Logical) condition).operands() : List.of(condition), choice.then());
        }

        /** The conditions, of which there must be some, as one. */
        Term condition() {
            return conditions.size() == 1
                    ? conditions.getFirst()
                    : new Term.Logical(true, conditions, conditions.getLast().span());
        }
    }

    /** The arms that are left to try, less their first conditions, once the subject is known to have one of the keys. */
    record Group(List<Long> keys, List<Arm> arms) {}

    /** A test of whether the subject has a key: a constant's bits, or a variant's {@link Conditions#keyOf}. */
    private record Test(Term subject, long key, Span span) {}

    /** A longer path to a subject is not followed, which keeps lowering linear. */
    private static final int DEEPEST = 8;

    /** A range with more keys than this is tested by a comparison. */
    private static final int WIDEST_RANGE = 32;

    private final Test first;
    private final List<Group> groups = new ArrayList<>();
    private final Map<Long, Group> byKey = new HashMap<>();
    private int armCount;

    private Cases(Test first) {
        this.first = first;
    }

    /** As many of the first arms as can be gathered, or null if that would not be two. */
    static @Nullable Cases leading(List<Arm> arms) {
        List<Test> tests = testsOf(arms.getFirst());
        if (tests.isEmpty()) {
            return null;
        }
        Cases cases = new Cases(tests.getFirst());
        while (cases.armCount < arms.size() && cases.add(arms.get(cases.armCount))) {
            cases.armCount++;
        }
        return cases.armCount > 1 ? cases : null;
    }

    Term subject() {
        return first.subject;
    }

    /** Where the subject is first tested. */
    Span span() {
        return first.span;
    }

    List<Group> groups() {
        return groups;
    }

    int armCount() {
        return armCount;
    }

    private boolean add(Arm arm) {
        List<Term> rest = arm.conditions.isEmpty() ? List.of() : arm.conditions.subList(1, arm.conditions.size());
        List<Long> keys = new ArrayList<>();
        for (Test test : testsOf(arm)) {
            if (!isSame(test.subject, subject(), DEEPEST) || keys.contains(test.key)) {
                return false;
            }
            keys.add(test.key);
        }
        // When a further condition fails, the arms for other keys are skipped. So it must not have changed the subject.
        if (keys.isEmpty() || (!rest.isEmpty() && !isFixed(subject()))) {
            return false;
        }
        Group group = byKey.get(keys.getFirst());
        if (group == null || !group.keys.equals(keys)) {
            for (long key : keys) {
                if (byKey.containsKey(key)) {
                    return false;
                }
            }
            group = new Group(keys, new ArrayList<>());
            groups.add(group);
            for (long key : keys) {
                byKey.put(key, group);
            }
        }
        group.arms.add(new Arm(rest, arm.body));
        return true;
    }

    /** The tests of which the arm's first condition needs any one to pass. None if it has another form. */
    private static List<Test> testsOf(Arm arm) {
        if (arm.conditions.isEmpty()) {
            return List.of();
        }
        Term condition = arm.conditions.getFirst();
        List<Test> tests = new ArrayList<>();
        for (Term term : condition instanceof Term.Logical any && !any.all() ? any.operands() : List.of(condition)) {
            if (term instanceof Term.IsVariant test) {
                tests.add(new Test(test.operand(), Shapes.tagOf(test.variant()), test.span()));
            } else if (term instanceof Term.Binary test
                    && test.operator() == Operator.EQUAL
                    && test.right() instanceof Term.Constant constant
                    && test.left().type() != Primitive.F64
                    && !test.left().type().counted()) {
                tests.add(new Test(withoutWidening(test.left()), constant.bits(), test.span()));
            } else if (term instanceof Term.Binary test
                    && test.operator() == Operator.LESS
                    && test.left() instanceof Term.Binary offset
                    && offset.operator() == Operator.SUBTRACT
                    && offset.type() == Primitive.U64
                    && offset.right() instanceof Term.Constant from
                    && test.right() instanceof Term.Constant count
                    && count.bits() > 0
                    && count.bits() <= WIDEST_RANGE) {
                for (long i = 0; i < count.bits(); i++) {
                    tests.add(new Test(withoutWidening(offset.left()), from.bits() + i, test.span()));
                }
            } else {
                return List.of();
            }
        }
        return tests;
    }

    /** An integer that is converted to a whole word keeps its bits, so it is the same subject. */
    private static Term withoutWidening(Term subject) {
        return subject instanceof Term.Convert(Term operand, Type type, Span _)
                        && Primitive.isInteger(operand.type())
                        && Primitive.isInteger(type)
                        && type.size() == Type.WORD
                ? withoutWidening(operand)
                : subject;
    }

    /** Whether both only read one and the same value, so that evaluating one of them stands for both. */
    private static boolean isSame(Term a, Term b, int depth) {
        if (depth == 0) {
            return false;
        }
        return switch (a) {
            case Term.Constant one -> b instanceof Term.Constant other && one.bits() == other.bits();
            case Term.Read one -> b instanceof Term.Read other && isSame(one.place(), other.place(), depth - 1);
            case Term.NonNull one ->
                b instanceof Term.NonNull other && isSame(one.operand(), other.operand(), depth - 1);
            case Term.Convert one ->
                b instanceof Term.Convert other
                        && one.type().equals(other.type())
                        && isSame(one.operand(), other.operand(), depth - 1);
            case Term.Part one ->
                b instanceof Term.Part other
                        && one.part().equals(other.part())
                        && isSame(one.operand(), other.operand(), depth - 1);
            case Term.Payload one ->
                b instanceof Term.Payload other
                        && one.variant().index() == other.variant().index()
                        && one.index() == other.index()
                        && isSame(one.operand(), other.operand(), depth - 1);
            default -> false;
        };
    }

    private static boolean isSame(Place a, Place b, int depth) {
        return switch (a) {
            case Place.OfLocal one -> b instanceof Place.OfLocal other && one.local() == other.local();
            case Place.OfGlobal one -> b instanceof Place.OfGlobal other && one.global() == other.global();
            case Place.OfField one ->
                b instanceof Place.OfField other
                        && one.field().name().equals(other.field().name())
                        && isSame(one.object(), other.object(), depth);
            case Place.OfPart one ->
                b instanceof Place.OfPart other
                        && one.part().equals(other.part())
                        && isSame(one.whole(), other.whole(), depth);
            case Place.OfElement one ->
                b instanceof Place.OfElement other
                        && isSame(one.array(), other.array(), depth)
                        && isSame(one.index(), other.index(), depth);
        };
    }

    /** Whether no code can change the value: it is a variable that is never assigned, or is a part of one. */
    private static boolean isFixed(Term subject) {
        return switch (subject) {
            case Term.Read read ->
                read.place().root() instanceof Place.OfLocal(Local local) && !local.reassigned() && !local.ref();
            case Term.Part part -> isFixed(part.operand());
            case Term.NonNull nonNull -> isFixed(nonNull.operand());
            case Term.Convert convert -> isFixed(convert.operand());
            case Term.Payload payload -> isFixed(payload.operand());
            default -> false;
        };
    }
}
