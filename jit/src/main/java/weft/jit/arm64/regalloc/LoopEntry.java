package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.CALLEE_SAVED;
import static weft.jit.arm64.machine.Locations.NONE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Phi;

/**
 * Arranges the registers for a loop, so that spills, reloads and constants come before it and not inside it. What the
 * loop uses is loaded; what it does not use stays only if there is room at the loop's busiest point.
 */
final class LoopEntry {
    /** Registers left over for constants that are not worth holding. */
    private static final int HEADROOM = 1;

    private final MachineFunction function;
    private final Uses uses;
    private final Liveness liveness;
    private final Pressure pressure;
    private final Preferences preferences;
    private final ConstantCache constants;

    /**
     * A value that could start the loop in a register.
     *
     * @param register where it, or the phi's input, is before the loop
     * @param outlivesCall whether it is live across a call in the loop
     */
    private record Candidate(
            int value,
            @Nullable Phi phi,
            int register,
            boolean stored,
            boolean used,
            boolean outlivesCall,
            int distance)
            implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return Integer.compare(distance, other.distance);
        }
    }

    LoopEntry(
            MachineFunction function,
            Uses uses,
            Liveness liveness,
            Pressure pressure,
            Preferences preferences,
            ConstantCache constants) {
        this.function = function;
        this.uses = uses;
        this.liveness = liveness;
        this.pressure = pressure;
        this.preferences = preferences;
        this.constants = constants;
    }

    /**
     * Answers the header's state.
     *
     * @param inherited what would be in the registers if the header were any other block
     * @param before the state at the end of the predecessor whose index is {@code input}
     */
    RegisterState arrange(Loop loop, RegisterState inherited, RegisterState before, int input) {
        RegisterState state = new RegisterState();
        List<Integer> wanted = pressure.hasCall(loop) ? new ArrayList<>() : wantedConstants(loop, inherited);
        for (boolean floats : new boolean[] {false, true}) {
            long registers = Locations.ALLOCATABLE & (floats ? Locations.FLOAT : Locations.GENERAL);
            List<Candidate> candidates = candidates(loop, floats, inherited, before, input);
            place(admit(loop, floats, registers, candidates, wanted, inherited), loop, state);
        }
        preferences.recordLoop(loop, state.occupied());
        return state;
    }

    /** The loop's own constants, then those that an outer loop is holding. */
    private List<Integer> wantedConstants(Loop loop, RegisterState inherited) {
        List<Integer> wanted = constants.usedIn(loop);
        for (long rest = inherited.occupied(); rest != 0; rest &= rest - 1) {
            int value = inherited.valueIn(Long.numberOfTrailingZeros(rest));
            if (function.isConstant(value)
                    && constants.isHeld(value, uses.start(loop.header))
                    && !wanted.contains(value)) {
                wanted.add(value);
            }
        }
        return wanted;
    }

    private List<Candidate> candidates(
            Loop loop, boolean floats, RegisterState inherited, RegisterState before, int input) {
        int start = uses.start(loop.header);
        boolean calls = pressure.hasCall(loop);
        List<Candidate> candidates = new ArrayList<>();
        for (Phi phi : loop.header.phis) {
            int value = phi.result;
            if (function.isFloat(value) == floats) {
                int register = before.find(phi.inputs.get(input));
                boolean outlivesCall =
                        calls && (pressure.crossesCallFrom(value, loop.header) || isFedAcrossCall(phi, loop));
                candidates.add(
                        new Candidate(value, phi, register, false, true, outlivesCall, uses.distance(value, start)));
            }
        }
        IntList live = liveness.liveIn(loop.header);
        for (int i = 0; i < live.size(); i++) {
            int value = live.get(i);
            if (function.isFloat(value) == floats) {
                int register = inherited.find(value);
                boolean stored = register == NONE || inherited.isStored(register);
                boolean used = uses.isUsedIn(value, loop);
                candidates.add(new Candidate(value, null, register, stored, used, calls, uses.distance(value, start)));
            }
        }
        Collections.sort(candidates);
        return candidates;
    }

    /** Whether the phi's next value will be in a callee-saved register, which the phi had better countLeftForEntry. */
    private boolean isFedAcrossCall(Phi phi, Loop loop) {
        int next = phi.inputs.get(loop.last.successors.contains(loop.header) ? loop.last.inputIndex : 0);
        return !function.isFloat(next)
                && loop.contains(uses.blockAt(uses.definition(next)))
                && pressure.crossesCallFrom(next, loop.header);
    }

    /** Takes what the loop uses, then its constants, then the rest, for as long as there is room. */
    private List<Candidate> admit(
            Loop loop,
            boolean floats,
            long registers,
            List<Candidate> candidates,
            List<Integer> wantedConstants,
            RegisterState inherited) {
        int outliving = 0;
        for (Candidate candidate : candidates) {
            outliving += candidate.outlivesCall ? 1 : 0;
        }
        // Values that are defined inside the loop need registers too, but at most half are kept back for them.
        int room = countLeftForEntry(registers, pressure.peak(loop, floats) - candidates.size() + HEADROOM);
        int calleeSavedRoom =
                countLeftForEntry(registers & CALLEE_SAVED, pressure.peakAcrossCalls(loop, floats) - outliving);

        List<Candidate> ranked = new ArrayList<>();
        for (Candidate candidate : candidates) {
            if (candidate.used) {
                ranked.add(candidate);
            }
        }
        for (int constant : wantedConstants) {
            if (function.isFloat(constant) == floats) {
                ranked.add(new Candidate(constant, null, inherited.find(constant), true, true, false, 0));
            }
        }
        for (Candidate candidate : candidates) {
            if (!candidate.used && candidate.register != NONE) {
                ranked.add(candidate);
            }
        }
        List<Candidate> admitted = new ArrayList<>();
        for (int i = 0; i < ranked.size() && admitted.size() < room; i++) {
            if (!ranked.get(i).outlivesCall || calleeSavedRoom-- > 0) {
                admitted.add(ranked.get(i));
            }
        }
        return admitted;
    }

    private static int countLeftForEntry(long registers, int wantedInside) {
        int count = Long.bitCount(registers);
        return count - Math.clamp(wantedInside, 0, count / 2);
    }

    /** First what can stay where it is, then what needs a callee-saved register, then the rest. */
    private void place(List<Candidate> admitted, Loop loop, RegisterState state) {
        List<Candidate> moving = new ArrayList<>();
        for (Candidate candidate : admitted) {
            // A phi's register may be its input's only if the input is not live in the loop too.
            boolean taken = candidate.phi != null && isClaimedByInvariant(candidate.register, admitted);
            if (!taken && Locations.isIn(choices(candidate, state), candidate.register)) {
                put(candidate, candidate.register, loop, state);
            } else {
                moving.add(candidate.outlivesCall ? 0 : moving.size(), candidate);
            }
        }
        for (Candidate candidate : moving) {
            long choices = choices(candidate, state);
            if (choices != 0) {
                put(candidate, preferences.choose(candidate.value, choices, loop.header), loop, state);
            }
        }
    }

    private static boolean isClaimedByInvariant(int register, List<Candidate> admitted) {
        for (Candidate other : admitted) {
            if (other.phi == null && other.register == register) {
                return true;
            }
        }
        return false;
    }

    private long choices(Candidate candidate, RegisterState state) {
        return function.registersFor(candidate.value)
                & ~state.occupied()
                & (candidate.outlivesCall ? CALLEE_SAVED : -1L);
    }

    private void put(Candidate candidate, int register, Loop loop, RegisterState state) {
        state.put(register, candidate.value, candidate.stored);
        preferences.record(candidate.value, register, loop.header);
        if (candidate.phi != null) {
            candidate.phi.location = register;
        } else if (function.isConstant(candidate.value)) {
            constants.holdThrough(candidate.value, loop);
        }
    }
}
