package weft.jit.lower.storage;

import java.util.ArrayList;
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
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.lower.layout.Packing;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.ownership.Registers;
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
    private final LargeValues largeValues;
    private final Storage storage;
    private final EnumForms forms;
    private final Cells cells;
    private final Map<Local, Location> locations = new HashMap<>();
    private final Map<Local, Variable> cellVariables = new HashMap<>();
    private Set<Local> keptInFrame = Set.of();

    public Locals(
            Builder code,
            CleanUpStack cleanUps,
            Ownership ownership,
            LargeValues largeValues,
            Storage storage,
            EnumForms forms,
            Cells cells) {
        this.code = code;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.largeValues = largeValues;
        this.storage = storage;
        this.forms = forms;
        this.cells = cells;
    }

    public void bindParameters(Body source) {
        Set<Local> read = readByCleanUps(source);
        keptInFrame = read.size() > MOST_READ_BY_CLEAN_UPS ? read : Set.of();
        int next = 0;
        if (source.routine().is(Routine.Trait.CLOSURE)) {
            bindCaptures(source, code.parameter(next++));
        }
        for (Local parameter : source.parameters()) {
            List<Instruction> words = new ArrayList<>();
            for (int left = wordsOf(parameter); left > 0; left--) {
                words.add(code.parameter(next++));
            }
            if (parameter.ref()) {
                bindReference(parameter, words);
            } else {
                declare(parameter, Operand.borrowed(words, true), CleanUpStack.TOP);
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
            if (term instanceof Term.Read it
                    && it.place().root() instanceof Place.OfLocal(Local local)
                    && local.reassigned()) {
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
        Iterator<Packing.Slot> slots = Shapes.ofClosure(source).slots().listIterator(1);
        for (Local capture : source.captures()) {
            List<Instruction> words = new ArrayList<>();
            for (int left = Shapes.livesInCell(capture) ? 1 : wordsInClosure(capture); left > 0; left--) {
                words.add(loadCapture(closure, slots.next()));
            }
            if (capture.ref()) {
                bindReference(capture, words);
            } else if (Shapes.livesInCell(capture)) {
                bindCell(capture, words.getFirst());
            } else {
                locations.put(capture, new Location.Fixed(Operand.borrowed(forms.unpack(words, capture.type()), true)));
            }
        }
    }

    private static int wordsInClosure(Local capture) {
        return Scalars.ofParameter(Scalars.stored(capture.type()), capture.ref())
                .size();
    }

    /** A captured enum is boxed once, so that whatever is done to the variable's box is done to the closure's. */
    private Operand readyForCapture(Local local, Operand value) {
        Type type = local.type();
        return local.captured() && type.counted() ? forms.unpack(forms.pack(value, type), type) : value;
    }

    private Instruction loadCapture(Instruction closure, Packing.Slot slot) {
        Type large = slot.large();
        return large == null
                ? code.load(slot.width(), Alias.IMMUTABLE, closure, slot.offset())
                : largeValues.copyToFrame(large, code.pure(Op.ADD, closure, code.constant(slot.offset())));
    }

    /** A slot that holds no reference is passed without its owner, which no store to it needs. */
    private void bindReference(Local local, List<Instruction> words) {
        locations.put(local, new Location.Memory(words.getFirst(), 0, Alias.RAW, words.getLast()));
    }

    /** Adds the words by which a closure holds a variable, as {@link Shapes#ofClosure} lists them. */
    public void capture(Local local, List<Operand.Word> words) {
        List<Instruction> values =
                switch (locate(local)) {
                    case Location.Fixed(Operand value) ->
                        forms.pack(Operand.borrowed(value.values(), true), local.type())
                                .values();
                    case Location.Memory memory ->
                        local.ref() && local.type().holdsReferences()
                                ? List.of(memory.base(), memory.owner())
                                : List.of(memory.base());
                    case Location.Register _, Location.Stored _ ->
                        throw new IllegalStateException(local + " is not marked as captured");
                };
        words.addAll(Operand.borrowed(values, false).words());
    }

    /**
     * Declares a variable of the block. The releases of its references go on the clean-up stack at {@code depth}, under
     * the statement's temporaries. Answers how many there are.
     */
    public int declare(Local local, Operand value, int depth) {
        List<OwnedReference> owned = Shapes.livesInCell(local) ? bindNewCell(local, value) : bind(local, value, depth);
        cleanUps.insert(depth, owned);
        return owned.size();
    }

    private List<OwnedReference> bind(Local local, Operand value, int depth) {
        Type type = local.type();
        if (!local.reassigned()) {
            Operand ready = readyForCapture(local, value);
            Operand held = ready.guaranteed() ? ready : ownership.describe(ownership.consume(ready, type), type);
            locations.put(local, new Location.Fixed(new Operand(held.words(), true)));
            return held.owned();
        }
        boolean inBlock = depth != CleanUpStack.TOP;
        boolean crowded = inBlock && type.holdsReferences() && depth >= MOST_COUNTS_IN_REGISTERS;
        if (local.addressed() || Scalars.isLarge(type) || crowded || (inBlock && keptInFrame.contains(local))) {
            Instruction slot = largeValues.room(type);
            Type stored = Scalars.stored(type);
            storage.store(
                    storage.at(slot), Scalars.leavesInWords(type), ownership.consume(forms.pack(value, type), stored));
            locations.put(local, storage.at(slot));
            return ownership.inFrame(slot, stored);
        }
        Registers registers = Registers.of(Scalars.valueTypes(type));
        registers.write(code, ownership.consume(value, type));
        List<OwnedReference> owned = ownership.inRegisters(registers, type);
        locations.put(local, new Location.Register(registers, owned, null));
        return owned;
    }

    /** Declares a variable that lasts as long as the statement's temporaries do. */
    public void declareTemporary(Local local, Operand value) {
        Type type = local.type();
        if (!local.reassigned()) {
            locations.put(local, new Location.Fixed(readyForCapture(local, value)));
        } else if (local.addressed() && type.holdsReferences() && !Scalars.isLarge(type)) {
            // A frame slot could not be released after an arm that skipped this declaration. A cell can be null.
            cleanUps.insert(CleanUpStack.TOP, bindNewCell(local, value));
        } else {
            declare(local, value, CleanUpStack.TOP);
        }
    }

    /** Ends a temporary variable, and answers its value with its counts, if it never changed. */
    public @Nullable Operand end(Local local) {
        if (locations.get(local) instanceof Location.Fixed(Operand value)) {
            locations.remove(local);
            return value;
        }
        return null;
    }

    /** Gives a variable that closures share a new cell, so that those of earlier iterations keep the old one. */
    public void renew(Local local) {
        Variable variable = cellVariables.get(local);
        if (variable != null) {
            Type type = local.type();
            Instruction fresh = ownership.consume(cells.make(type, storage.read(locate(local), type)));
            Instruction old = code.read(variable);
            code.write(variable, fresh);
            ownership.release(ownership.ownCell(old, type));
        }
    }

    public Location locate(Local local) {
        Variable cell = cellVariables.get(local);
        if (cell != null) {
            return Cells.content(code.read(cell), local.type());
        }
        return Objects.requireNonNull(locations.get(local), local.name());
    }

    private List<OwnedReference> bindNewCell(Local local, Operand value) {
        Instruction cell = ownership.consume(cells.make(local.type(), value));
        return List.of(ownership.cellIn(bindCell(local, cell), local.type()));
    }

    private Variable bindCell(Local local, Instruction cell) {
        Variable variable = new Variable(ValueType.REF);
        code.write(variable, cell);
        cellVariables.put(local, variable);
        return variable;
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
