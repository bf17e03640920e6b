package weft.jit.opt.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;
import weft.jit.opt.edit.Loads;
import weft.jit.opt.simplify.Simplification;

/**
 * Removes the variants and closures that are only read, tested for null and counted, even where they meet in phis.
 *
 * <p>Such an object is replaced by its fields, and a count on it by a count on each counted field, which leaves
 * every {@code dispose} where it was. A phi is replaced by one phi per part. Where a real object or null enters a
 * phi it travels on in a part of its own, the box, and a read of the phi looks there first.
 */
public final class ImmutableScalars {
    /** An object inside another is freed for removal once the outer one has gone. */
    private static final int ROUNDS = 3;

    private enum Role {
        /** Not zero unless the value is null. */
        PRESENCE,
        /** The real object, or null. */
        BOX,
        /** The word at an offset. */
        FIELD,
        /** The word at an offset if it is counted there, and otherwise null. */
        OWNED
    }

    private record Part(Instruction phi, Role role, long offset, ValueType type) {}

    private final Function function;
    private final boolean[] virtual;

    /** By phi: whether a real object can arrive, and the offsets that can hold counted fields. */
    private final boolean[] boxed;

    private final Map<Instruction, SortedSet<Integer>> owned = new HashMap<>();
    private final Map<Part, Instruction> parts = new HashMap<>();
    private final List<Part> unfilled = new ArrayList<>();

    private ImmutableScalars(Function function) {
        this.function = function;
        virtual = new boolean[function.instructionLimit()];
        boxed = new boolean[virtual.length];
    }

    public static boolean run(Function function, Program program) {
        int round = 0;
        for (; round < ROUNDS; round++) {
            List<Instruction> objects = function.find(Op.MAKE);
            if (objects.isEmpty() || !new ImmutableScalars(function).replace(objects)) {
                break;
            }
            function.tidy();
            Simplification.run(function, program);
        }
        return round > 0;
    }

