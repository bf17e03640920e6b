package weft.jit.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Width;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers expressions. Each reference that one produces with a count becomes a temporary of the statement. */
final class Terms {
    private final BodyLowering body;
    private final Builder code;

    Terms(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Operand evaluate(Term term) {
        return switch (term) {
            case Term.Constant constant -> Operand.lasting(constant(constant.type(), constant.bits()));
            case Term.Text text -> Operand.lasting(code.address(body.registry.text(text.value())));
            case Term.Read read -> body.places.read(read);
            case Term.Address address -> Operand.lasting(body.places.address(address.place(), address.span()));
            case Term.Entry entry -> Operand.lasting(body.calls.entry(entry));
            case Term.Unary unary -> Operand.lasting(body.arithmetic.unary(unary));
            case Term.Binary binary -> Operand.lasting(body.arithmetic.binary(binary));
            case Term.Logical logical -> Operand.lasting(body.conditions.value(logical));
            case Term.Conditional conditional -> body.conditions.choose(conditional);
            case Term.Convert convert -> convert(convert);
            case Term.Downcast cast -> downcast(cast);
            case Term.IsInstance test ->
                Operand.lasting(ask(RuntimeFunction.IS_INSTANCE, value(test.operand()), test.target(), test));
            case Term.NonNull nonNull -> {
                Operand operand = evaluate(nonNull.operand());
                checkNotNull(operand.value(), nonNull);
                yield operand;
            }
            case Term.Call call -> body.calls.direct(call);
            case Term.Dispatch dispatch -> body.calls.dispatch(dispatch);
            case Term.CallValue call -> body.calls.closure(call);
            case Term.CallAddress call -> body.calls.address(call);
            case Term.New creation -> body.creations.instance(creation);
            case Term.NewArray creation -> body.creations.array(creation);
            case Term.ArrayOf literal -> body.creations.arrayOf(literal);
            case Term.MakeVariant creation -> body.creations.variant(creation);
            case Term.Closure closure -> body.creations.closure(closure);
            case Term.IsVariant test -> Operand.lasting(body.conditions.isVariant(test));
            case Term.Payload payload -> payload(payload);
            case Term.Sequence sequence -> sequence(sequence);
            case Term.Word _ -> {
                body.words.emit(List.of(new Step.Evaluate(term)));
                yield Operand.lasting(code.constant(0));
            }
            case Term.Reference _ -> throw new IllegalStateException("a ref is only ever an argument");
        };
    }

    /** The term's value, which is good until the end of the statement. */
    Instruction value(Term term) {
        return evaluate(term).value();
    }

    /** The term's value, which is good only until the next call, check or release. */
    Instruction glimpse(Term term) {
        if (!term.type().counted()) {
            return value(term);
        }
        return switch (term) {
            case Term.Read read -> body.places.glimpse(read);
            case Term.Convert convert -> glimpse(convert.operand());
            case Term.Payload payload -> loadPayload(glimpse(payload.operand()), payload);
            case Term.NonNull nonNull -> checkNotNull(glimpse(nonNull.operand()), nonNull);
            default -> value(term);
        };
    }

    /** Makes a temporary of a value that comes with a count. */
    Operand hold(Instruction value, Type type) {
        if (!type.counted() || value.op().isFloating()) {
            return Operand.lasting(value);
        }
        Count count = Count.of(code, type, value);
        body.scopes.push(count);
        return new Operand(value, count, false);
    }

    /** Answers the value with a count, which the caller must hand on before anything can unwind. */
    Instruction take(Operand operand, Type type) {
        if (type.counted()) {
            take(operand);
        }
        return operand.value();
    }

    void take(Operand reference) {
        Count count = reference.count();
        if (count != null) {
            body.scopes.forget(count);
        } else if (!reference.value().op().isFloating()) {
            code.retain(reference.value());
        }
    }

    Instruction constant(Type type, long bits) {
        return code.function().constant(Layouts.valueType(type), bits);
    }

    private Instruction checkNotNull(Instruction reference, Term.NonNull term) {
        body.at(term.span());
        body.checks.notNull(reference);
        return reference;
    }

    private Operand convert(Term.Convert convert) {
        Term operand = convert.operand();
        if (convert.type().counted()) {
            return evaluate(operand);
        }
        Instruction value = convert.type() == Primitive.BOOL ? glimpse(operand) : value(operand);
        value = convert.type() == Primitive.BOOL ? value : code.bits(value);
        return Operand.lasting(body.arithmetic.convert(value, operand.type(), convert.type()));
    }

    private Operand downcast(Term.Downcast cast) {
        Operand operand = evaluate(cast.operand());
        ask(RuntimeFunction.CAST, operand.value(), cast.type(), cast);
        return operand;
    }

    private Instruction ask(RuntimeFunction question, Instruction object, ClassType type, Term term) {
        body.at(term.span());
        return body.calls.runtime(question, object, code.address(body.registry.type(type)));
    }

    /** A variant never changes, so its payload lives as long as it does. */
    private Operand payload(Term.Payload payload) {
        if (!payload.type().counted()) {
            return Operand.lasting(loadPayload(glimpse(payload.operand()), payload));
        }
        Operand variant = evaluate(payload.operand());
        return new Operand(loadPayload(variant.value(), payload), null, variant.lasting());
    }

    private Instruction loadPayload(Instruction variant, Term.Payload payload) {
        body.at(payload.span());
        Width width = Width.of(Layouts.valueType(payload.type()));
        return code.load(width, Alias.IMMUTABLE, variant, Layouts.payloadOffset(payload.variant(), payload.index()));
    }

    /** A sequence that answers one of its own variables, as {@code new} does, hands that variable's count on. */
    private Operand sequence(Term.Sequence sequence) {
        Local answered = localNamedBy(sequence.value());
        boolean declaredHere = false;
        for (Step step : sequence.steps()) {
            declaredHere |= step instanceof Step.Declare declare && declare.local() == answered;
            body.steps.midStatement(step);
        }
        Operand own = declaredHere && answered != null ? body.locals.end(answered) : null;
        return own != null ? own : evaluate(sequence.value());
    }

    /** The variable whose very value the term is, if there is one. */
    static @Nullable Local localNamedBy(Term term) {
        if (term instanceof Term.Convert convert && convert.type().counted()) {
            return localNamedBy(convert.operand());
        }
        return term instanceof Term.Read(Place.OfLocal(Local local), Span _) ? local : null;
    }
}
