package weft.jit.lower;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Gives each parameter, capture and local variable its home. */
final class Locals {
    /**
     * A landing pad needs a phi for each variable that it releases, with an input from each call. That is quadratic, so
     * variables beyond this many live in the frame, where most would have been spilled in any case.
     */
    private static final int MOST_COUNTS_IN_REGISTERS = 64;

    /** So it is with the variables that clean-ups read. If a function has more than this, they all live in the frame. */
    private static final int MOST_READ_BY_CLEAN_UPS = 64;

    private final BodyLowering body;
    private final Builder code;
    private final Map<Local, Location> homes = new HashMap<>();
    private final Map<Local, Variable> cells = new HashMap<>();
    private Set<Local> keptInFrame = Set.of();

    Locals(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    void bindParameters(Body source) {
        Set<Local> read = readByCleanUps(source);
        keptInFrame = read.size() > MOST_READ_BY_CLEAN_UPS ? read : Set.of();
        int word = 0;
        if (source.routine().is(Routine.Trait.CLOSURE)) {
            bindCaptures(source, code.parameter(word++));
        }
        for (Local parameter : source.parameters()) {
            Instruction value = code.parameter(word++);
            if (parameter.ref()) {
                bindReference(parameter, value, parameter.type().counted() ? code.parameter(word++) : value);
            } else {
                declare(parameter, Operand.lasting(value), Scopes.TOP);
            }
        }
    }

    /** The variables that change, and that code which runs after unwinding reads. */
    private static Set<Local> readByCleanUps(Body source) {
        Set<Local> read = new HashSet<>();
        Set<Step> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk cleanUps = new Walk(seen::add, term -> {
            if (term instanceof Term.Read(Place.OfLocal(Local local), Span _) && local.reassigned()) {
                read.add(local);
            }
        });
        Consumer<Step> look = step -> {
            if (step instanceof Step.CleanUp cleanUp && !seen.contains(step)) {
                cleanUps.step(cleanUp.onUnwind());
            } else if (step instanceof Step.Try attempt && !seen.contains(step)) {
                cleanUps.step(attempt.handler());
            }
        };
        new Walk(look, _ -> {}).step(source.block());
        return read;
    }

    /**
     * The caller keeps the closure alive, and so all that it holds. Every capture is read here, and no pass delays a
     * load, so one that holds no counts may be freed once its first statement has begun.
     */
    private void bindCaptures(Body source, Instruction closure) {
        Iterator<Detail.Field> fields = Layouts.closureShape(source).fields().listIterator(1);
        for (Local capture : source.captures()) {
            Instruction value = captured(closure, fields.next());
            if (capture.ref()) {
                bindReference(capture, value, capture.type().counted() ? captured(closure, fields.next()) : value);
            } else if (Layouts.livesInCell(capture)) {
                bindCell(capture, value);
            } else {
                homes.put(capture, new Location.Fixed(value, true, null));
            }
        }
    }

    private Instruction captured(Instruction closure, Detail.Field field) {
        return code.load(field.width(), Alias.IMMUTABLE, closure, field.offset());
    }

    private void bindReference(Local local, Instruction address, Instruction owner) {
        homes.put(local, new Location.Memory(address, 0, Alias.RAW, owner));
    }

    /** The words by which a closure holds a variable, as {@link Layouts#closureShape} lists them. */
    void capture(Local local, List<Operand> words) {
        switch (locate(local)) {
            case Location.Fixed fixed -> words.add(Operand.borrowed(fixed.value()));
            case Location.Memory memory -> {
                words.add(Operand.borrowed(memory.base()));
                if (local.ref() && local.type().counted()) {
                    words.add(Operand.borrowed(memory.owner()));
                }
            }
            case Location.Register _ -> throw new IllegalStateException(local + " is not marked as captured");
        }
    }

    /**
     * Declares a variable of the block. Answers whether it holds a count, which then goes under the temporaries above
     * {@code depth}.
     */
    boolean declare(Local local, Operand value, int depth) {
        Type type = local.type();
        if (Layouts.livesInCell(local)) {
            body.scopes.insert(depth, Count.inVariable(code, type, bindCell(local, newCell(type, value))));
            return true;
        }
        boolean owns = type.counted() && (local.reassigned() || !value.lasting());
        Instruction word = owns ? body.terms.take(value, type) : value.value();
        Count count;
        boolean crowded = depth != Scopes.TOP && depth >= MOST_COUNTS_IN_REGISTERS;
        if (local.addressed()
                || (depth != Scopes.TOP && keptInFrame.contains(local))
                || (owns && local.reassigned() && crowded)) {
            Instruction slot = code.frameSlot(Type.WORD);
            code.store(Width.of(Layouts.valueType(type)), Alias.RAW, slot, 0, word);
            homes.put(local, new Location.Memory(slot, 0, Alias.RAW, code.constant(0)));
            count = owns ? Count.inSlot(code, type, slot) : null;
        } else if (local.reassigned()) {
            Variable variable = new Variable(Layouts.valueType(type));
            code.write(variable, word);
            count = owns ? Count.inVariable(code, type, variable) : null;
            homes.put(local, new Location.Register(variable, count, null));
        } else {
            count = owns ? Count.of(code, type, word) : null;
            homes.put(local, new Location.Fixed(word, true, count));
        }
        if (count != null) {
            body.scopes.insert(depth, count);
        }
        return owns;
    }

    /** Declares a variable that lasts as long as the statement's temporaries do. */
    void declareTemporary(Local local, Operand value) {
        Type type = local.type();
        if (!local.reassigned()) {
            homes.put(local, new Location.Fixed(value.value(), value.lasting(), value.count()));
        } else if (local.addressed() && type.counted()) {
            // A frame slot could not be released after an arm that skipped this declaration. A cell can be null.
            body.scopes.push(Count.inVariable(code, type, bindCell(local, newCell(type, value))));
        } else {
            declare(local, value, Scopes.TOP);
        }
    }

    /** Ends a temporary variable, and answers its value with its count, if it never changed. */
    @Nullable
    Operand end(Local local) {
        if (homes.get(local) instanceof Location.Fixed fixed) {
            homes.remove(local);
            return new Operand(fixed.value(), fixed.count(), fixed.lasting());
        }
        return null;
    }

    /** Gives a variable that closures share a new cell, so that they keep the old one to themselves. */
    void renew(Local local) {
        Variable variable = cells.get(local);
        if (variable != null) {
            Instruction fresh = newCell(local.type(), body.places.read(locate(local), local.type()));
            Instruction old = code.read(variable);
            code.write(variable, fresh);
            body.scopes.release(old, Layouts.isInert(local.type()));
        }
    }

    Location locate(Local local) {
        Variable cell = cells.get(local);
        if (cell != null) {
            return inCell(code.read(cell), local.type());
        }
        return Objects.requireNonNull(homes.get(local), local.name());
    }

    private Variable bindCell(Local local, Instruction cell) {
        Variable variable = new Variable(ValueType.REF);
        code.write(variable, cell);
        cells.put(local, variable);
        return variable;
    }

    private Instruction newCell(Type type, Operand value) {
        String descriptor = body.registry.mention(new Entity.CellDescriptor(type));
        Instruction cell = body.guarded().newObject(descriptor, Layouts.cellShape(type));
        Location.Memory slot = inCell(cell, type);
        code.store(Layouts.width(type), slot.alias(), cell, slot.offset(), body.terms.take(value, type));
        return cell;
    }

    private static Location.Memory inCell(Instruction cell, Type type) {
        return new Location.Memory(cell, Abi.CELL_VALUE.bytes, Alias.field("cell:" + type.symbol()), cell);
    }
}
