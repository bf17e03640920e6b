package weft.jit.lower.layout;

import weft.jit.abi.RuntimeClass;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.Type;

/**
 * Where the tables of methods are in a class's descriptor. After the {@code TypeInfo} comes a direct-mapped cache of
 * interface methods, the shortcuts, and then the virtual table.
 */
public final class MethodTables {
    /**
     * A shortcut is an interface's descriptor and the address of one of its methods. Its index tells which method that
     * is.
     */
    private static final int SHORTCUT_BYTES = 2 * Type.WORD;

    private static final int SHORTCUTS = 16;

    private MethodTables() {}

    /** The room for all of the shortcuts. */
    public static int shortcutBytes() {
        return SHORTCUTS * SHORTCUT_BYTES;
    }

    /** Where in a descriptor the address of a virtual method is. */
    public static int virtualOffset(Program program, int slot) {
        return program.classNamed(RuntimeClass.TYPE_INFO).instanceSize()
                + SHORTCUTS * SHORTCUT_BYTES
                + slot * Type.WORD;
    }

    /** Where in a descriptor the shortcut to an interface's method may be, or -1 if the method never has one. */
    public static int shortcutOffset(Program program, ClassType owner, int slot) {
        int index = Math.floorMod(owner.symbol().hashCode() + slot, SHORTCUTS);
        return slot < SHORTCUTS
                ? program.classNamed(RuntimeClass.TYPE_INFO).instanceSize() + index * SHORTCUT_BYTES
                : -1;
    }
}
