package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/**
 * Tells whether something is sure to keep an object alive at an instruction. These do:
 *
 * <ul>
 *   <li>a count that the function holds on it;
 *   <li>the caller, if it is a parameter;
 *   <li>an object that is kept itself, or a global, that has it in a slot which never changes;
 *   <li>a {@linkplain PrivateSlots private slot};
 *   <li>for a phi, whatever keeps each of its inputs.
 * </ul>
 */
final class Keepers {
    /** From the instruction {@code since} on, a slot of {@code holder} that never changes has the value in it. */
    private record Holding(Instruction holder, Instruction since) {}

    /** That a phi lives for as long as all the roots do. */
    private record Claim(Instruction phi, Set<Instruction> roots) {}

    private final KnownNulls nulls;
    private final Dominators dominators;
    private final PrivateSlots slots;
    private final Map<Instruction, List<Holding>> holdings = new HashMap<>();

    /** The values that the function itself has put in such slots. */
    private final Set<Instruction> stored = new HashSet<>();

    Keepers(Function function, KnownNulls nulls) {
        this.nulls = nulls;
        dominators = function.dominators();
        slots = new PrivateSlots(function, nulls);
        for (Block block : function.blocks()) {
            for (Instruction it : block.instructions()) {
                noteHoldings(it);
            }
        }
    }

    /** What a value of a block stands for on one of the edges into it. */
    static Instruction arriving(Instruction value, Block block, int edge) {
        return value.op() == Op.PHI && value.block() == block ? value.operand(edge) : value;
    }

    private void noteHoldings(Instruction it) {
        if (it.op() == Op.MAKE) {
            for (Instruction field : Conventions.countedFields(it)) {
                note(field, it, it);
            }
        } else if (it.op().isAccess()
                && it.access().width() == Width.REF
                && it.access().alias().fixed()) {
            note(it.operandCount() == 1 ? it : it.operand(1), it.operand(0), it);
        }
    }

    private void note(Instruction value, Instruction holder, Instruction since) {
        if (!value.op().isFloating()) {
            holdings.computeIfAbsent(value, _ -> new ArrayList<>(1)).add(new Holding(holder, since));
            if (value != since) {
                stored.add(value);
            }
        }
    }

    /** @param ledger the counts that are held at {@code point} */
    boolean isKept(Instruction value, Ledger ledger, Instruction point) {
        List<Instruction> phis = new ArrayList<>(0);
        if (reaches(value, root -> ledger.countOf(root) > 0 || slots.holds(root, point), point, phis)) {
            return true;
        }
        if (phis.isEmpty()) {
            return false;
        }
        Set<Instruction> roots = new HashSet<>(ledger.held());
        if (isKeptBy(value, roots, point, new LinkedHashSet<>())) {
            return true;
        }
        // Listing what is in the slots takes a search for each, so it comes last.
        return roots.addAll(slots.contentsAt(point)) && isKeptBy(value, roots, point, new LinkedHashSet<>());
    }

    /**
     * Whether a chain of holders leads from the value to a root, or to something that outlives the function.
     *
     * @param phis gains the phis that the search has met
     */
    private boolean reaches(
            Instruction value, Predicate<Instruction> isRoot, Instruction point, List<Instruction> phis) {
        List<Instruction> chain = new ArrayList<>(List.of(value));
        for (int i = 0; i < chain.size(); i++) {
            Instruction link = chain.get(i);
            if (link.type() != ValueType.REF || link.op() == Op.PARAMETER || isRoot.test(link)) {
                return true;
            }
            if (link.op() == Op.PHI) {
                phis.add(link);
            }
            for (Holding holding : holdings.getOrDefault(link, List.of())) {
                boolean begun = holding.since() == link || holding.since().id() < point.id();
                if (begun && !chain.contains(holding.holder())) {
                    chain.add(holding.holder());
                }
            }
        }
        return false;
    }

    /** @param assumed the claims that are proved, or are being: one that a loop leads back to holds by induction */
    private boolean isKeptBy(
            Instruction value, Set<Instruction> roots, Instruction point, SequencedSet<Claim> assumed) {
        List<Instruction> phis = new ArrayList<>(0);
        if (reaches(value, roots::contains, point, phis)) {
            return true;
        }
        for (Instruction phi : phis) {
            Claim claim = new Claim(phi, rootsAt(phi.block(), roots, point));
            int earlier = assumed.size();
            if (!assumed.add(claim) || holdsOnEveryEdge(claim, point, assumed)) {
                return true;
            }
            while (assumed.size() > earlier) {
                assumed.removeLast();
            }
        }
        return false;
    }

    /** The values that exist at the start of a block, and that the roots keep. */
    private Set<Instruction> rootsAt(Block block, Set<Instruction> roots, Instruction point) {
        Set<Instruction> found = new HashSet<>();
        for (Iterable<Instruction> candidates : List.of(roots, stored)) {
            for (Instruction value : candidates) {
                boolean exists =
                        value.block() == block ? value.op() == Op.PHI : dominators.dominates(value.block(), block);
                if (exists && reaches(value, roots::contains, point, new ArrayList<>(0))) {
                    found.add(value);
                }
            }
        }
        return found;
    }

    private boolean holdsOnEveryEdge(Claim claim, Instruction point, SequencedSet<Claim> assumed) {
        Block block = claim.phi().block();
        for (int i = 0; i < block.predecessorCount(); i++) {
            Instruction input = claim.phi().operand(i);
            if (nulls.carriesNoObject(input, block.predecessor(i), block)) {
                continue;
            }
            Set<Instruction> roots = new HashSet<>();
            for (Instruction root : claim.roots()) {
                roots.add(arriving(root, block, i));
            }
            roots.removeIf(root -> root.op().isFloating());
            if (!isKeptBy(input, roots, point, assumed)) {
                return false;
            }
        }
        return true;
    }
}
