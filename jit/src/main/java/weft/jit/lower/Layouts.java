package weft.jit.lower;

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
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** How values are held in registers and in objects. */
final class Layouts {
    static final int TAG = Abi.FIRST_FIELD.bytes;

    /** Ends the search through generic enums that name ever larger instances of themselves. */
    private static final int MOST_ENUMS_EXAMINED = 32;

    /** One word of a variant or a closure. */
    private record Word(Width width, boolean counted) {
        static final Word SCALAR = new Word(Width.I64, false);
        static final Word OWNED = new Word(Width.REF, true);
        static final Word BORROWED = new Word(Width.REF, false);

        static Word of(Type type) {
            return new Word(Width.of(valueType(type)), type.counted());
        }
    }

    private Layouts() {}

    /** A variable or argument of type void, which only generic code has, is a word that is always zero. */
    static ValueType valueType(Type type) {
        return type.counted() ? ValueType.REF : type == Primitive.F64 ? ValueType.F64 : ValueType.I64;
    }

    static ValueType resultType(Type type) {
        return type == Primitive.VOID ? ValueType.VOID : valueType(type);
    }

    static Width width(Type type) {
        if (!(type instanceof Primitive primitive)) {
            return Width.of(valueType(type));
        }
        return switch (primitive) {
            case I8 -> Width.I8;
            case I16 -> Width.I16;
            case I32 -> Width.I32;
            case U8, BOOL -> Width.U8;
            case U16 -> Width.U16;
            case U32 -> Width.U32;
            case F64 -> Width.F64;
            case STR -> Width.REF;
            case I64, U64, UPTR, VOID, NULL -> Width.I64;
        };
    }

    /** The words that a routine takes: its closure, then each parameter, with an owner after a counted {@code ref}. */
    static List<ValueType> parameterTypes(Routine routine) {
        List<ValueType> words = new ArrayList<>();
        if (routine.is(Routine.Trait.CLOSURE)) {
            words.add(ValueType.REF);
        }
        for (FunctionType.Parameter parameter : routine.type().parameters()) {
            words.add(parameter.ref() ? ValueType.I64 : valueType(parameter.type()));
            if (parameter.ref() && parameter.type().counted()) {
                words.add(ValueType.REF);
            }
        }
        return words;
    }

    /** Whether closures share the variable itself, where they would otherwise copy its value. */
    static boolean livesInCell(Local local) {
        return local.captured() && local.reassigned() && !local.ref();
    }

    /** Whether its values can never reach an instance of a class, and so neither a {@code dispose} nor a cycle. */
    static boolean isInert(Type type) {
        return isInert(type, new ArrayList<>());
    }

    private static boolean isInert(Type type, List<EnumType> seen) {
        if (!type.counted() || type == Primitive.STR) {
            return true;
        }
        if (type instanceof ArrayType array) {
            // An enum that holds an array of itself can be made to hold itself.
            boolean mayCycle = array.element() instanceof EnumType element && element.counted();
            return !mayCycle && isInert(array.element(), seen);
        }
        if (!(type instanceof EnumType choice) || seen.size() > MOST_ENUMS_EXAMINED) {
            return false;
        }
        if (seen.contains(choice)) {
            return true;
        }
        seen.add(choice);
        for (EnumType.Variant variant : choice.variants()) {
            for (Type part : variant.payload()) {
                if (!isInert(part, seen)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether an enum's objects carry a tag, which they need once more than one variant is not null. */
    static boolean isTagged(EnumType type) {
        return type.variants().size() - (type.nullVariant() == null ? 0 : 1) > 1;
    }

    static boolean isNull(EnumType.Variant variant) {
        EnumType.Variant none = variant.owner().nullVariant();
        return none != null && none.index() == variant.index();
    }

    static int payloadOffset(EnumType.Variant variant, int index) {
        return Abi.FIRST_FIELD.bytes + Type.WORD * (isTagged(variant.owner()) ? index + 1 : index);
    }

    static Detail.Shape variantShape(EnumType.Variant variant) {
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
    static Detail.Shape closureShape(Body closure) {
        List<Word> words = new ArrayList<>();
        words.add(Word.SCALAR);
        for (Local capture : closure.captures()) {
            if (capture.ref()) {
                words.addAll(capture.type().counted() ? List.of(Word.SCALAR, Word.BORROWED) : List.of(Word.SCALAR));
            } else if (capture.type().counted() && capture.isBorrowedBy(closure.routine())) {
                words.add(Word.BORROWED);
            } else {
                words.add(livesInCell(capture) ? Word.OWNED : Word.of(capture.type()));
            }
        }
        return shapeOfWords(Abi.CLOSURE_CODE.bytes, words);
    }

    static Detail.Shape cellShape(Type content) {
        Detail.Field value = new Detail.Field(Abi.CELL_VALUE.bytes, width(content), content.counted());
        return new Detail.Shape(Abi.CELL_VALUE.bytes + Type.WORD, false, false, List.of(value));
    }

    /**
     * Lists the fields in the order of their release: the most derived class's first. An object with a {@code dispose}
     * ends in an {@code rt.Maker}, which the allocator fills in.
     */
    static Detail.Shape classShape(ClassType type, Program program) {
        List<Detail.Field> fields = new ArrayList<>();
        for (ClassType level = type; level != null; level = level.base()) {
            for (Field field : level.fields()) {
                if (field.embedded()) {
                    addEmbedded(field, fields);
                } else if (field.type() != Primitive.VOID) {
                    fields.add(new Detail.Field(
                            field.offset(), width(field.type()), field.type().counted()));
                }
            }
        }
        int size = type.instanceSize();
        boolean disposes = program.behaviour(type).dispose() != null;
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
