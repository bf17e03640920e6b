package weft.jit.opt.scalar;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Variable;
import weft.jit.ir.Variables;
import weft.jit.ir.Width;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Loads;
import weft.jit.opt.ownership.CountRemarks;
import weft.jit.opt.ownership.Rule;

/**
 * Turns into SSA values the frame slots and the new objects whose address is only ever loaded from and stored to:
 * the variables behind inlined {@code ref} parameters, iterators, and the cells of inlined closures.
 */
public final class MutableScalars {
    /** Following an object's count costs up to the size of the function, so only so many are tried. */
    private static final int MOST_OBJECTS = 64;

    /**
     * A slot that holds a reference becomes a phi in each landing pad, with an input from every call that unwinds
     * there. Many such slots would make the function quadratic in size.
     */
    private static final int MOST_COUNTED_SLOTS = 64;

    /**
     * The same goes for a slot that a clean-up reads. If cold code reads more than this many, they all stay in the
     * frame.
     */
    private static final int MOST_COLD_SLOTS = 64;

    /** A slot or object to be replaced, with one variable per offset. */
    private static final class Aggregate {
        private final TreeMap<Long, Width> widths = new TreeMap<>();
        private final Map<Long, Variable> variables = new HashMap<>();
        private Set<Instruction> lastReleases = Set.of();

        /** Notes an access, and answers whether it matches or avoids all the others. */
        boolean admits(long offset, Width width) {
            Width known = widths.putIfAbsent(offset, width);
            if (known != null) {
                return known.bytes() == width.bytes() && known.type() == width.type();
            }
            variables.put(offset, new Variable(width.type()));
            Map.Entry<Long, Width> below = widths.lowerEntry(offset);
            Long above = widths.higherKey(offset);
            return (below == null || below.getKey() + below.getValue().bytes() <= offset)
                    && (above == null || offset + width.bytes() <= above);
        }

        Variable at(long offset) {
            return Objects.requireNonNull(variables.get(offset));
        }
    }

    private record Destruction(Instruction release, List<Instruction> fields) {}

    private final Function function;
    private final Variables variables;
    private final @Nullable Aggregate[] aggregates;
    private final List<Destruction> destructions = new ArrayList<>();

    private MutableScalars(Function function) {
        this.function = function;
        variables = new Variables(function);
        aggregates = new Aggregate[function.instructionLimit()];
    }

    public static boolean run(Function function, Program program) {
        List<Instruction> candidates = function.find(Op.FRAME_SLOT);
        candidates.addAll(function.find(Op.NEW));
        if (candidates.isEmpty()) {
            return false;
        }
        ColdPaths.mark(function, program);
        return new MutableScalars(function).replace(candidates);
    }

    private boolean replace(List<Instruction> candidates) {
        for (Instruction candidate : candidates) {
            if (candidate.op() == Op.FRAME_SLOT || !candidate.shape().disposes()) {
                aggregates[candidate.id()] = layOut(candidate);
            }
        }
        dropEscaping();
        dropColdSlotsIfMany();
        List<Instruction> removable = new ArrayList<>();
        int tried = 0;
        int countedSlots = 0;
        for (Instruction candidate : candidates) {
            Aggregate aggregate = aggregates[candidate.id()];
            if (aggregate != null && candidate.op() == Op.NEW) {
                Set<Instruction> lastReleases = ++tried > MOST_OBJECTS ? null : Lifetime.lastReleasesOf(candidate);
                if (lastReleases == null) {
                    aggregates[candidate.id()] = null;
                    continue;
                }
                aggregate.lastReleases = lastReleases;
            }
            if (aggregate != null
                    && candidate.op() == Op.FRAME_SLOT
                    && aggregate.widths.containsValue(Width.REF)
                    && ++countedSlots > MOST_COUNTED_SLOTS) {
                aggregates[candidate.id()] = null;
            } else if (aggregate != null) {
                removable.add(candidate);
            }
        }
        if (removable.isEmpty()) {
            return false;
        }
        for (Block block : function.blocks()) {
            for (int i = 0; i < block.instructions().size(); i++) {
                rewrite(block.instructions().get(i), block, i);
            }
        }
        variables.complete();
        for (Destruction destruction : destructions.reversed()) {
            Releases.distribute(destruction.release(), destruction.fields());
        }
        for (Instruction candidate : removable) {
            if (candidate.op() == Op.NEW) {
                CountRemarks.removed(candidate, Rule.NO_OBJECT);
            }
            candidate.remove();
        }
        return true;
    }

