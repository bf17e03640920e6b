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
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * Where the fields of each kind of object are: instances, variants of enums, closures and the cells of captured
 * variables.
 */
public final class Shapes {
    public static final int TAG = Abi.FIRST_FIELD.bytes;

    /** One word of a variant or a closure. */
    private record Word(Width width, boolean counted) {
        static final Word SCALAR = new Word(Width.I64, false);
        static final Word OWNED = new Word(Width.REF, true);
        static final Word BORROWED = new Word(Width.REF, false);

        static Word of(Type type) {
            return new Word(Width.of(Scalars.valueType(type)), type.counted());
        }
    }

    private Shapes() {}

    /** Whether closures share the variable itself, where they would otherwise copy its value. */
    public static boolean livesInCell(Local local) {
        return local.captured() && local.reassigned() && !local.ref();
    }

    /** Whether an enum's objects carry a tag, which they need once more than one variant is not null. */
    public static boolean isTagged(EnumType type) {
        return type.variants().size() - (type.nullVariant() == null ? 0 : 1) > 1;
    }

    public static boolean isNull(EnumType.Variant variant) {
        EnumType.Variant none = variant.owner().nullVariant();
        return none != null && none.index() == variant.index();
    }

    public static int payloadOffset(EnumType.Variant variant, int index) {
        return Abi.FIRST_FIELD.bytes + Type.WORD * (isTagged(variant.owner()) ? index + 1 : index);
    }

    public static Detail.Shape variantShape(EnumType.Variant variant) {
        List<Word> words = new ArrayList<>();
        if (isTagged(variant.owner())) {
            words.add(Word.SCALAR);
        }
        for (Type part : variant.payload()) {
            words.add(Word.of(part));
        }
        return shapeOfWords(TAG, words);
    }

    /** A closure holds its code, then for each capture a value, a cell, or the words of a {@code ref}. */
    public static Detail.Shape closureShape(Body closure) {
        List<Word> words = new ArrayList<>();
        words.add(Word.SCALAR);
        for (Local capture : closure.captures()) {
            if (capture.ref()) {
                for (ValueType word : Scalars.ofParameter(capture.type(), true)) {
                    words.add(new Word(Width.of(word), false));
                }
            } else if (capture.type().counted() && capture.isBorrowedBy(closure.routine())) {
                words.add(Word.BORROWED);
            } else {
                words.add(livesInCell(capture) ? Word.OWNED : Word.of(capture.type()));
            }
        }
        return shapeOfWords(Abi.CLOSURE_CODE.bytes, words);
    }

    public static Detail.Shape cellShape(Type content) {
        Detail.Field value = new Detail.Field(Abi.CELL_VALUE.bytes, Scalars.width(content), content.counted());
        return new Detail.Shape(Abi.CELL_VALUE.bytes + Type.WORD, false, false, List.of(value));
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
                } else if (field.type() != Primitive.VOID) {
                    fields.add(new Detail.Field(
                            field.offset(),
                            Scalars.width(field.type()),
                            field.type().counted()));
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

    private static Detail.Shape shapeOfWords(int start, List<Word> words) {
        List<Detail.Field> fields = new ArrayList<>(words.size());
        int offset = start;
        for (Word word : words) {
            fields.add(new Detail.Field(offset, word.width(), word.counted()));
            offset += Type.WORD;
        }
        return new Detail.Shape(offset, false, false, fields);
    }
}
