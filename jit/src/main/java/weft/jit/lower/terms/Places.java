package weft.jit.lower.terms;

import java.util.List;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.storage.Globals;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.storage.Location;
import weft.jit.lower.storage.Storage;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Type;

/**
 * Lowers reads, assignments and addresses of variables, fields and elements: evaluates their operands, and checks them.
 */
public final class Places {
    /** A place whose operands have been evaluated, but not checked. */
    private record Operands(Place place, Instruction container, Instruction index) {
        /** For another place with the same root. */
        Operands of(Place other) {
            return new Operands(other, container, index);
        }
    }

    private final Builder code;
    private final Positions positions;
    private final Checks checks;
    private final Storage storage;
    private final Locals locals;
    private final Globals globals;
    private final Evaluator terms;

    public Places(
            Builder code,
            Positions positions,
            Checks checks,
            Storage storage,
            Locals locals,
            Globals globals,
            Evaluator terms) {
        this.code = code;
        this.positions = positions;
        this.checks = checks;
        this.storage = storage;
        this.locals = locals;
        this.globals = globals;
        this.terms = terms;
    }

    Operand read(Term.Read term) {
        if (term.place() instanceof Place.OfField(Term _, Field field) && field.embedded()) {
            return Operand.guaranteed(address(term.place(), term.span()));
        }
        Place root = term.place().root();
        if (Scalars.isLarge(term.type())) {
            return storage.read(locate(term.place(), false, term.span()), term.type());
        }
        if (root instanceof Place.OfField(Term object, Field field) && field.fixed()) {
            Operand owner = terms.evaluate(object);
            Location slot = check(new Operands(term.place(), owner.value(), code.constant(0)), term.span());
            return Operand.borrowed(storage.borrow(slot, term.type()), owner.guaranteed());
        }
        if (root instanceof Place.OfGlobal(Global global) && !global.reassigned()) {
            return Operand.borrowed(borrow(term), true);
        }
        return storage.read(locate(term.place(), true, term.span()), term.type());
    }

    List<Instruction> borrow(Term.Read term) {
        return storage.borrow(locate(term.place(), true, term.span()), term.type());
    }

    /** Its container stays alive until the end of the statement. */
    Instruction address(Place place, Span span) {
        return storage.address((Location.Memory) locate(place, false, span), place.type());
    }

    /** Adds the words of a {@code ref} argument. */
    void reference(Term.Reference term, List<Instruction> words) {
        Location.Memory slot = (Location.Memory) locate(term.place(), false, term.span());
        words.add(storage.address(slot, term.type()));
        if (term.type().holdsReferences()) {
            words.add(slot.owner());
        }
    }

    public void assign(Step.Assign step, boolean midStatement) {
        Operands operands = evaluate(step.place(), storesAtOnce(step.place().type(), step.value()));
        Operand value = terms.evaluate(step.value());
        positions.at(step.span());
        Location location = step.place() instanceof Place.OfGlobal(Global global)
                ? globals.locateToAssign(global)
                : check(operands, step.span());
        storage.write(location, step.place().type(), value, midStatement);
    }

    public void update(Step.Update step, boolean midStatement) {
        Type type = step.place().type();
        Location location = locate(step.place(), storesAtOnce(type, step.value()), step.span());
        locals.declareTemporary(step.current(), storage.read(location, type));
        Operand value = terms.evaluate(step.value());
        positions.at(step.span());
        storage.write(location, type, value, midStatement);
    }

    /**
     * Whether the container may be borrowed for the store. It must be owned if a reference is stored, since a container
     * that had died meanwhile would never release that.
     */
    static boolean storesAtOnce(Type type, Term value) {
        return !type.holdsReferences() && Borrows.survive(value);
    }

    /** @param usedAtOnce whether the location is used before the next call, check or release */
    private Location locate(Place place, boolean usedAtOnce, Span span) {
        return check(evaluate(place, usedAtOnce), span);
    }

    private Operands evaluate(Place place, boolean usedAtOnce) {
        Instruction none = code.constant(0);
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> new Operands(place, none, none);
            case Place.OfField field -> new Operands(place, terms.operand(field.object(), usedAtOnce), none);
            case Place.OfPart part -> evaluate(part.whole(), usedAtOnce).of(part);
            case Place.OfElement element -> {
                Instruction array = terms.operand(element.array(), usedAtOnce && Borrows.survive(element.index()));
                yield new Operands(place, array, terms.value(element.index()));
            }
        };
    }

    private Location check(Operands operands, Span span) {
        positions.at(span);
        Instruction container = operands.container();
        return switch (operands.place()) {
            case Place.OfLocal(Local local) -> locals.locate(local);
            case Place.OfGlobal(Global global) -> globals.locateInitialised(global);
            case Place.OfField(Term _, Field field) -> {
                if (!field.owner().counted()) {
                    yield new Location.Memory(container, field.offset(), Alias.RAW, container);
                }
                checks.notNull(container);
                Alias alias =
                        Alias.field(field.owner().symbol() + "." + field.name()).fixedIf(field.fixed());
                yield new Location.Memory(container, field.offset(), alias, container);
            }
            case Place.OfPart part -> storage.part(check(operands.of(part.whole()), span), part.part());
            case Place.OfElement element -> {
                checks.inBounds(container, operands.index());
                yield storage.element(container, operands.index(), element.type());
            }
        };
    }
}
