package weft.jit.arm64.isa;

/** A value that fills one field of an instruction. */
public interface Operand {
    /** The field's contents. A negative number is cut to the field's width. */
    int bits();

    /** An enum whose constants are declared in the order of their encodings. */
    interface Numbered extends Operand {
        int ordinal();

        @Override
        default int bits() {
            return ordinal();
        }
    }
}
