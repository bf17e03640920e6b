package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Indexing, assignment, {@code ref} and {@code &}: all that needs to know where a value is kept. */
final class Places {
    private Places() {}

    static Term index(Context cx, Term target, Expr index, Span span) {
        if (target.type() instanceof ArrayType(Type element)) {
            return new Term.Read(new Place.OfElement(target, position(cx, index), element), span);
        }
        requireIndexer(cx, target, "at", span);
        return Calls.method(cx, target, "at", span, List.of(index));
    }

    private static Term position(Context cx, Expr index) {
        Term position = Expressions.value(cx, index, null);
        if (!Primitive.isInteger(position.type())) {
            throw new CompileError(index.span(), "an index must be an integer, found " + position.type());
        }
        return Conversions.change(position, Primitive.I64);
    }

    private static void requireIndexer(Context cx, Term target, String method, Span span) {
        if (cx.world.methods.find(target.type(), method) == null) {
            boolean reads = method.equals("at");
            String help = target.type() instanceof ClassType object && !object.library()
                    ? "give the class a method " + method
                    : null;
            throw new CompileError(
                    span,
                    reads
                            ? target.type() + " cannot be indexed"
                            : "the elements of " + target.type() + " cannot be assigned",
                    help);
        }
    }

    /** The place that an expression names, for a use that may change it. */
    private static Place place(Context cx, Expr expression, String use) {
        Term term = expression instanceof Expr.Index index
                ? index(cx, Expressions.value(cx, index.target(), null), index.index(), index.span())
                : Names.value(cx, Names.meaning(cx, expression, null), null, expression.span());
        if (!(term instanceof Term.Read(Place place, Span _))) {
            String what = term instanceof Term.Constant || term instanceof Term.Text ? "a constant" : "this";
            throw new CompileError(
                    expression.span(),
                    what + " cannot be " + use,
                    "only a variable, a field or an element of an array or a List can");
        }
        if (place instanceof Place.OfLocal(Local local)) {
            if (cx.isCopy(local)) {
                throw new CompileError(
                        expression.span(), local.name() + " is a read-only copy here, and cannot be " + use);
            }
            if (local.name().equals("self")) {
                throw new CompileError(expression.span(), "self cannot be " + use);
            }
        }
        return place;
    }

    static Term reference(Context cx, Expr.Ref ref) {
        Expr target = ref.target();
        if (target instanceof Expr.Index index) {
            Term container = Expressions.value(cx, index.target(), null);
            target = cx.world.isInstanceOf(container.type(), "List")
                    ? storedElement(cx, container, index)
                    : new Expr.Index(new Typed(container), index.index(), index.span());
        }
        return new Term.Reference(pinned(place(cx, target, "passed by ref")), ref.span());
    }

    /** A list's element as one of the array that holds it now, which the reference keeps alive. */
    private static Expr storedElement(Context cx, Term list, Expr.Index index) {
        List<Step> steps = new ArrayList<>();
        Term held = Local.hold(list, steps);
        Expr position = new Typed(Local.hold(position(cx, index.index()), steps));
        Term array = Calls.method(cx, held, "storage_of", index.span(), List.of(position));
        return new Expr.Index(new Typed(new Term.Sequence(steps, array, index.span())), position, index.span());
    }

    static Term address(Context cx, Expr operand, Span span) {
        Expr target = operand;
        if (!(operand instanceof Expr.Index)) {
            Meaning meaning = Names.meaning(cx, operand, null);
            if (meaning instanceof Meaning.Callable callable && callable.receiver() == null) {
                return new Term.Entry(
                        Calls.routine(cx, callable.function(), callable.typeArguments(), span), true, span);
            }
            target = new Typed(Names.value(cx, meaning, null, operand.span()));
        }
        Place place = place(cx, target, "given an address");
        if (place.type().counted() && !span.source().library()) {
            throw new CompileError(
                    span, "& needs a number or a function, found " + place.type(), "objects are already references");
        }
        return new Term.Address(pinned(place), span);
    }

    /** Keeps a variable in memory. */
    private static Place pinned(Place place) {
        if (place instanceof Place.OfLocal(Local local)) {
            local.markAddressed();
        } else if (place instanceof Place.OfGlobal(Global global)) {
            global.requireCell();
            global.markReassigned();
        }
        return place;
    }

