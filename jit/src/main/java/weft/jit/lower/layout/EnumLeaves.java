package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.lower.layout.Scalars.Leaf;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.RegisterForm;
import weft.jit.types.Type;

/**
 * The leaves of an enum that has a {@link RegisterForm}: its tag, its box if it is counted, and then the references,
 * words and floats of its payload. References that the variant does not use are null.
 *
 * <p>A value that was read from memory keeps its box and leaves its payload there, so copying it to another slot
 * allocates nothing. A value that has not been stored yet has a null box. The tag is right in both cases.
 */
public final class EnumLeaves {
    /** Holds {@link Shapes#tagOf}, so leaves that are all zero are the same value as a null box. */
    public static final int TAG = 0;

    public static final int BOX = 1;

    private static final Leaf WORD = new Leaf(Primitive.I64, 0, Width.I64);
    private static final Leaf FLOAT = new Leaf(Primitive.F64, 0, Width.F64);

    private EnumLeaves() {}

    /** Whether the type's leaves in registers differ from those in memory. */
    public static boolean has(Type type) {
        return type instanceof EnumType choice && choice.registerForm() != null;
    }

    static List<Leaf> of(EnumType type) {
        RegisterForm form = Objects.requireNonNull(type.registerForm());
        List<Leaf> leaves = new ArrayList<>();
        leaves.add(WORD);
        if (type.counted()) {
            leaves.addAll(Collections.nCopies(1 + form.references(), new Leaf(type, 0, Width.REF)));
        }
        leaves.addAll(Collections.nCopies(form.words(), WORD));
        leaves.addAll(Collections.nCopies(form.floats(), FLOAT));
        return leaves;
    }

    /** For each leaf of one part of a variant's payload, its index among the enum's leaves. */
    public static List<Integer> placesOf(EnumType.Variant variant, int part) {
        RegisterForm form = Objects.requireNonNull(variant.owner().registerForm());
        int reference = variant.owner().counted() ? BOX + 1 : TAG + 1;
        int word = reference + form.references();
        int real = word + form.words();
        List<Integer> places = new ArrayList<>();
        for (Type each : variant.payload().subList(0, part + 1)) {
            places.clear();
            for (ValueType leaf : Scalars.valueTypes(each)) {
                places.add(leaf == ValueType.REF ? reference++ : leaf == ValueType.F64 ? real++ : word++);
            }
        }
        return places;
    }

    /** Of the values of an enum's leaves, those of one part of a variant's payload. */
    public static <T> List<T> ofPayload(List<T> leaves, EnumType.Variant variant, int part) {
        List<T> payload = new ArrayList<>();
        for (int place : placesOf(variant, part)) {
            payload.add(leaves.get(place));
        }
        return payload;
    }
}
