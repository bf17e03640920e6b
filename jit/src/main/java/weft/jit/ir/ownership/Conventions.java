package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/**
 * What each operation does to the counts that its function holds. An operand that is not listed is borrowed: it must
 * live through the operation, and keeps its counts. So are all the arguments of a call, and so a parameter arrives
 * with no count. {@link Balance} has the convention of phis.
 */
final class Conventions {
    /** The function gains {@code counts} on the value, or gives them up if that is negative. */
    record Change(Instruction value, int counts) {}

    private Conventions() {}

    /** Whether its result is a reference that comes with one count. */
    static boolean answersOwned(Instruction it) {
        return it.type() == ValueType.REF
                && switch (it.op()) {
                    case CALL, CALL_INDIRECT, RESULT, LOAD_REF, SWAP_REF, NEW, MAKE, ADOPT, VIEW -> true;
                    default -> false;
                };
    }

    /**
     * What happens to the operands when it completes. A frame slot counts as a value too, held while a reference is in
     * it, because the function must empty it before it leaves.
     */
    static List<Change> onCompleting(Instruction it) {
        return switch (it.op()) {
            case RETAIN -> List.of(new Change(it.operand(0), 1));
            case RELEASE, RELEASE_INERT, RELEASE_QUIET, GIVE -> List.of(new Change(it.operand(0), -1));
            case RETURN -> givingUp(List.of(it.operands()));
            case SWAP_REF -> List.of(new Change(it.operand(1), -1));
            case STORE -> it.access().width() == Width.REF ? moveInto(it.operand(0), it.operand(1), 1) : List.of();
            case TAKE -> moveInto(it.operand(0), it.operand(1), -1);
            case MAKE -> givingUp(countedFields(it));
            default -> List.of();
        };
    }

    private static List<Change> givingUp(List<Instruction> values) {
        List<Change> changes = new ArrayList<>();
        for (Instruction value : values) {
            changes.add(new Change(value, -1));
        }
        return changes;
    }

    /** What has happened to the operands by the time that it frees anything, or unwinds. */
    static List<Change> onStarting(Instruction it) {
        return it.op().isRelease() ? onCompleting(it) : List.of();
    }

    static List<Instruction> countedFields(Instruction make) {
        List<Instruction> fields = new ArrayList<>();
        for (int i = 0; i < make.operandCount(); i++) {
            if (make.shape().fields().get(i).counted()) {
                fields.add(make.operand(i));
            }
        }
        return fields;
    }

    private static List<Change> moveInto(Instruction holder, Instruction value, int counts) {
        Change given = new Change(value, -counts);
        return holder.op() == Op.FRAME_SLOT ? List.of(given, new Change(holder, counts)) : List.of(given);
    }
}
