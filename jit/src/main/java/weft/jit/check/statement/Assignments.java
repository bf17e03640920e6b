package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.expression.Conversions;
import weft.jit.check.expression.Operators;
import weft.jit.check.expression.Places;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Methods;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The rules of assignment, plain and compound, to a place or through the {@code put} of a class. */
public final class Assignments {

    private final Methods methods;
    private final Routines routines;
    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Conversions conversions;
    private final Operators operators;
    private final Places places;
    private final Appends appends;

    public Assignments(
            Methods methods,
            Routines routines,
            ExpressionChecker expressions,
            Invocations invocations,
            Conversions conversions,
            Operators operators,
            Places places,
            Appends appends) {
        this.methods = methods;
        this.routines = routines;
        this.expressions = expressions;
        this.invocations = invocations;
        this.conversions = conversions;
        this.operators = operators;
        this.places = places;
        this.appends = appends;
    }

    void assign(FunctionContext cx, Stmt.Assign assign) {
        Expr target = assign.target();
        Span span = assign.span();
        if (target instanceof Expr.Index index) {
            Term container = expressions.value(cx, index.target(), null);
            if (!(container.type() instanceof ArrayType)) {
                put(cx, container, index.index(), assign);
                return;
            }
            target = new Expr.Index(new Typed(container), index.index(), index.span());
        }
        Place place = places.place(cx, target, "assigned");
        if (place instanceof Place.OfLocal(Local local)) {
            local.markReassigned();
        } else if (place instanceof Place.OfGlobal(Global global)) {
            global.markReassigned();
        }
        Operator operator = assign.operator();
        List<Step> steps = new ArrayList<>();
        Place named = place.type() == Primitive.STR ? withOperandsEvaluated(place, steps) : place;
        Appends.Parts parts = operator == null && place.type() == Primitive.STR
                ? appends.split(cx, assign.target(), assign.value(), steps)
                : null;
        if (parts != null) {
            append(cx, steps, named, parts, span);
            return;
        }
        if (operator == null) {
            cx.add(new Step.Assign(place, expressions.as(cx, assign.value(), place.type()), span));
            return;
        }
        Term operand = expressions.value(cx, assign.value(), null);
        if (operator == Operator.ADD && place.type() == Primitive.STR && operand.type() == Primitive.STR) {
            append(cx, steps, named, appends.of(new Term.Read(named, span), operand), span);
            return;
        }
        Local current = Local.temporary(place.type(), span);
        Term value = operators.apply(cx, operator, current.read(target.span()), operand, span);
        cx.add(new Step.Update(place, current, conversions.convert(cx, value, place.type()), span));
    }

    /** The same place with its operands evaluated, so that it can be named twice. */
    private static Place withOperandsEvaluated(Place place, List<Step> steps) {
        return switch (place) {
            case Place.OfField field -> new Place.OfField(Local.hold(field.object(), steps), field.field());
            case Place.OfElement element ->
                new Place.OfElement(
                        Local.hold(element.array(), steps), Local.hold(element.index(), steps), element.type());
            case Place.OfPart part -> new Place.OfPart(withOperandsEvaluated(part.whole(), steps), part.part());
            case Place.OfLocal _, Place.OfGlobal _ -> place;
        };
    }

    /** {@code text += piece} goes through a reference, so that the only holder of a string can grow it in place. */
    private void append(FunctionContext cx, List<Step> steps, Place place, Appends.Parts parts, Span span) {
        Term reference = new Term.Reference(Places.inMemory(place), span);
        Term call = invocations.library(cx, RuntimeFunction.APPEND_TO, span, reference, parts.head(), parts.tail());
        cx.add(new Step.Evaluate(new Term.Sequence(steps, call, span)));
    }

    /** Assigns through a class's {@code put}, and for {@code op=} first reads through its {@code at}. */
    private void put(FunctionContext cx, Term container, Expr index, Stmt.Assign assign) {
        Span span = assign.span();
        places.requireIndexer(container, "put", span);
        Operator operator = assign.operator();
        boolean appendable = holdsAppendableText(container, span);
        if (operator == null && !appendable) {
            cx.add(new Step.Evaluate(invocations.method(cx, container, "put", span, List.of(index, assign.value()))));
            return;
        }
        List<Step> steps = new ArrayList<>();
        Term held = Local.hold(container, steps);
        Expr key = new Typed(Local.hold(expressions.value(cx, index, keyType(held, span)), steps));
        Expr value = assign.value();
        Appends.Parts parts = null;
        if (operator == null) {
            parts = appends.split(cx, assign.target(), value, steps);
        } else {
            Term old = Coercions.widen(places.index(cx, held, key, span));
            Term operand = expressions.value(cx, value, null);
            if (appendable && operator == Operator.ADD && operand.type() == Primitive.STR) {
                parts = appends.of(old, operand);
            } else {
                value = new Typed(operators.apply(cx, operator, old, operand, span));
            }
        }
        Term call = parts == null
                ? invocations.method(cx, held, "put", span, List.of(key, value))
                : invocations.method(
                        cx, held, "put_appended", span, List.of(key, new Typed(parts.head()), new Typed(parts.tail())));
        cx.add(new Step.Evaluate(new Term.Sequence(steps, call, span)));
    }

    /** Whether it is a collection of strings that has {@code put_appended}. */
    private boolean holdsAppendableText(Term container, Span span) {
        Symbol.Function method = methods.find(container.type(), "put");
        return method != null
                && Attribute.APPENDS.isIn(method.decl().annotations())
                && lastParameter(method, span) == Primitive.STR;
    }

    private @Nullable Type keyType(Term container, Span span) {
        Symbol.Function at = methods.find(container.type(), "at");
        return at == null || !at.decl().typeParameters().isEmpty() ? null : lastParameter(at, span);
    }

    private Type lastParameter(Symbol.Function method, Span span) {
        return routines.instance(method, List.of(), span)
                .type()
                .parameters()
                .getLast()
                .type();
    }
}