    static void assign(Context cx, Stmt.Assign assign) {
        Expr target = assign.target();
        Span span = assign.span();
        if (target instanceof Expr.Index index) {
            Term container = Expressions.value(cx, index.target(), null);
            if (!(container.type() instanceof ArrayType)) {
                put(cx, container, index.index(), assign);
                return;
            }
            target = new Expr.Index(new Typed(container), index.index(), index.span());
        }
        Place place = place(cx, target, "assigned");
        if (place instanceof Place.OfLocal(Local local)) {
            local.markReassigned();
        } else if (place instanceof Place.OfGlobal(Global global)) {
            global.markReassigned();
        }
        Operator operator = assign.operator();
        List<Step> steps = new ArrayList<>();
        Place named = place.type() == Primitive.STR ? settled(place, steps) : place;
        Appends.Parts parts = operator == null && place.type() == Primitive.STR
                ? Appends.split(cx, assign.target(), assign.value(), steps)
                : null;
        if (parts != null) {
            append(cx, steps, named, parts, span);
            return;
        }
        if (operator == null) {
            cx.add(new Step.Assign(place, Expressions.as(cx, assign.value(), place.type()), span));
            return;
        }
        Term operand = Expressions.value(cx, assign.value(), null);
        if (operator == Operator.ADD && place.type() == Primitive.STR && operand.type() == Primitive.STR) {
            append(cx, steps, named, Appends.of(cx, new Term.Read(named, span), operand), span);
            return;
        }
        Local current = Local.temporary(place.type(), span);
        Term value = Operators.apply(cx, operator, current.read(target.span()), operand, span);
        cx.add(new Step.Update(place, current, Conversions.convert(cx, value, place.type()), span));
    }

    /** The same place with its operands evaluated, so that it can be named twice. */
    private static Place settled(Place place, List<Step> steps) {
        return switch (place) {
            case Place.OfField field -> new Place.OfField(Local.hold(field.object(), steps), field.field());
            case Place.OfElement element ->
                new Place.OfElement(
                        Local.hold(element.array(), steps), Local.hold(element.index(), steps), element.type());
            case Place.OfLocal _, Place.OfGlobal _ -> place;
        };
    }

    /** {@code text += piece} goes through a reference, so that the only holder of a string can grow it in place. */
    private static void append(Context cx, List<Step> steps, Place place, Appends.Parts parts, Span span) {
        Term reference = new Term.Reference(pinned(place), span);
        Term call = Calls.library(cx, RuntimeFunction.APPEND_TO, span, reference, parts.head(), parts.tail());
        cx.add(new Step.Evaluate(new Term.Sequence(steps, call, span)));
    }

    /** Assigns through a class's {@code put}, and for {@code op=} first reads through its {@code at}. */
    private static void put(Context cx, Term container, Expr index, Stmt.Assign assign) {
        Span span = assign.span();
        requireIndexer(cx, container, "put", span);
        Operator operator = assign.operator();
        boolean appendable = holdsAppendableText(cx, container, span);
        if (operator == null && !appendable) {
            cx.add(new Step.Evaluate(Calls.method(cx, container, "put", span, List.of(index, assign.value()))));
            return;
        }
        List<Step> steps = new ArrayList<>();
        Term held = Local.hold(container, steps);
        Expr key = new Typed(Local.hold(Expressions.value(cx, index, keyType(cx, held, span)), steps));
        Expr value = assign.value();
        Appends.Parts parts = null;
        if (operator == null) {
            parts = Appends.split(cx, assign.target(), value, steps);
        } else {
            Term old = Conversions.widen(index(cx, held, key, span));
            Term operand = Expressions.value(cx, value, null);
            if (appendable && operator == Operator.ADD && operand.type() == Primitive.STR) {
                parts = Appends.of(cx, old, operand);
            } else {
                value = new Typed(Operators.apply(cx, operator, old, operand, span));
            }
        }
        Term call = parts == null
                ? Calls.method(cx, held, "put", span, List.of(key, value))
                : Calls.method(
                        cx, held, "put_appended", span, List.of(key, new Typed(parts.head()), new Typed(parts.tail())));
        cx.add(new Step.Evaluate(new Term.Sequence(steps, call, span)));
    }

    /** Whether it is one of the library's collections, and its elements are strings. */
    private static boolean holdsAppendableText(Context cx, Term container, Span span) {
        Symbol.Function method = cx.world.methods.find(container.type(), "put");
        return method != null
                && method.decl().name().library()
                && cx.world.methods.find(container.type(), "put_appended") != null
                && lastParameter(cx, method, span) == Primitive.STR;
    }

    private static @Nullable Type keyType(Context cx, Term container, Span span) {
        Symbol.Function at = cx.world.methods.find(container.type(), "at");
        return at == null || !at.decl().typeParameters().isEmpty() ? null : lastParameter(cx, at, span);
    }

    private static Type lastParameter(Context cx, Symbol.Function method, Span span) {
        return cx.world
                .routines
                .instance(method, List.of(), span)
                .type()
                .parameters()
                .getLast()
                .type();
    }
}
