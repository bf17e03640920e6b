package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.CALLEE_SAVED;
import static weft.jit.arm64.machine.Locations.CALLER_SAVED;
import static weft.jit.arm64.machine.Locations.NONE;
import static weft.jit.arm64.machine.Locations.bit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Phi;

/** Walks the instructions once, in order, giving each its registers. It evicts the value whose next use is farthest. */
final class LinearScan {
    private final MachineFunction function;
    private final Uses uses;
    private final Liveness liveness;
    private final Pressure pressure;
    private final Preferences preferences;
    private final ConstantCache constants;
    private final Boundaries boundaries;
    private final Transfers transfers = new Transfers();

    private MachineBlock block;
    private RegisterState state = new RegisterState();
    private int position;

    /** The position of the next call in this block, or {@link Uses#NEVER}. */
    private int nextCall;

    LinearScan(MachineFunction function, Uses uses, Liveness liveness, Pressure pressure, Preferences preferences) {
        this.function = function;
        this.uses = uses;
        this.liveness = liveness;
        this.pressure = pressure;
        this.preferences = preferences;
        constants = new ConstantCache(function, uses);
        LoopEntry loopEntry = new LoopEntry(function, uses, liveness, pressure, preferences, constants);
        boundaries = new Boundaries(function, uses, liveness, preferences, constants, loopEntry);
        block = function.entry();
    }

    Transfers run() {
        for (MachineBlock next : function.blocks) {
            block = next;
            scanBlock();
        }
        boundaries.connect(transfers);
        return transfers;
    }

    private void scanBlock() {
        state = boundaries.enter(block);
        position = uses.start(block);
        liveness.focusOn(block);
        for (Phi phi : block.phis) {
            freeIfDone(phi.result, phi.location);
        }
        findNextCall();
        for (MachineInstruction instruction : block.instructions) {
            position++;
            if (instruction.hasFixedOperands()) {
                pass(instruction);
            } else if (instruction.operation instanceof Operation.Receive) {
                receive(instruction);
            } else {
                if (instruction.operation instanceof Operation.Branch) {
                    moveToCalleeSavedBeforeBranch();
                }
                compute(instruction);
            }
        }
        boundaries.leave(block, state);
    }

    private void findNextCall() {
        int first = uses.start(block) + 1;
        nextCall = position + 1;
        while (nextCall <= uses.end(block)
                && !block.instructions.get(nextCall - first).isCall()) {
            nextCall++;
        }
        if (nextCall > uses.end(block)) {
            nextCall = Uses.NEVER;
        }
    }

    /**
     * A value that a later call will force into a callee-saved register is moved there before the branch. Both paths
     * then have it in the same register where they merge.
     */
    private void moveToCalleeSavedBeforeBranch() {
        if (block.cold
                || block.successors.get(0).cold
                || block.successors.get(1).cold
                || (block.loop != null && !pressure.hasCall(block.loop))) {
            return;
        }
        MachineBlock following = function.blocks.get(block.index + 1);
        for (long rest = state.occupied() & CALLER_SAVED; rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            int value = state.valueIn(register);
            long calleeSaved = preferences.available(value, block) & CALLEE_SAVED & ~state.occupied();
            if (calleeSaved != 0
                    && preferences.isFreeToUse(calleeSaved, block)
                    && pressure.crossesCallFrom(value, following)) {
                transfers.add(position, relocate(register, calleeSaved));
            }
        }
    }

    private void receive(MachineInstruction instruction) {
        for (int i = 0; i < instruction.results.length; i++) {
            state.put(instruction.resultLocations[i], instruction.results[i], false);
            freeIfDone(instruction.results[i], instruction.resultLocations[i]);
        }
    }

    private void compute(MachineInstruction instruction) {
        int[] operands = instruction.operands;
        long read = 0;
        for (int operand : operands) {
            int register = state.find(operand);
            read |= register == NONE ? 0 : bit(register);
        }
        for (int i = 0; i < operands.length; i++) {
            instruction.operandLocations[i] = load(operands[i], read);
            read |= bit(instruction.operandLocations[i]);
        }
        for (int i = 0; i < operands.length; i++) {
            freeIfDone(operands[i], instruction.operandLocations[i]);
        }
        long written = instruction.operation instanceof Operation.Kernel ? read : 0;
        for (int i = 0; i < instruction.results.length; i++) {
            int result = instruction.results[i];
            vacateArgumentRegister(result, read | written);
            int register = take(result, written);
            state.put(register, result, false);
            instruction.resultLocations[i] = register;
            written |= bit(register);
        }
        for (int i = 0; i < instruction.results.length; i++) {
            freeIfDone(instruction.results[i], instruction.resultLocations[i]);
        }
    }

