package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;

/**
 * Tells what is in the slots that no other code can reach: the cells of a script's own variables, and the fields of a new
 * object. A plain {@link Op#STORE} of a reference marks such a slot. It keeps its value until the function takes that
 * back, or does anything with the holder but read and write it.
 */
final class PrivateSlots {
    private record Slot(Instruction holder, long offset) {}

    /** That a slot holds a value at the end of a block. */
    private record Claim(Slot slot, Instruction value, Block block) {}

    private final KnownNulls nulls;

    /** The slots that each value may be in: those that it is stored in, and for a phi those of its inputs. */
    private final Map<Instruction, Set<Slot>> candidates = new HashMap<>();

    private final Set<Claim> proved = new HashSet<>();

    PrivateSlots(Function function, KnownNulls nulls) {
        this.nulls = nulls;
        for (Instruction store : function.find(Op.STORE)) {
            if (store.access().width() == Width.REF && !store.operand(1).op().isFloating()) {
                addCandidates(store.operand(1), Set.of(new Slot(store.operand(0), store.immediate())));
            }
        }
        boolean spreading = !candidates.isEmpty();
        while (spreading) {
            spreading = false;
            for (Block block : function.blocks()) {
                for (Instruction phi : block.phis()) {
                    for (Instruction input : phi.operands()) {
                        spreading |= addCandidates(phi, candidatesOf(input));
                    }
                }
            }
        }
    }

    private Set<Slot> candidatesOf(Instruction value) {
        return candidates.getOrDefault(value, Set.of());
    }

    private boolean addCandidates(Instruction value, Set<Slot> slots) {
        return !slots.isEmpty()
                && candidates.computeIfAbsent(value, _ -> new HashSet<>()).addAll(slots);
    }

    List<Instruction> contentsAt(Instruction point) {
        return candidates.keySet().stream().filter(value -> holds(value, point)).toList();
    }

    /** Whether the value is in a private slot before {@code point}, and stays there through it. */
    boolean holds(Instruction value, Instruction point) {
        for (Slot slot : candidatesOf(value)) {
            List<Claim> work = new ArrayList<>();
            Set<Claim> assumed = new HashSet<>();
            boolean holds =
                    !disturbs(point, slot) && followBack(new Claim(slot, value, point.block()), point.id(), work);
            while (holds && !work.isEmpty()) {
                Claim claim = work.removeLast();
                holds = proved.contains(claim) || !assumed.add(claim) || followBack(claim, Integer.MAX_VALUE, work);
            }
            if (holds) {
                proved.addAll(assumed);
                return true;
            }
        }
        return false;
    }

    /** Looks at a block's instructions with ids below {@code end}. If they settle nothing, adds the edges into it. */
    private boolean followBack(Claim claim, int end, List<Claim> work) {
        Block block = claim.block();
        Slot slot = claim.slot();
        for (Instruction it : block.instructions().reversed()) {
            if (it.id() >= end) {
                continue;
            }
            if (it.op() == Op.STORE && isOf(it, slot)) {
                return it.operand(1) == claim.value();
            }
            if (it == claim.value() || disturbs(it, slot)) {
                return false;
            }
        }
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block source = block.predecessor(i);
            Instruction arriving = Keepers.arriving(claim.value(), block, i);
            if (!nulls.carriesNoObject(arriving, source, block)) {
                work.add(new Claim(slot, arriving, source));
            }
        }
        return block.predecessorCount() > 0 && block.phis().stream().noneMatch(phi -> disturbs(phi, slot));
    }

    private static boolean isOf(Instruction access, Slot slot) {
        return access.operand(0) == slot.holder() && access.immediate() == slot.offset();
    }

    private static boolean disturbs(Instruction it, Slot slot) {
        if ((it.op() == Op.TAKE || it.op() == Op.SWAP_REF) && isOf(it, slot)) {
            return true;
        }
        for (int i = it.op().isAccess() || it.op() == Op.TAKE ? 1 : 0; i < it.operandCount(); i++) {
            if (it.operand(i) == slot.holder()) {
                return true;
            }
        }
        return false;
    }
}
