package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeClass;
import weft.jit.ir.Detail;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Type;

/**
 * Where the fields of each kind of object are: instances, variants of enums, closures and the cells of captured
 * variables.
 */
public final class Shapes {
    public static final int TAG = Abi.FIRST_FIELD.bytes;

    private Shapes() {}

    /** Whether closures share the variable itself, where they would otherwise copy its value. */
    public static boolean livesInCell(Local local) {
        return local.captured() && local.reassigned() && !local.ref();
    }

    /** Whether an enum's objects carry a tag, which they need once more than one variant is not null. */
    public static boolean isTagged(EnumType type) {
        return type.variants().size() - (type.nullVariant() == null ? 0 : 1) > 1;
    }

    /**
     * Whether it is an {@code Option} of an object, whose {@code Some} has that object for its box. {@code Some(null)} has
     * the static object of {@code None}, which null leaves free.
     */
    public static boolean isOwnBox(EnumType type) {
        if (!type.isInstanceOf(RuntimeClass.OPTION) || !EnumLeaves.has(type)) {
            return false;
        }
        Type payload = type.arguments().getFirst();
        return payload.counted() && !(payload instanceof EnumType);
    }

    public static boolean isNull(EnumType.Variant variant) {
        EnumType.Variant none = variant.owner().nullVariant();
        return none != null && none.index() == variant.index();
    }

    /**
     * The word that tells a variant from the others, and which its object holds if the enum {@linkplain #isTagged is
     * tagged}. With {@link EnumLeaves} it is zero for null, so that one load which answers zero for a null box finds it.
     */
    public static int tagOf(EnumType.Variant variant) {
        EnumType type = variant.owner();
        if (type.hasPayloads() && !isTagged(type)) {
            return isNull(variant) ? 0 : 1;
        }
        return !EnumLeaves.has(type) ? variant.index() : isNull(variant) ? 0 : variant.index() + 1;
    }

    public static int payloadOffset(EnumType.Variant variant, int index) {
        int offset = TAG + (isTagged(variant.owner()) ? Type.WORD : 0);
        for (Type earlier : variant.payload().subList(0, index)) {
            offset += Scalars.bytesInWords(earlier);
        }
        return offset;
    }

    public static Packing ofVariant(EnumType.Variant variant) {
        Packing packing = new Packing();
        if (isTagged(variant.owner())) {
            packing.addWord(ValueType.I64, false);
        }
        for (Type part : variant.payload()) {
            packing.add(part, true);
        }
        return packing;
    }

    /** A closure holds its code, then for each capture a value, a cell, or the words of a {@code ref}. */
    public static Packing ofClosure(Body closure) {
        Packing packing = new Packing();
        packing.addWord(ValueType.I64, false);
        for (Local capture : closure.captures()) {
            // The variable that a borrowed capture is copied from keeps an enum's payload alive, but may have no box.
            boolean owned = !capture.isBorrowedBy(closure.routine()) || EnumLeaves.has(capture.type());
            if (capture.ref()) {
                for (ValueType word : Scalars.ofParameter(capture.type(), true)) {
                    packing.addWord(word, false);
                }
            } else if (livesInCell(capture)) {
                packing.addWord(ValueType.REF, owned || !capture.type().counted());
            } else {
                packing.add(capture.type(), owned);
            }
        }
        return packing;
    }

    public static Detail.Shape cellShape(Type content) {
        List<Detail.Field> fields = new ArrayList<>();
        addFields(content, Abi.CELL_VALUE.bytes, true, fields);
        return new Detail.Shape(Abi.CELL_VALUE.bytes + Scalars.bytesInWords(content), false, false, fields);
    }

    /** The offsets of a value's references, from its start. */
    public static List<Integer> references(Type type) {
        List<Integer> offsets = new ArrayList<>();
        if (type.holdsReferences()) {
            for (Scalars.Leaf leaf : Scalars.inMemory(type)) {
                if (leaf.type().counted()) {
                    offsets.add(leaf.offset());
                }
            }
        }
        return offsets;
    }

    static void addFields(Type type, int offset, boolean owned, List<Detail.Field> fields) {
        for (Scalars.Leaf leaf : Scalars.inMemory(type)) {
            fields.add(new Detail.Field(
                    offset + leaf.offset(), leaf.width(), owned && leaf.type().counted()));
        }
    }

    /**
     * Lists the fields in the order of their release: the most derived class's first. An object with a {@code dispose}
     * ends in an {@code rt.Maker}, which the allocator fills in.
     */
    public static Detail.Shape classShape(ClassType type, Program program) {
        List<Detail.Field> fields = new ArrayList<>();
        for (ClassType level = type; level != null; level = level.base()) {
            for (Field field : level.fields()) {
                if (field.embedded()) {
                    addEmbedded(field, fields);
                } else {
                    addFields(field.type(), field.offset(), true, fields);
                }
            }
        }
        int size = type.instanceSize();
        boolean disposes = program.virtualTables(type).dispose() != null;
        if (disposes) {
            size = Math.ceilDiv(size, Type.WORD) * Type.WORD
                    + program.classNamed(RuntimeClass.MAKER).instanceSize();
        }
        return new Detail.Shape(size, !type.library(), disposes, fields);
    }

    private static void addEmbedded(Field field, List<Detail.Field> fields) {
        int end = field.offset() + field.size();
        int at = field.offset();
        while (at < end) {
            Width piece = at % Type.WORD == 0 && end - at >= Type.WORD ? Width.I64 : Width.U8;
            fields.add(new Detail.Field(at, piece, false));
            at += piece.bytes();
        }
    }
}