    private boolean replace(List<Instruction> objects) {
        boolean[] escapes = findEscapes();
        List<Instruction> removable = new ArrayList<>();
        for (Instruction object : objects) {
            if (!escapes[object.id()]) {
                virtual[object.id()] = true;
                removable.add(object);
            }
        }
        if (removable.isEmpty()) {
            return false;
        }
        boolean spreading = true;
        while (spreading) {
            spreading = spreadThroughPhis();
        }
        List<Instruction> users = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction user : block.instructions()) {
                if (user.operandCount() > 0 && isVirtual(user.operand(0))) {
                    users.add(user);
                }
            }
        }
        for (Instruction user : users.reversed()) {
            rewrite(user, user.operand(0));
        }
        for (int i = 0; i < unfilled.size(); i++) {
            fill(unfilled.get(i));
        }
        for (Instruction object : removable) {
            object.replaceWith(function.constant(0));
        }
        return true;
    }

    private boolean[] findEscapes() {
        boolean[] escapes = new boolean[virtual.length];
        List<Instruction> work = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction user : block.instructions()) {
                if (!onlyInspects(user)) {
                    escape(user, escapes, work);
                }
            }
        }
        while (!work.isEmpty()) {
            escape(work.removeLast(), escapes, work);
        }
        return escapes;
    }

    private static void escape(Instruction user, boolean[] escapes, List<Instruction> phis) {
        for (int i = 0; i < user.operandCount(); i++) {
            Instruction value = user.operand(i);
            if (!escapes[value.id()] && value.op() == Op.PHI) {
                phis.add(value);
            }
            escapes[value.id()] = true;
        }
    }

    private static boolean onlyInspects(Instruction user) {
        return switch (user.op()) {
            case RETAIN, RELEASE, RELEASE_INERT, RELEASE_QUIET, BRANCH -> true;
            case EQ, NE -> user.operand(1).isConstant(0);
            default -> Values.isImmutableLoad(user);
        };
    }

    private boolean isVirtual(Instruction value) {
        return value.id() < virtual.length && virtual[value.id()];
    }

    private boolean spreadThroughPhis() {
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                for (int i = 0; i < phi.operandCount(); i++) {
                    changed |= isVirtual(phi.operand(i)) && absorb(phi, phi.operand(i));
                }
            }
        }
        if (changed) {
            return true;
        }
        // Only now is it certain which operands are real objects.
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                for (int i = 0; virtual[phi.id()] && !boxed[phi.id()] && i < phi.operandCount(); i++) {
                    Instruction input = phi.operand(i);
                    boxed[phi.id()] = isVirtual(input) ? boxed[input.id()] : !input.isConstant(0);
                    changed |= boxed[phi.id()];
                }
            }
        }
        return changed;
    }

    private boolean absorb(Instruction phi, Instruction input) {
        boolean changed = !virtual[phi.id()];
        virtual[phi.id()] = true;
        return ownedOffsets(phi).addAll(ownedOffsets(input)) || changed;
    }

    private SortedSet<Integer> ownedOffsets(Instruction value) {
        SortedSet<Integer> offsets = owned.get(value);
        if (offsets == null) {
            offsets = new TreeSet<>();
            owned.put(value, offsets);
            for (Detail.Field field : value.op() == Op.MAKE ? value.shape().fields() : List.<Detail.Field>of()) {
                if (field.counted()) {
                    offsets.add(field.offset());
                }
            }
        }
        return offsets;
    }

    private void rewrite(Instruction user, Instruction value) {
        switch (user.op()) {
            case LOAD -> read(user, value);
            case BRANCH, EQ, NE -> user.setOperand(0, part(value, Role.PRESENCE, 0, ValueType.I64));
            default -> {
                List<Instruction> held = new ArrayList<>();
                for (int offset : ownedOffsets(value)) {
                    held.add(part(value, Role.OWNED, offset, ValueType.REF));
                }
                if (boxed[value.id()]) {
                    held.add(part(value, Role.BOX, 0, ValueType.REF));
                }
                Releases.distribute(user, held);
            }
        }
    }

    private void read(Instruction load, Instruction value) {
        Instruction field = part(value, Role.FIELD, load.immediate(), load.type());
        if (boxed[value.id()]) {
            Loads.loadUnlessNull(load, part(value, Role.BOX, 0, ValueType.REF), field);
        } else {
            load.replaceWith(field);
        }
    }

    private Instruction part(Instruction value, Role role, long offset, ValueType type) {
        if (!isVirtual(value)) {
            return role == Role.PRESENCE || role == Role.BOX ? value : function.constant(type, 0);
        }
        if (value.op() == Op.MAKE) {
            return partOfObject(value, role, offset, type);
        }
        Part part = new Part(value, role, offset, type);
        Instruction phi = parts.get(part);
        if (phi == null) {
            phi = value.block().addPhi(type, value.operands());
            parts.put(part, phi);
            unfilled.add(part);
        }
        return phi;
    }

    private Instruction partOfObject(Instruction object, Role role, long offset, ValueType type) {
        if (role == Role.FIELD && offset == 0) {
            return function.address(object.symbol());
        }
        for (int i = 0; i < object.operandCount(); i++) {
            Detail.Field field = object.shape().fields().get(i);
            if (field.offset() == offset && field.width().type() == type && (role == Role.FIELD || field.counted())) {
                return object.operand(i);
            }
        }
        return function.constant(type, role == Role.PRESENCE ? 1 : 0);
    }

    /** A part starts with the operands of its phi, so that it follows any change to the edges. */
    private void fill(Part part) {
        Instruction phi = Objects.requireNonNull(parts.get(part));
        for (int i = 0; i < phi.operandCount(); i++) {
            Instruction input = part(phi.operand(i), part.role(), part.offset(), part.type());
            phi.setOperand(i, input.fits(part.type()) ? input : bitsOnEdge(input, phi.block(), i));
        }
    }

    /** A real object is its own presence, but a presence is a word. */
    private Instruction bitsOnEdge(Instruction reference, Block target, int edge) {
        Block source = target.predecessor(edge);
        Block home = source.last() == reference ? source.splitEdge(0) : source;
        return home.insertBeforeLast(function.create(Op.BITS, ValueType.I64, reference));
    }
}
