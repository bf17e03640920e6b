package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.NONE;

import java.util.Arrays;
import java.util.List;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.ir.Position;

/** Turns copies that happen at once into moves that happen one after another. */
final class MoveSequence {
    private final int[] homes;

    /** By location: where its new contents come from, and how many pending moves still read its old ones. */
    private int[] sources = new int[0];

    private int[] readers = new int[0];
    private final IntList targets = new IntList();

    MoveSequence(int[] homes) {
        this.homes = homes;
    }

    void append(List<Copy> copies, Position position, List<MachineInstruction> out) {
        targets.clear();
        for (Copy copy : copies) {
            int from = copy.from() == Copy.HOME ? homes[copy.source()] : copy.from();
            int to = destination(copy);
            if (from != Copy.REMATERIALISED && from != to) {
                reserve(Math.max(from, to));
                sources[to] = from;
                readers[from]++;
                targets.add(to);
            }
        }
        for (int i = 0; i < targets.size(); i++) {
            fillChain(targets.get(i), position, out);
        }
        for (int i = 0; i < targets.size(); i++) {
            if (sources[targets.get(i)] != NONE) {
                breakCycle(targets.get(i), position, out);
            }
        }
        // Constants read nothing, so they can wait until every register has been read.
        for (Copy copy : copies) {
            if (copy.from() == Copy.REMATERIALISED) {
                out.add(new MachineInstruction(new Operation.Make(copy.source(), destination(copy)), position));
            }
        }
    }

    private int destination(Copy copy) {
        return copy.to() == Copy.HOME ? homes[copy.target()] : copy.to();
    }

    private void reserve(int location) {
        if (location >= sources.length) {
            int known = sources.length;
            sources = Arrays.copyOf(sources, Math.max(Locations.REGISTER_COUNT, 2 * location));
            readers = Arrays.copyOf(readers, sources.length);
            Arrays.fill(sources, known, sources.length, NONE);
        }
    }

    /** Fills {@code first} if nothing still reads it, then the location that this frees, and so on. */
    private void fillChain(int first, Position position, List<MachineInstruction> out) {
        int to = first;
        while (sources[to] != NONE && readers[to] == 0) {
            int from = sources[to];
            out.add(new MachineInstruction(new Operation.Move(from, to), position));
            sources[to] = NONE;
            readers[from]--;
            to = from;
        }
    }

    private void breakCycle(int to, Position position, List<MachineInstruction> out) {
        int from = sources[to];
        int scratch = Locations.isFloat(from) ? Locations.FLOAT_SCRATCH : Locations.SCRATCH;
        out.add(new MachineInstruction(new Operation.Move(from, scratch), position));
        sources[to] = scratch;
        readers[scratch]++;
        readers[from]--;
        fillChain(from, position, out);
    }
}
