package weft.jit.ir.ownership;

import weft.jit.ir.Instruction;
import weft.jit.ir.Printer;

/** A fault in the counts of one value, on its way to {@link OwnershipVerifier}, which words it. */
final class Miscount extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Instruction value;
    private final transient Instruction place;

    /** @param fault what is wrong with the value, as the rest of a sentence that starts with its name */
    Miscount(Instruction value, String fault, Instruction place) {
        super(fault);
        this.value = value;
        this.place = place;
    }

    String describe(Printer.Names names) {
        return names.of(value) + " " + getMessage() + ", at `" + names.lineOf(place) + "` in " + place.block();
    }
}
