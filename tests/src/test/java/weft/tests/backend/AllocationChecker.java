package weft.tests.backend;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Phi;

/**
 * Proves an allocation right on every path, knowing nothing of how it was made. It follows which values each location
 * is certain to hold, and requires each operand to be where its instruction looks for it.
 */
final class AllocationChecker {
    private final MachineFunction function;
    private final Map<MachineBlock, Map<Integer, Set<Integer>>> entries = new HashMap<>();

    private AllocationChecker(MachineFunction function) {
        this.function = function;
    }

    /** Throws an {@link AssertionError} at the first fault. Facts only shrink, so a fault seen early is a real one. */
    static void check(MachineFunction function) {
        AllocationChecker checker = new AllocationChecker(function);
        checker.entries.put(function.entry(), new HashMap<>());
        TreeSet<Integer> work = new TreeSet<>(Set.of(0));
        while (!work.isEmpty()) {
            MachineBlock block = function.blocks.get(work.removeFirst());
            Map<Integer, Set<Integer>> held = checker.run(block);
            for (MachineBlock successor : block.successors) {
                if (checker.merge(successor, acrossEdge(held, block, successor))) {
                    work.add(successor.index);
                }
            }
        }
    }

    private Map<Integer, Set<Integer>> run(MachineBlock block) {
        Map<Integer, Set<Integer>> held = copy(entries.getOrDefault(block, Map.of()));
        for (MachineInstruction instruction : block.instructions) {
            for (int i = 0; i < instruction.operands.length; i++) {
                int value = instruction.operands[i];
                int location = instruction.operandLocations[i];
                require(contents(held, location).contains(value), block, "value " + value + " is not in " + location);
                require(instruction.hasFixedOperands() || fits(value, location), block, "an operand is misplaced");
            }
            switch (instruction.operation) {
                case Operation.Move move -> write(held, move.to(), contents(held, move.from()), block);
                case Operation.Make make -> write(held, make.to(), Set.of(make.constant()), block);
                case Operation.Call _ -> held.keySet().removeIf(location -> !survivesCall(location));
                default -> held.keySet().removeAll(Set.of(Locations.SCRATCH, Locations.FLOAT_SCRATCH));
            }
            for (int i = 0; i < instruction.results.length; i++) {
                int value = instruction.results[i];
                require(fits(value, instruction.resultLocations[i]), block, "a result is misplaced");
                held.values().forEach(values -> values.remove(value));
                write(held, instruction.resultLocations[i], Set.of(value), block);
            }
        }
        return held;
    }

    private boolean fits(int value, int location) {
        return value == location || Locations.isIn(function.registersFor(value), location);
    }

    private static boolean survivesCall(int location) {
        return Locations.isRegister(location)
                ? Locations.isIn(Locations.CALLEE_SAVED, location)
                : !Locations.isOutgoing(location);
    }

    private static Set<Integer> contents(Map<Integer, Set<Integer>> held, int location) {
        boolean pinned = location == Locations.CONTEXT || location == Locations.ZERO;
        return pinned ? Set.of(location) : held.getOrDefault(location, Set.of());
    }

    private void write(Map<Integer, Set<Integer>> held, int location, Set<Integer> values, MachineBlock block) {
        boolean unsaved = Locations.isIn(Locations.CALLEE_SAVED & ~function.savedRegisters, location);
        require(!unsaved, block, "register " + location + " is written but not saved");
        held.put(location, new HashSet<>(values));
    }

    /** Whatever holds a phi's input holds the phi, and nothing holds the phi's earlier value. */
    private static Map<Integer, Set<Integer>> acrossEdge(
            Map<Integer, Set<Integer>> before, MachineBlock from, MachineBlock to) {
        Map<Integer, Set<Integer>> after = copy(before);
        int edge = to.predecessors.indexOf(from);
        after.forEach((location, values) -> {
            for (Phi phi : to.phis) {
                if (contents(before, location).contains(phi.inputs.get(edge))) {
                    values.add(phi.result);
                } else {
                    values.remove(phi.result);
                }
            }
        });
        return after;
    }

    /** Answers whether less is now known at the start of {@code block}. */
    private boolean merge(MachineBlock block, Map<Integer, Set<Integer>> arriving) {
        Map<Integer, Set<Integer>> known = entries.putIfAbsent(block, arriving);
        if (known == null) {
            return true;
        }
        boolean changed = false;
        for (Map.Entry<Integer, Set<Integer>> entry : known.entrySet()) {
            changed |= entry.getValue().retainAll(contents(arriving, entry.getKey()));
        }
        return changed;
    }

    private static Map<Integer, Set<Integer>> copy(Map<Integer, Set<Integer>> held) {
        Map<Integer, Set<Integer>> copy = new HashMap<>();
        held.forEach((location, values) -> copy.put(location, new HashSet<>(values)));
        return copy;
    }

    private static void require(boolean condition, MachineBlock block, String fault) {
        if (!condition) {
            throw new AssertionError("in block " + block.index + ", " + fault);
        }
    }
}
