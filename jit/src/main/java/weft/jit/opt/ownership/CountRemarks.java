package weft.jit.opt.ownership;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Remarks;

/**
 * Says what became of a count, if the function is taking {@link Remarks}. Values are described and not numbered, since a
 * pass changes the numbers.
 */
public final class CountRemarks {
    private CountRemarks() {}

    /** @param acquisition a retain, a counted load, or the making of an object */
    public static void removed(Instruction acquisition, Rule rule) {
        Remarks remarks = acquisition.block().function().remarks();
        if (remarks != null) {
            remarks.add(acquisition, "removed " + countOf(acquisition) + " (" + rule.word() + "): " + rule.reason());
        }
    }

    static void kept(Instruction acquisition, @Nullable Instruction obstacle) {
        Remarks remarks = acquisition.block().function().remarks();
        if (remarks != null) {
            String reason = obstacle == null
                    ? "it is passed on, or no rule pairs it with its releases"
                    : "it may be needed at " + operation(obstacle) + Remarks.placeOf(obstacle, " on ");
            remarks.add(acquisition, "kept " + countOf(acquisition) + ": " + reason);
        }
    }

    private static String countOf(Instruction acquisition) {
        return acquisition.op() == Op.RETAIN
                ? "the retain of " + describe(acquisition.operand(0))
                : (acquisition.op() == Op.LOAD_REF ? "the count of " : "the counts of ") + describe(acquisition);
    }

    private static String describe(Instruction value) {
        return switch (value.op()) {
            case PARAMETER -> "parameter " + value.immediate();
            case CONSTANT -> "null";
            case ADDRESS -> "@" + value.symbol();
            case PHI -> "a variable";
            case NEW, MAKE -> "a new " + value.symbol();
            case LOAD, LOAD_REF -> describe(value.access().alias(), value.operand(0));
            default -> "the result of " + operation(value);
        };
    }

    private static String describe(Alias slot, Instruction base) {
        return switch (slot.kind()) {
            case FIELD, GLOBAL -> slot.name();
            case ELEMENT -> "an element of type " + slot.name();
            case IMMUTABLE -> "a part of " + describe(base);
            case RAW -> "a ref variable";
        };
    }

    private static String operation(Instruction it) {
        return "`" + it.op().name().toLowerCase(Locale.ROOT) + (it.hasSymbol() ? " $" + it.symbol() : "") + "`";
    }
}
