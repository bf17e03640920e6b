package weft.jit.code;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;

/**
 * What an unwinder needs to know of a frame. x29 points to the record of the caller's x29 and the return address.
 *
 * <p>The saved registers lie in consecutive words from {@link Abi#FRAME_SAVES} bytes above x29, in ascending order.
 *
 * @param savedGeneral bit n is set if xn is saved; only x19 to x27 can be
 * @param bytesBelow x29 minus sp, at every site and landing pad
 */
public record Frame(int savedGeneral, int bytesBelow) {
    /** A frame that is only its record; also stands for a function that has no frame, and so no sites. */
    public static final Frame BARE = new Frame(0, 0);

    /** One saved register, {@code offset} bytes above x29. */
    public record Saved(int number, int offset) {}

    public List<Saved> saved() {
        var all = new ArrayList<Saved>();
        for (int left = savedGeneral; left != 0; left &= left - 1) {
            all.add(new Saved(Integer.numberOfTrailingZeros(left), Abi.FRAME_SAVES.bytes + all.size() * Long.BYTES));
        }
        return all;
    }
}
