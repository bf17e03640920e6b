package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.ir.Detail;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.types.Type;

/** The layout of an object that never changes, a variant or a closure. Each of its values starts on a word. */
public final class Packing {
    /**
     * Where one leaf of a value lies.
     *
     * @param owned whether the object has counts on the references there
     * @param large the value's type, if the leaf is the address of a large value, all of which lies here
     */
    public record Slot(
            int offset,
            Width width,
            boolean owned,
            @Nullable Type large) {}

    private final List<Slot> slots = new ArrayList<>();
    private int end = Abi.FIRST_FIELD.bytes;

    Packing() {}

    void addWord(ValueType type, boolean owned) {
        slots.add(new Slot(end, Width.of(type), owned, null));
        end += Type.WORD;
    }

    void add(Type type, boolean owned) {
        Type large = Scalars.isLarge(type) ? type : null;
        for (Scalars.Leaf leaf : Scalars.leavesInWords(type)) {
            slots.add(new Slot(
                    end + leaf.offset(), leaf.width(), owned && leaf.type().holdsReferences(), large));
        }
        end += Scalars.bytesInWords(type);
    }

    public List<Slot> slots() {
        return slots;
    }

    public boolean holdsLargeValue() {
        for (Slot slot : slots) {
            if (slot.large() != null) {
                return true;
            }
        }
        return false;
    }

    public Detail.Shape shape() {
        List<Detail.Field> fields = new ArrayList<>(slots.size());
        for (Slot slot : slots) {
            if (slot.large() == null) {
                fields.add(new Detail.Field(slot.offset(), slot.width(), slot.owned()));
            } else {
                Shapes.addFields(slot.large(), slot.offset(), slot.owned(), fields);
            }
        }
        return new Detail.Shape(end, false, false, fields);
    }
}
