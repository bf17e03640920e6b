package weft.jit.code;

import weft.jit.ir.Interruption;
import weft.jit.ir.Position;

/**
 * A call, as the unwinder and backtraces see it. The call of the prologue's stack check has no site, because there is
 * no frame yet.
 *
 * @param returnOffset the offset after the call, which is always inside the function
 * @param landingPad where unwinding resumes, with x29, sp and the callee-saved registers as they were at the call; or
 *     {@link #NO_LANDING_PAD}
 * @param interruption what the runtime may do while this call is under way
 */
public record Site(int returnOffset, int landingPad, Position position, Interruption interruption) {
    public static final int NO_LANDING_PAD = -1;

    public boolean hasLandingPad() {
        return landingPad != NO_LANDING_PAD;
    }
}
