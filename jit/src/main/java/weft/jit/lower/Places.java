package weft.jit.lower;

import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * Reads and writes variables, fields and elements.
 *
 * <p>A reference read from memory needs a count, since any call may empty the slot. But an object's memory stays
 * intact until the next call, check or release, so one that is used at once is only {@linkplain Terms#glimpse
 * glimpsed}: {@code table[i].size} counts nothing.
 */
final class Places {
    /** A place whose operands have been evaluated, but not checked. */
    private record Operands(Place place, Instruction container, Instruction index) {}

    private final BodyLowering body;
    private final Builder code;

    Places(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Operand read(Term.Read term) {
        if (term.place() instanceof Place.OfField(Term _, Field field) && field.embedded()) {
            return Operand.lasting(address(term.place(), term.span()));
        }
        if (term.place() instanceof Place.OfField(Term object, Field field) && field.fixed()) {
            Operand owner = body.terms.evaluate(object);
            Location slot = check(new Operands(term.place(), owner.value(), code.constant(0)), term.span());
            return new Operand(glimpse(slot, term.type()), null, owner.lasting());
        }
        if (term.place() instanceof Place.OfGlobal(Global global) && !global.reassigned()) {
            return Operand.lasting(glimpse(term));
        }
        return read(locate(term.place(), true, term.span()), term.type());
    }

    Operand read(Location location, Type type) {
        if (location instanceof Location.Memory slot && type.counted()) {
            return body.terms.hold(code.loadReference(slot.alias(), slot.base(), slot.offset()), type);
        }
        return new Operand(glimpse(location, type), null, location instanceof Location.Fixed fixed && fixed.lasting());
    }

    Instruction glimpse(Term.Read term) {
        return glimpse(locate(term.place(), true, term.span()), term.type());
    }

    Instruction glimpse(Location location, Type type) {
        return switch (location) {
            case Location.Fixed fixed -> fixed.value();
            case Location.Register register -> code.read(register.variable());
            case Location.Memory slot ->
                type == Primitive.VOID
                        ? code.constant(0)
                        : code.load(Layouts.width(type), slot.alias(), slot.base(), slot.offset());
        };
    }

    /** Its container stays alive until the end of the statement. */
    Instruction address(Place place, Span span) {
        return address((Location.Memory) locate(place, false, span), place.type());
    }

    /** Adds the words of a {@code ref} argument. */
    void reference(Term.Reference term, List<Instruction> words) {
        Location.Memory slot = (Location.Memory) locate(term.place(), false, term.span());
        words.add(address(slot, term.type()));
        if (term.type().counted()) {
            words.add(slot.owner());
        }
    }

    private Instruction address(Location.Memory slot, Type type) {
        if (slot.alias().kind() == Alias.Kind.GLOBAL && type.counted()) {
            body.calls.runtime(RuntimeFunction.EXPOSE_GLOBAL, slot.base());
        }
        return slot.offset() == 0 ? slot.base() : code.pure(Op.ADD, slot.base(), code.constant(slot.offset()));
    }

    void assign(Step.Assign step, boolean midStatement) {
        Operands operands = evaluate(step.place(), storesAtOnce(step.place(), step.value()));
        Operand value = body.terms.evaluate(step.value());
        body.at(step.span());
        Location location = step.place() instanceof Place.OfGlobal(Global global)
                ? body.globals.locateToAssign(global)
                : check(operands, step.span());
        write(location, step.place().type(), value, midStatement);
    }

    void update(Step.Update step, boolean midStatement) {
        Type type = step.place().type();
        Location location = locate(step.place(), storesAtOnce(step.place(), step.value()), step.span());
        body.locals.declareTemporary(step.current(), read(location, type));
        Operand value = body.terms.evaluate(step.value());
        body.at(step.span());
        write(location, type, value, midStatement);
    }

    /** A reference is stored only into a container that is counted: a dead one would never release it. */
    private static boolean storesAtOnce(Place place, Term value) {
        return !place.type().counted() && Quiet.is(value);
    }

    /** @param midStatement whether terms that were evaluated earlier may still be borrowing the old value */
    void write(Location location, Type type, Operand operand, boolean midStatement) {
        Instruction value = body.terms.take(operand, type);
        Instruction old = code.constant(0);
        switch (location) {
            case Location.Fixed _ -> throw new IllegalStateException("a variable is not marked as reassigned");
            case Location.Register register -> {
                if (type.counted()) {
                    old = code.read(register.variable());
                }
                code.write(register.variable(), value);
                Location.Memory copy = register.copy();
                if (copy != null) {
                    code.take(copy.base(), old);
                    code.store(Width.REF, copy.alias(), copy.base(), copy.offset(), value);
                }
            }
            case Location.Memory slot -> {
                if (type.counted()) {
                    old = code.swapReference(slot.alias(), slot.base(), slot.offset(), value, slot.owner());
                } else if (type != Primitive.VOID) {
                    code.store(Layouts.width(type), slot.alias(), slot.base(), slot.offset(), value);
                }
            }
        }
        if (midStatement && location instanceof Location.Register) {
            body.terms.hold(old, type);
        } else if (type.counted()) {
            body.scopes.release(old, Layouts.isInert(type));
        }
    }

    /** @param atOnce whether the location is used before the next call, check or release */
    Location locate(Place place, boolean atOnce, Span span) {
        return check(evaluate(place, atOnce), span);
    }

    private Operands evaluate(Place place, boolean atOnce) {
        Instruction none = code.constant(0);
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> new Operands(place, none, none);
            case Place.OfField field -> new Operands(place, container(field.object(), atOnce), none);
            case Place.OfElement element -> {
                Instruction array = container(element.array(), atOnce && Quiet.is(element.index()));
                yield new Operands(place, array, body.terms.value(element.index()));
            }
        };
    }

    Instruction container(Term term, boolean atOnce) {
        return atOnce ? body.terms.glimpse(term) : body.terms.value(term);
    }

    private Location check(Operands operands, Span span) {
        body.at(span);
        Instruction container = operands.container();
        return switch (operands.place()) {
            case Place.OfLocal(Local local) -> body.locals.locate(local);
            case Place.OfGlobal(Global global) -> body.globals.locateInitialised(global);
            case Place.OfField(Term _, Field field) -> {
                if (!field.owner().counted()) {
                    yield new Location.Memory(container, field.offset(), Alias.RAW, container);
                }
                body.checks.notNull(container);
                Alias alias =
                        Alias.field(field.owner().symbol() + "." + field.name()).fixedIf(field.fixed());
                yield new Location.Memory(container, field.offset(), alias, container);
            }
            case Place.OfElement element -> {
                body.checks.inBounds(container, operands.index());
                yield element(container, operands.index(), element.type());
            }
        };
    }

    Location.Memory element(Instruction array, Instruction index, Type type) {
        Instruction shift = code.constant(Integer.numberOfTrailingZeros(Math.max(1, type.size())));
        Instruction base = code.pure(Op.ADD, array, code.pure(Op.SHL, index, shift));
        return new Location.Memory(base, Abi.ARRAY_ELEMENTS.bytes, Alias.element(type.symbol()), array);
    }

    Instruction length(Instruction array) {
        return code.load(Width.I64, Alias.IMMUTABLE, array, Abi.ARRAY_LENGTH.bytes);
    }

    Instruction lengthOrZero(Instruction sequence) {
        return code.add(Op.LOAD_OR_ZERO, ValueType.I64, sequence).setImmediate(Abi.ARRAY_LENGTH.bytes);
    }
}
