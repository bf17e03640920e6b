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
import weft.jit.opt.ownership.CountRemarks;
import weft.jit.opt.ownership.Rule;
import weft.jit.opt.simplify.Simplification;

/**
 * Removes the variants and closures that are only read, tested for null and counted, even where they meet in phis.
 *
 * <p>Such an object is replaced by its fields, and a count on it by a count on each counted field, which leaves
 * every {@code dispose} where it was. A phi is replaced by one phi per part.
 *
 * <p>A phi and its inputs, null apart, form a group, as do all the values that phis connect to them. A group is removed
 * whole or not at all: it stays if any member has another use, or is an object that this function does not make.
 */
public final class ImmutableScalars {
    /** An object inside another can be removed once the outer one has gone, and so needs another round. */
    private static final int ROUNDS = 3;

    private enum Role {
        /** Not zero unless the value is null. */
        PRESENCE,
        /** The word at an offset. */
        FIELD,
        /** The word at an offset if it is counted there, and otherwise null. */
        OWNED
    }

    private record Part(Instruction phi, Role role, long offset, ValueType type) {}

    private final Function function;

    /** A union-find forest over the ids of instructions, in which a root stands for its group. */
    private final int[] parent;

    /** By group. */
    private final boolean[] stays;

    /** For each group that is removed, the offsets at which its objects have counted fields. */
    private final Map<Integer, SortedSet<Integer>> removed = new HashMap<>();

    private final Map<Part, Instruction> parts = new HashMap<>();
    private final List<Part> unfilled = new ArrayList<>();

    private ImmutableScalars(Function function) {
        this.function = function;
        parent = new int[function.instructionLimit()];
        for (int id = 0; id < parent.length; id++) {
            parent[id] = id;
        }
        stays = new boolean[parent.length];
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
        findGroups();
        List<Instruction> removable = new ArrayList<>();
        for (Instruction object : objects) {
            if (!stays[groupOf(object)]) {
                removable.add(object);
                noteCountedFields(object);
            }
        }
        if (removable.isEmpty()) {
            return false;
        }
        List<Instruction> users = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction user : block.instructions()) {
                if (user.operandCount() > 0
                        && user.operand(0).type() == ValueType.REF
                        && removed.containsKey(groupOf(user.operand(0)))) {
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
            CountRemarks.removed(object, Rule.NO_OBJECT);
            object.replaceWith(function.constant(0));
        }
        return true;
    }

    private void findGroups() {
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                for (int i = 0; phi.type() == ValueType.REF && i < phi.operandCount(); i++) {
                    if (!phi.operand(i).isConstant(0)) {
                        join(phi, phi.operand(i));
                    }
                }
            }
            for (Instruction user : block.instructions()) {
                for (int i = onlyInspects(user) ? 1 : 0; i < user.operandCount(); i++) {
                    stays[groupOf(user.operand(i))] = true;
                }
            }
        }
    }

    private void join(Instruction phi, Instruction input) {
        int group = groupOf(phi);
        int other = groupOf(input);
        parent[other] = group;
        stays[group] |= stays[other] || (input.op() != Op.PHI && input.op() != Op.MAKE);
    }

    private int groupOf(Instruction value) {
        int id = value.id();
        while (parent[id] != id) {
            parent[id] = parent[parent[id]];
            id = parent[id];
        }
        return id;
    }

    private void noteCountedFields(Instruction object) {
        removed.putIfAbsent(groupOf(object), new TreeSet<>());
        for (Detail.Field field : object.shape().fields()) {
            if (field.counted()) {
                countedOffsets(object).add(field.offset());
            }
        }
    }

    private SortedSet<Integer> countedOffsets(Instruction value) {
        return Objects.requireNonNull(removed.get(groupOf(value)));
    }

    private static boolean onlyInspects(Instruction user) {
        return switch (user.op()) {
            case RETAIN, RELEASE, RELEASE_INERT, RELEASE_QUIET, BRANCH -> true;
            case EQ, NE -> user.operand(1).isConstant(0);
            default -> Values.isImmutableLoad(user);
        };
    }

    private void rewrite(Instruction user, Instruction value) {
        switch (user.op()) {
            case LOAD -> user.replaceWith(part(value, Role.FIELD, user.immediate(), user.type()));
            case BRANCH, EQ, NE -> user.setOperand(0, part(value, Role.PRESENCE, 0, ValueType.I64));
            default -> {
                List<Instruction> held = new ArrayList<>();
                for (int offset : countedOffsets(value)) {
                    held.add(part(value, Role.OWNED, offset, ValueType.REF));
                }

                Releases.distribute(user, held);
            }
        }
    }

    private Instruction part(Instruction value, Role role, long offset, ValueType type) {
        if (value.isConstant(0)) {
            return function.constant(type, 0);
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
            phi.setOperand(i, part(phi.operand(i), part.role(), part.offset(), part.type()));
        }
    }
}
