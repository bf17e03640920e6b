package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.InPlaceChange;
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
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.DeclaredType;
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
        if (target instanceof Expr.Index index) {
            Term container = expressions.value(cx, index.target(), null);
            if (!(container.type() instanceof ArrayType)) {
                put(cx, container, index.index(), assign);
                return;
            }
            target = new Expr.Index(new Typed(container), index.index(), index.span());
        }
        Term named = places.named(cx, target);
        InPlaceChange change = invocations.change(cx, "assigned");
        if (change.isInCollection(named)) {
            cx.add(cx.blocks().nested(() -> storeInElement(cx, change, named, assign)));
        } else {
            store(cx, change.place(named), assign);
        }
    }

    /** {@code items[i].part = value}. The value may change the collection, so the element is found after it. */
    private void storeInElement(FunctionContext cx, InPlaceChange change, Term named, Stmt.Assign assign) {
        Term part = change.pinned(named);
        Operator operator = assign.operator();
        Term value = operator == null
                ? expressions.as(cx, assign.value(), part.type())
                : operators.rightOperand(cx, operator, part.type(), assign.value());
        if (operator != null && (makesCalls(value) || part.type() instanceof DeclaredType)) {
            value = operators.apply(cx, operator, part, value, assign.span());
            operator = null;
        }
        Expr held = new Typed(value instanceof Term.Constant ? value : Local.hold(value, change.before()));
        Place place = change.place(part);
        change.before().forEach(cx::add);
        store(cx, place, new Stmt.Assign(assign.target(), operator, held, assign.span()));
        change.after().forEach(cx::add);
    }

    private static boolean makesCalls(Term value) {
        List<Term> terms = new ArrayList<>();
        new Walk(_ -> {}, terms::add).term(value);
        return terms.stream()
                .anyMatch(term ->
                        term instanceof Term.Call || term instanceof Term.Dispatch || term instanceof Term.CallValue);
    }

    private void store(FunctionContext cx, Place place, Stmt.Assign assign) {
        Span span = assign.span();
        place.markReassigned();
        Operator operator = assign.operator();
        List<Step> steps = new ArrayList<>();
        Place named = place.type() == Primitive.STR ? place.withOperandsHeld(steps) : place;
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
        Term operand = operators.rightOperand(cx, operator, place.type(), assign.value());
        if (operator == Operator.ADD && place.type() == Primitive.STR && operand.type() == Primitive.STR) {
            append(cx, steps, named, appends.of(new Term.Read(named, span), operand), span);
            return;
        }
        if (place.type() instanceof DeclaredType) {
            Place held = place.withOperandsHeld(steps);
            Term result = operators.apply(
                    cx, operator, new Term.Read(held, assign.target().span()), operand, span);
            steps.add(new Step.Assign(held, conversions.convert(cx, result, place.type()), span));
            cx.add(cx.blocks().nested(() -> steps.forEach(cx::add)));
            return;
        }
        Local current = Local.temporary(place.type(), span);
        Term value = operators.apply(cx, operator, current.read(assign.target().span()), operand, span);
        cx.add(new Step.Update(place, current, conversions.convert(cx, value, place.type()), span));
    }

    /** {@code text += piece} goes through a reference, so that the only holder of a string can grow it in place. */
    private void append(FunctionContext cx, List<Step> steps, Place place, Appends.Parts parts, Span span) {
        Term reference = new Term.Reference(place.inMemory(), span);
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
        InPlaceChange change = invocations.change(cx, "assigned");
        List<Step> steps = change.before();
        Term held = change.container(container);
        Expr key = new Typed(Local.hold(expressions.value(cx, index, keyType(held, span)), steps));
        Expr value = assign.value();
        Appends.Parts parts = null;
        if (operator == null) {
            parts = appends.split(cx, assign.target(), value, steps);
        } else {
            Term old = Coercions.widen(places.index(cx, held, key, span));
            Term operand = operators.rightOperand(cx, operator, old.type(), value);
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

    /** What {@code container[key] = value} takes, if that is known apart from the value. */
    @Nullable
    Type elementType(Term container, Span span) {
        if (container.type() instanceof ArrayType(Type element)) {
            return element;
        }
        Symbol.Function put = methods.find(container.type(), "put");
        return put == null || !put.decl().typeParameters().isEmpty() ? null : lastParameter(put, span);
    }

    @Nullable
    Type keyType(Term container, Span span) {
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
