package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.CALLEE_SAVED;
import static weft.jit.arm64.machine.Locations.NONE;
import static weft.jit.arm64.machine.Locations.isIn;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Phi;

/**
 * The state of the registers between blocks. A block starts as its most frequent predecessor ended; copies at the end
 * of the other predecessors make up the difference.
 */
final class Boundaries {
    private static final int MOST_HOISTED = 2;
    private static final double LEAST_HOISTED_SHARE = 0.4;

    private final MachineFunction function;
    private final Uses uses;
    private final Liveness liveness;
    private final Preferences preferences;
    private final ConstantCache constants;
    private final LoopEntry loopEntry;
    private final RegisterState[] entries;
    private final RegisterState[] exits;

    Boundaries(
            MachineFunction function,
            Uses uses,
            Liveness liveness,
            Preferences preferences,
            ConstantCache constants,
            LoopEntry loopEntry) {
        this.function = function;
        this.uses = uses;
        this.liveness = liveness;
        this.preferences = preferences;
        this.constants = constants;
        this.loopEntry = loopEntry;
        entries = new RegisterState[function.blocks.size()];
        exits = new RegisterState[function.blocks.size()];
    }

    /** The state in which {@code block} starts. Every block before it has been left. */
    RegisterState enter(MachineBlock block) {
        if (block.predecessors.isEmpty()) {
            return new RegisterState();
        }
        MachineBlock model = mostFrequentPredecessor(block);
        RegisterState before = exits[model.index];
        RegisterState state = restrictedTo(before, block);
        if (!block.isMerge()) {
            return state;
        }
        for (MachineBlock other : block.predecessors) {
            if (other != model && other.index < block.index) {
                weakenToMatch(state, exits[other.index]);
            }
        }
        if (block.loop != null && block.loop.header == block) {
            state = loopEntry.arrange(block.loop, state, before, model.inputIndex);
        } else {
            placePhis(block, state, before, model.inputIndex);
        }
        entries[block.index] = new RegisterState(state);
        return state;
    }

    void leave(MachineBlock block, RegisterState state) {
        exits[block.index] = state;
    }

    private static MachineBlock mostFrequentPredecessor(MachineBlock block) {
        MachineBlock best = block.predecessors.get(0);
        for (MachineBlock other : block.predecessors) {
            if (other.index < block.index && (best.index >= block.index || other.frequency > best.frequency)) {
                best = other;
            }
        }
        return best;
    }

    private RegisterState restrictedTo(RegisterState before, MachineBlock block) {
        RegisterState state = new RegisterState(before);
        for (long rest = state.occupied(); rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            int value = state.valueIn(register);
            boolean wanted = function.isConstant(value)
                    ? constants.isWorthKeeping(value, uses.start(block))
                    : liveness.isLiveIn(value, block);
            if (!wanted) {
                state.free(register);
            }
        }
        return state;
    }

    /**
     * Weakens a merge's state so that another predecessor needs fewer copies. A constant stays only if both have it in
     * the same register, and a value counts as stored only if both have stored it.
     */
    private void weakenToMatch(RegisterState state, RegisterState other) {
        for (long rest = state.occupied(); rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            int value = state.valueIn(register);
            int there = other.find(value);
            if (function.isConstant(value)) {
                if (there != register) {
                    state.free(register);
                }
            } else if (there != NONE) {
                state.put(register, value, state.isStored(register) && other.isStored(there));
            }
        }
    }

    /** Gives the phis registers: first those whose hint, or whose input's register, is free, and then the rest. */
    private void placePhis(MachineBlock block, RegisterState state, RegisterState before, int input) {
        for (Phi phi : block.phis) {
            int register = preferences.destination(phi.result);
            if (!isIn(preferences.available(phi.result, block) & ~state.occupied(), register)) {
                register = before.find(phi.inputs.get(input));
            }
            if (state.isFree(register)
                    && (isIn(CALLEE_SAVED, register) || !preferences.outlivesCall(phi.result, block))) {
                place(phi, register, state, block);
            }
        }
        for (Phi phi : block.phis) {
            long free = preferences.available(phi.result, block) & ~state.occupied();
            if (phi.location == NONE && free != 0) {
                place(phi, preferences.choose(phi.result, free, block), state, block);
            }
        }
    }

    private void place(Phi phi, int register, RegisterState state, MachineBlock block) {
        phi.location = register;
        state.put(register, phi.result, false);
        preferences.record(phi.result, register, block);
    }

    /** Adds the copies that every edge into a merge needs, once all blocks have been left. */
    void connect(Transfers transfers) {
        BitSet hoisted = new BitSet();
        for (MachineBlock block : function.blocks) {
            if (block.isMerge()) {
                for (MachineBlock predecessor : block.predecessors) {
                    List<Copy> copies = copiesBetween(predecessor, block);
                    copies.removeIf(Copy::isRedundant);
                    transfers.add(uses.end(placeFor(copies, predecessor, hoisted)), copies);
                }
            }
        }
    }

    /**
     * A block that is there only for a move or two costs a jump as well. Where the other way out of the branch before it
     * has no use for the registers written, the moves go ahead of that branch.
     */
    private MachineBlock placeFor(List<Copy> copies, MachineBlock edge, BitSet hoisted) {
        if (copies.isEmpty()
                || copies.size() > MOST_HOISTED
                || edge.cold
                || edge.instructions.size() > 1
                || edge.isMerge()
                || edge.index == 0) {
            return edge;
        }
        MachineBlock fork = edge.predecessors.get(0);
        if (!(fork.last().operation instanceof Operation.Branch)
                || hoisted.get(fork.index)
                || edge.frequency < LEAST_HOISTED_SHARE * fork.frequency) {
            return edge;
        }
        MachineBlock other = fork.successors.get(1 - fork.successors.indexOf(edge));
        long inUse = restrictedTo(exits[fork.index], other).occupied();
        for (int register : fork.last().operandLocations) {
            inUse |= Locations.bit(register);
        }
        for (Copy copy : copies) {
            if (copy.from() == Copy.HOME
                    || !isIn(~inUse, copy.to())
                    || !preferences.isFreeToUse(Locations.bit(copy.to()), fork)
                    || (copy.from() == Copy.REMATERIALISED
                            && !function.constant(copy.source()).isCheap())) {
                return edge;
            }
        }
        hoisted.set(fork.index);
        return fork;
    }

    private List<Copy> copiesBetween(MachineBlock predecessor, MachineBlock block) {
        RegisterState from = exits[predecessor.index];
        RegisterState to = entries[block.index];
        List<Copy> copies = new ArrayList<>();
        long ofPhis = 0;
        for (Phi phi : block.phis) {
            int input = phi.inputs.get(predecessor.inputIndex);
            int source = from.source(input, function.isConstant(input));
            copies.add(new Copy(input, source, phi.result, phi.location == NONE ? Copy.HOME : phi.location));
            ofPhis |= phi.location == NONE ? 0 : 1L << phi.location;
        }
        for (long rest = to.occupied() & ~ofPhis; rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            int value = to.valueIn(register);
            int source = from.source(value, function.isConstant(value));
            if (source != register) {
                copies.add(Copy.of(value, source, register));
            }
        }
        for (long rest = from.occupied(); rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            int value = from.valueIn(register);
            if (!from.isStored(register) && liveness.isLiveIn(value, block)) {
                int there = to.find(value);
                if (there == NONE || to.isStored(there)) {
                    copies.add(Copy.of(value, register, Copy.HOME));
                }
            }
        }
        return copies;
    }
}