    /** Answers a register that holds {@code value}, without disturbing those in {@code keep}. */
    private int load(int value, long keep) {
        int source = state.source(value, function.isConstant(value));
        if (Locations.isRegister(source)) {
            return source;
        }
        int register = take(value, keep);
        transfers.add(position, Copy.of(value, source, register));
        state.put(register, value, true);
        return register;
    }

    /**
     * If {@code result} is for the next call, and its register holds something that must move out before that call in
     * any case, moves it now.
     */
    private void vacateArgumentRegister(int result, long inUse) {
        int wanted = preferences.hint(result);
        if (block.cold
                || !Locations.isIn(state.occupied() & CALLER_SAVED, wanted)
                || uses.next(result, position + 1) != nextCall
                || liveness.isLiveAfter(result, nextCall)) {
            return;
        }
        int occupant = state.valueIn(wanted);
        long calleeSaved = preferences.available(occupant, block) & CALLEE_SAVED & ~state.occupied() & ~inUse;
        boolean isEarlierResult = uses.definition(occupant) == position;
        if (calleeSaved != 0
                && !isEarlierResult
                && function.isVariable(occupant)
                && liveness.isLiveAfter(occupant, nextCall)) {
            transfers.add(position, relocate(wanted, calleeSaved));
        }
    }

    private Copy relocate(int from, long choices) {
        int value = state.valueIn(from);
        int to = preferences.choose(value, choices, block);
        preferences.record(value, to, block);
        state.move(from, to);
        return Copy.of(value, from, to);
    }

    /** Answers a free register for {@code value}, emptying one that is not in {@code keep} if it must. */
    private int take(int value, long keep) {
        long available = preferences.available(value, block);
        long free = available & ~state.occupied() & ~keep;
        int register = free != 0 ? preferences.choose(value, free, block) : evict(available & ~keep);
        preferences.record(value, register, block);
        return register;
    }

    private int evict(long candidates) {
        int victim = NONE;
        long worst = -1;
        for (long rest = candidates; rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            // A value that is in its slot already is cheaper to evict, as it needs no store.
            long score = (1L + uses.distance(state.valueIn(register), position)) * (state.isStored(register) ? 2 : 1);
            if (score > worst) {
                worst = score;
                victim = register;
            }
        }
        if (!state.isStored(victim)) {
            transfers.add(position, Copy.of(state.valueIn(victim), victim, Copy.HOME));
        }
        state.free(victim);
        return victim;
    }

    /** Puts the operands of a call or a return in their places, and saves what the call would clobber. */
    private void pass(MachineInstruction instruction) {
        List<Copy> copies = new ArrayList<>();
        for (int i = 0; i < instruction.operands.length; i++) {
            int value = instruction.operands[i];
            copies.add(
                    Copy.of(value, state.source(value, function.isConstant(value)), instruction.operandLocations[i]));
        }
        for (int value : instruction.operands) {
            freeIfDone(value, state.find(value));
        }
        if (instruction.isCall()) {
            saveCallerSaved(copies);
            findNextCall();
        }
        transfers.add(position, copies);
    }

    /** The values that are wanted soonest get the callee-saved registers. */
    private void saveCallerSaved(List<Copy> copies) {
        long clobbered = state.occupied() & CALLER_SAVED;
        long[] byDistance = new long[Long.bitCount(clobbered)];
        for (int i = 0; clobbered != 0; clobbered &= clobbered - 1) {
            int register = Long.numberOfTrailingZeros(clobbered);
            byDistance[i++] = (long) uses.distance(state.valueIn(register), position) << Integer.SIZE | register;
        }
        Arrays.sort(byDistance);
        for (long entry : byDistance) {
            int register = (int) entry;
            int value = state.valueIn(register);
            long calleeSaved = preferences.available(value, block) & CALLEE_SAVED & ~state.occupied();
            if (calleeSaved != 0 && function.isVariable(value)) {
                long withoutCycle = calleeSaved & ~sourceOf(register, copies);
                copies.add(relocate(register, withoutCycle != 0 ? withoutCycle : calleeSaved));
                continue;
            }
            if (!state.isStored(register)) {
                copies.add(Copy.of(value, register, Copy.HOME));
            }
            state.free(register);
        }
    }

    private static long sourceOf(int register, List<Copy> copies) {
        for (Copy copy : copies) {
            if (copy.to() == register && Locations.isRegister(copy.from())) {
                return bit(copy.from());
            }
        }
        return 0;
    }

    private void freeIfDone(int value, int location) {
        if (!Locations.isIn(Locations.ALLOCATABLE, location)) {
            return;
        }
        boolean wanted = function.isConstant(value)
                ? constants.isWorthKeeping(value, position)
                : liveness.isLiveAfter(value, position);
        if (!wanted) {
            state.free(location);
        }
    }
}
