package weft.jit.lower.storage;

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
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.symbols.Entity;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Gives each parameter, capture and local variable its {@link Location}. */
public final class Locals {
    /**
     * A landing pad needs a phi for each variable that it releases, with an input from each call. That is quadratic, so
     * variables beyond this many live in the frame, where most would have been spilled in any case.
     */
    private static final int MOST_COUNTS_IN_REGISTERS = 64;

    /**
     * The variables that deferred blocks read need such phis too. If a function has more than this, they all live in
     * the frame.
     */
    private static final int MOST_READ_BY_CLEAN_UPS = 64;

    private final Builder code;
    private final CleanUpStack cleanUps;
    private final Ownership ownership;
    private final CallEmitter emitter;
    private final Storage storage;
    private final Map<Local, Location> locations = new HashMap<>();
    private final Map<Local, Variable> cells = new HashMap<>();
    private Set<Local> keptInFrame = Set.of();

    public Locals(Builder code, CleanUpStack cleanUps, Ownership ownership, CallEmitter emitter, Storage storage) {
        this.code = code;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.emitter = emitter;
        this.storage = storage;
    }

    public void bindParameters(Body source) {
        Set<Local> read = readByCleanUps(source);
        keptInFrame = read.size() > MOST_READ_BY_CLEAN_UPS ? read : Set.of();
        int next = 0;
        if (source.routine().is(Routine.Trait.CLOSURE)) {
            bindCaptures(source, code.parameter(next++));
        }
        for (Local parameter : source.parameters()) {
            Instruction[] words = new Instruction[wordsOf(parameter)];
            for (int i = 0; i < words.length; i++) {
                words[i] = code.parameter(next++);
            }
            if (parameter.ref()) {
                bindReference(parameter, words);
            } else {
                declare(parameter, Operand.guaranteed(words[0]), CleanUpStack.TOP);
            }
        }
    }

    private static int wordsOf(Local local) {
        return Scalars.ofParameter(local.type(), local.ref()).size();
    }

    /** The variables that change, and that code which runs after unwinding reads. */
    private static Set<Local> readByCleanUps(Body source) {
        Set<Local> read = new HashSet<>();
        Set<Step> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk deferred = new Walk(seen::add, term -> {
            if (term instanceof Term.Read(Place.OfLocal(Local local), Span _) && local.reassigned()) {
                read.add(local);
            }
        });
        Consumer<Step> look = step -> {
            if (step instanceof Step.CleanUp cleanUp && !seen.contains(step)) {
                deferred.step(cleanUp.onUnwind());
            } else if (step instanceof Step.Try attempt && !seen.contains(step)) {
                deferred.step(attempt.handler());
            }
        };
        new Walk(look, _ -> {}).step(source.block());
        return read;
    }

    /**
     * The caller keeps the closure alive, and so all that it holds. Every capture is read here, and no pass delays a
     * load, so a closure that owns nothing may be freed once its first statement has begun.
     */
    private void bindCaptures(Body source, Instruction closure) {
        Iterator<Detail.Field> fields = Shapes.closureShape(source).fields().listIterator(1);
        for (Local capture : source.captures()) {
            Instruction[] words = new Instruction[wordsOf(capture)];
            for (int i = 0; i < words.length; i++) {
                Detail.Field field = fields.next();
                words[i] = code.load(field.width(), Alias.IMMUTABLE, closure, field.offset());
            }
            if (capture.ref()) {
                bindReference(capture, words);
            } else if (Shapes.livesInCell(capture)) {
                bindCell(capture, words[0]);
            } else {
                locations.put(capture, new Location.Fixed(words[0], true, null));
            }
        }
    }

    /** A slot that holds no reference is passed without its owner, which no store to it needs. */
    private void bindReference(Local local, Instruction[] words) {
        locations.put(local, new Location.Memory(words[0], 0, Alias.RAW, words[words.length - 1]));
    }

