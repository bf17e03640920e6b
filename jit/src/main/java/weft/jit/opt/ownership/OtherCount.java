package weft.jit.opt.ownership;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;

/**
 * The guarantee for a retain: the object was alive before it, through another count on it or on its {@linkplain
 * Owners#ownerOf owner}. If that is the caller's count, it lasts through the whole function. If it is this function's, no
 * callee can touch it, so it lasts until the function itself releases it, gives it to raw code or stores it.
 *
 * <p>A store is not quite the end. In {@code retain x; swap_ref slot, x; release x} the retain and the release can both go,
 * and the other count moves into the slot. Other code may empty the slot, so from the store on the object is only as safe
 * as one that was {@linkplain NothingFreed read from there without a count}.
 */
final class OtherCount implements Guarantee {
    private final Instruction object;
    private final Instruction owner;

    /** The store on this path that may have moved the other count into a slot. */
    private @Nullable Instruction store;

    /**
     * Whether the value that the store replaced has been released since. That release may free objects, this one too if
     * another processor has emptied the slot. So it is allowed only when the object's own release comes next.
     */
    private boolean oldValueReleased;

    private boolean moved;

    OtherCount(Instruction object) {
        this.object = object;
        owner = Owners.ownerOf(object);
    }

    /** False for a reference that was read from a slot, where it is not known whose count keeps it alive. */
    boolean applies() {
        return Owners.isIndependent(owner) || owner.op() == Op.PHI || owner.op() == Op.MAKE;
    }

    /** The rule that has let the count go, once the whole span has been seen. */
    Rule rule() {
        return owner.op() == Op.PARAMETER ? Rule.PARAMETER : moved ? Rule.MOVED : Rule.OTHER_COUNT;
    }

    @Override
    public boolean endsAt(Instruction it) {
        if (it.op() == Op.RETAIN && it.operand(0) == object) {
            // The next release belongs with that retain.
            return true;
        }
        if (owner.op() == Op.PARAMETER) {
            return false;
        }
        if (oldValueReleased) {
            return true;
        }
        if (it.op() == Op.SWAP_REF || (it.op() == Op.STORE && it.access().width() == Width.REF)) {
            return endsAtStore(it);
        }
        if (store != null) {
            return endsAfterStore(it);
        }
        return (it.op().isRelease() || it.op().convertsCount()) && Owners.maySustain(it.operand(0), owner);
    }

    private boolean endsAtStore(Instruction it) {
        if (store != null) {
            // A swap may take the object out of its slot again. A plain store only ever fills an empty one.
            return it.op() == Op.SWAP_REF;
        }
        if (Owners.maySustain(it.operand(1), owner)) {
            store = it;
            moved |= it.operand(1) == object;
        }
        return false;
    }

    private boolean endsAfterStore(Instruction it) {
        return switch (it.op()) {
            case RETAIN -> Owners.maySustain(it.operand(0), owner);
            case RELEASE_INERT -> {
                oldValueReleased = true;
                yield it.operand(0) != store;
            }
            default -> NothingFreed.endangersUncounted(it);
        };
    }

    @Override
    public boolean dependsOnPath() {
        return store != null;
    }

    @Override
    public void endPath() {
        store = null;
        oldValueReleased = false;
    }
}
