package weft.jit.code;

import java.util.ArrayList;
import java.util.List;

/**
 * What an unwinder needs to know of a frame. x29 points to the record of the caller's x29 and the return address.
 *
 * <p>The saved registers lie in consecutive words from {@link #SAVE_AREA} bytes above x29: the general ones in
 * ascending order, then the floating-point ones in ascending order.
 *
 * @param savedGeneral bit n is set if xn is saved; only x19 to x27 can be
 * @param savedFloat bit n is set if dn is saved; only d8 to d15 can be
 * @param bytesBelow x29 minus sp, at every site and landing pad
 */
public record Frame(int savedGeneral, int savedFloat, int bytesBelow) {
    /** A frame that is only its record; also stands for a function that has no frame, and so no sites. */
    public static final Frame BARE = new Frame(0, 0, 0);

    public static final int SAVE_AREA = 16;

    /** One saved register, {@code offset} bytes above x29. */
    public record Saved(int number, boolean floating, int offset) {}

    public List<Saved> saved() {
        var all = new ArrayList<Saved>();
        long both = Integer.toUnsignedLong(savedGeneral) | (long) savedFloat << 32;
        for (; both != 0; both &= both - 1) {
            int bit = Long.numberOfTrailingZeros(both);
            all.add(new Saved(bit % 32, bit >= 32, SAVE_AREA + all.size() * Long.BYTES));
        }
        return all;
    }
}