    /** The words by which a closure holds a variable, as {@link Shapes#closureShape} lists them. */
    public void capture(Local local, List<Operand> words) {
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
     * Declares a variable of the block. Answers whether it owns a reference, whose release then goes on the clean-up
     * stack at {@code depth}, under the statement's temporaries.
     */
    public boolean declare(Local local, Operand value, int depth) {
        Type type = local.type();
        if (Shapes.livesInCell(local)) {
            cleanUps.insert(depth, OwnedReference.inVariable(code, type, bindCell(local, newCell(type, value))));
            return true;
        }
        boolean owns = type.counted() && (local.reassigned() || !value.guaranteed());
        Instruction word = owns ? ownership.consume(value, type) : value.value();
        OwnedReference owned;
        boolean crowded = depth != CleanUpStack.TOP && depth >= MOST_COUNTS_IN_REGISTERS;
        if (local.addressed()
                || (depth != CleanUpStack.TOP && keptInFrame.contains(local))
                || (owns && local.reassigned() && crowded)) {
            Instruction slot = code.frameSlot(Type.WORD);
            code.store(Width.of(Scalars.valueType(type)), Alias.RAW, slot, 0, word);
            locations.put(local, new Location.Memory(slot, 0, Alias.RAW, code.constant(0)));
            owned = owns ? OwnedReference.inSlot(code, type, slot) : null;
        } else if (local.reassigned()) {
            Variable variable = new Variable(Scalars.valueType(type));
            code.write(variable, word);
            owned = owns ? OwnedReference.inVariable(code, type, variable) : null;
            locations.put(local, new Location.Register(variable, owned, null));
        } else {
            owned = owns ? OwnedReference.of(code, type, word) : null;
            locations.put(local, new Location.Fixed(word, true, owned));
        }
        if (owned != null) {
            cleanUps.insert(depth, owned);
        }
        return owns;
    }

    /** Declares a variable that lasts as long as the statement's temporaries do. */
    public void declareTemporary(Local local, Operand value) {
        Type type = local.type();
        if (!local.reassigned()) {
            locations.put(local, new Location.Fixed(value.value(), value.guaranteed(), value.owned()));
        } else if (local.addressed() && type.counted()) {
            // A frame slot could not be released after an arm that skipped this declaration. A cell can be null.
            cleanUps.push(OwnedReference.inVariable(code, type, bindCell(local, newCell(type, value))));
        } else {
            declare(local, value, CleanUpStack.TOP);
        }
    }

    /** Ends a temporary variable, and answers its value with its count, if it never changed. */
    public @Nullable Operand end(Local local) {
        if (locations.get(local) instanceof Location.Fixed fixed) {
            locations.remove(local);
            return new Operand(fixed.value(), fixed.owned(), fixed.guaranteed());
        }
        return null;
    }

    /** Gives a variable that closures share a new cell, so that those of earlier iterations keep the old one. */
    public void renew(Local local) {
        Variable variable = cells.get(local);
        if (variable != null) {
            Instruction fresh = newCell(local.type(), storage.read(locate(local), local.type()));
            Instruction old = code.read(variable);
            code.write(variable, fresh);
            ownership.release(old, local.type());
        }
    }

    public Location locate(Local local) {
        Variable cell = cells.get(local);
        if (cell != null) {
            return inCell(code.read(cell), local.type());
        }
        return Objects.requireNonNull(locations.get(local), local.name());
    }

    private Variable bindCell(Local local, Instruction cell) {
        Variable variable = new Variable(ValueType.REF);
        code.write(variable, cell);
        cells.put(local, variable);
        return variable;
    }

    private Instruction newCell(Type type, Operand value) {
        Instruction cell = emitter.newObject(new Entity.CellDescriptor(type), Shapes.cellShape(type));
        Location.Memory slot = inCell(cell, type);
        code.store(Scalars.width(type), slot.alias(), cell, slot.offset(), ownership.consume(value, type));
        return cell;
    }

    private static Location.Memory inCell(Instruction cell, Type type) {
        return new Location.Memory(cell, Abi.CELL_VALUE.bytes, Alias.field("cell:" + type.symbol()), cell);
    }

    /**
     * The variable that a term reads, perhaps through conversions that keep the same reference. Null if there is none.
     */
    public static @Nullable Local namedBy(Term term) {
        if (term instanceof Term.Convert convert && convert.type().counted()) {
            return namedBy(convert.operand());
        }
        return term instanceof Term.Read(Place.OfLocal(Local local), Span _) ? local : null;
    }
}
