package weft.jit.arm64.regalloc;

import weft.jit.arm64.machine.Locations;

/**
 * What the registers hold at one point. A value is in at most one of them. A live variable that is in none is in its
 * home slot.
 */
final class RegisterState {
    private final int[] values;
    private long occupied;

    /** The registers whose value is in its home slot as well. */
    private long stored;

    RegisterState() {
        values = new int[Locations.REGISTER_COUNT];
    }

    RegisterState(RegisterState other) {
        values = other.values.clone();
        occupied = other.occupied;
        stored = other.stored;
    }

    long occupied() {
        return occupied;
    }

    boolean isFree(int register) {
        return Locations.isIn(Locations.ALLOCATABLE & ~occupied, register);
    }

    int valueIn(int register) {
        return values[register];
    }

    boolean isStored(int register) {
        return (stored & Locations.bit(register)) != 0;
    }

    /** The register that holds {@code value}, or {@link Locations#NONE}. */
    int find(int value) {
        for (long rest = occupied; rest != 0; rest &= rest - 1) {
            int register = Long.numberOfTrailingZeros(rest);
            if (values[register] == value) {
                return register;
            }
        }
        return Locations.NONE;
    }

    /** Where to read {@code value} from: its register, else {@link Copy#HOME} or {@link Copy#REMATERIALISED}. */
    int source(int value, boolean isConstant) {
        int register = Locations.isRegister(value) ? value : find(value);
        if (register != Locations.NONE) {
            return register;
        }
        return isConstant ? Copy.REMATERIALISED : Copy.HOME;
    }

    void put(int register, int value, boolean isStored) {
        long bit = Locations.bit(register);
        values[register] = value;
        occupied |= bit;
        stored = isStored ? stored | bit : stored & ~bit;
    }

    void move(int from, int to) {
        put(to, values[from], isStored(from));
        free(from);
    }

    void free(int register) {
        occupied &= ~Locations.bit(register);
    }
}