    private static Aggregate layOut(Instruction candidate) {
        Aggregate aggregate = new Aggregate();
        if (candidate.op() == Op.NEW) {
            for (Detail.Field field : candidate.shape().fields()) {
                aggregate.admits(field.offset(), field.width());
            }
        }
        return aggregate;
    }

    private void dropEscaping() {
        for (Block block : function.blocks()) {
            for (List<Instruction> users : List.of(block.phis(), block.instructions())) {
                for (Instruction user : users) {
                    for (int i = 0; i < user.operandCount(); i++) {
                        Aggregate aggregate = aggregates[user.operand(i).id()];
                        if (aggregate != null && !isContained(user, i, aggregate)) {
                            aggregates[user.operand(i).id()] = null;
                        }
                    }
                }
            }
        }
    }

    private void dropColdSlotsIfMany() {
        BitSet slots = new BitSet();
        for (Block block : function.blocks()) {
            for (Instruction load : block.isCold() ? block.instructions() : List.<Instruction>of()) {
                if ((load.op() == Op.LOAD || load.op() == Op.LOAD_REF)
                        && load.operand(0).op() == Op.FRAME_SLOT
                        && aggregates[load.operand(0).id()] != null) {
                    slots.set(load.operand(0).id());
                }
            }
        }
        if (slots.cardinality() > MOST_COLD_SLOTS) {
            slots.stream().forEach(id -> aggregates[id] = null);
        }
    }

    private static boolean isContained(Instruction user, int index, Aggregate aggregate) {
        boolean isObject = user.operand(index).op() == Op.NEW;
        return switch (user.op()) {
            case LOAD, STORE, LOAD_REF, SWAP_REF -> {
                if (index > 0) {
                    yield index == 2 && user.operand(0) == user.operand(2);
                }
                yield (!isObject || user.immediate() >= Abi.FIRST_FIELD.bytes)
                        && aggregate.admits(user.immediate(), user.access().width());
            }
            case RETAIN, RELEASE, RELEASE_INERT, RELEASE_QUIET -> isObject;
            case TAKE -> index == 0;
            default -> false;
        };
    }

    private @Nullable Aggregate aggregateOf(Instruction value) {
        return value.id() < aggregates.length ? aggregates[value.id()] : null;
    }

    private void rewrite(Instruction it, Block block, int index) {
        Aggregate created = aggregateOf(it);
        if (created != null) {
            for (long offset : created.widths.keySet()) {
                Variable field = created.at(offset);
                variables.write(field, block, function.constant(field.type(), 0));
            }
        }
        Aggregate aggregate = it.operandCount() == 0 || it.isRemoved() ? null : aggregateOf(it.operand(0));
        if (aggregate == null) {
            return;
        }
        switch (it.op()) {
            case LOAD -> Loads.forward(variables.read(aggregate.at(it.immediate()), block), it);
            case LOAD_REF -> Loads.forwardCounted(variables.read(aggregate.at(it.immediate()), block), it, index);
            case STORE -> {
                variables.write(aggregate.at(it.immediate()), block, it.operand(1));
                it.remove();
            }
            case SWAP_REF -> {
                it.replaceWith(variables.read(aggregate.at(it.immediate()), block));
                variables.write(aggregate.at(it.immediate()), block, it.operand(1));
            }
            case RETAIN, TAKE -> it.remove();
            default -> destructions.add(new Destruction(it, releasedFields(it, aggregate, block)));
        }
    }

    private List<Instruction> releasedFields(Instruction release, Aggregate aggregate, Block block) {
        List<Instruction> fields = new ArrayList<>();
        for (Detail.Field field : release.operand(0).shape().fields()) {
            if (field.counted() && aggregate.lastReleases.contains(release)) {
                fields.add(variables.read(aggregate.at(field.offset()), block));
            }
        }
        return fields;
    }
}
