package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;

/** The references that branches have shown to be null, whose retains and releases the optimiser may drop. */
final class KnownNulls {
    /** By block id; null for a block that is never reached. A set is shared by many blocks, and never changes. */
    private final List<@Nullable Set<Instruction>> atStart = new ArrayList<>();

    private final Edges edges;

    KnownNulls(Function function, Edges edges) {
        this.edges = edges;
        for (Block block : function.blocks()) {
            atStart.add(block == function.entry() ? Set.of() : onEveryEdgeInto(block));
        }
    }

    boolean isReached(Block block) {
        return atStart.get(block.id()) != null;
    }

    boolean isTaken(Block source, Block target) {
        return isReached(source) && edges.mayBeTaken(source, target);
    }

    /** Whether the value can be no counted object as control goes along an edge. */
    boolean carriesNoObject(Instruction value, Block source, Block target) {
        return value.op().isFloating()
                || !isTaken(source, target)
                || onEdge(source, target).contains(value);
    }

    Set<Instruction> in(Block block) {
        return Objects.requireNonNull(atStart.get(block.id()));
    }

    Set<Instruction> onEdge(Block source, Block target) {
        Instruction last = source.last();
        if (last.op() != Op.BRANCH || target != source.successor(1)) {
            return in(source);
        }
        Instruction zero = last.operand(0).withoutBits();
        List<Instruction> learnt = new ArrayList<>(0);
        for (Instruction value : zero.op() == Op.PHI ? zero.block().phis() : List.of(zero)) {
            if (value.type() == ValueType.REF && isNullWhenZero(value, zero, new HashSet<>())) {
                learnt.add(value);
            }
        }
        return union(in(source), learnt);
    }

    /** A loop cannot change a value from outside it, so the edges that come back matter only to the header's phis. */
    private @Nullable Set<Instruction> onEveryEdgeInto(Block block) {
        Set<Instruction> common = null;
        List<Instruction> phis = new ArrayList<>(block.phis());
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block source = block.predecessor(i);
            if (source.id() >= block.id()) {
                phis.clear();
            } else if (isTaken(source, block)) {
                Set<Instruction> nulls = onEdge(source, block);
                int edge = i;
                phis.removeIf(phi -> !phi.operand(edge).isConstant(0) && !nulls.contains(phi.operand(edge)));
                common = common == null ? nulls : intersection(common, nulls);
            }
        }
        return common == null ? null : union(common, phis);
    }

    /**
     * Whether {@code value} is null whenever {@code flag} is zero. Where a variant has been replaced by its parts, a test
     * of the phi that says whether there is one also settles the phis of its fields.
     *
     * @param assumed the pairs of phis that are being asked about already
     */
    private static boolean isNullWhenZero(Instruction value, Instruction flag, Set<List<Instruction>> assumed) {
        if (value.isConstant(0) || value == flag.withoutBits() || (flag.isConstant() && !flag.isConstant(0))) {
            return true;
        }
        if (value.op() != Op.PHI || flag.op() != Op.PHI || value.block() != flag.block()) {
            return false;
        }
        if (!assumed.add(List.of(value, flag))) {
            return true;
        }
        for (int i = 0; i < value.operandCount(); i++) {
            if (!isNullWhenZero(value.operand(i), flag.operand(i), assumed)) {
                return false;
            }
        }
        return true;
    }

    private static Set<Instruction> union(Set<Instruction> known, List<Instruction> more) {
        if (known.containsAll(more)) {
            return known;
        }
        Set<Instruction> all = new LinkedHashSet<>(known);
        all.addAll(more);
        return all;
    }

    private static Set<Instruction> intersection(Set<Instruction> first, Set<Instruction> second) {
        if (second.containsAll(first)) {
            return first;
        }
        Set<Instruction> common = new LinkedHashSet<>(first);
        common.retainAll(second);
        return common;
    }
}
