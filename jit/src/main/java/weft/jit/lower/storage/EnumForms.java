package weft.jit.lower.storage;

import static weft.jit.lower.layout.EnumLeaves.BOX;
import static weft.jit.lower.layout.EnumLeaves.TAG;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.lower.layout.EnumLeaves;
import weft.jit.lower.layout.Packing;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.types.EnumType;
import weft.jit.types.Type;

/**
 * Converts between an enum's {@linkplain EnumLeaves leaves in registers} and its {@linkplain Scalars#stored stored}
 * form. A value of any other type has only one form, and is answered as it is.
 */
public final class EnumForms {
    private final Builder code;
    private final SymbolTable symbols;
    private final CleanUpStack cleanUps;
    private final Ownership ownership;
    private final Interruption interruption;

    /** @param interruption what may happen while a box is allocated */
    public EnumForms(
            Builder code, SymbolTable symbols, CleanUpStack cleanUps, Ownership ownership, Interruption interruption) {
        this.code = code;
        this.symbols = symbols;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.interruption = interruption;
    }

    /** A new value in registers, which takes over the temporaries of its payload. */
    public Operand inRegisters(EnumType.Variant variant, List<Operand> payload) {
        List<Operand.Word> words = blank(variant.owner(), code.constant(Shapes.tagOf(variant)));
        boolean guaranteed = true;
        for (int part = 0; part < payload.size(); part++) {
            Operand operand = payload.get(part);
            List<Integer> places = EnumLeaves.placesOf(variant, part);
            for (int i = 0; i < places.size(); i++) {
                words.set(places.get(i), operand.words().get(i));
            }
            guaranteed &= operand.guaranteed() || !variant.payload().get(part).holdsReferences();
        }
        return ownership.join(words, guaranteed);
    }

    private List<Operand.Word> blank(Type type, Instruction tag) {
        List<Operand.Word> words = new ArrayList<>();
        for (ValueType leaf : Scalars.valueTypes(type)) {
            words.add(new Operand.Word(code.function().constant(leaf, 0), null));
        }
        words.set(TAG, new Operand.Word(tag, null));
        return words;
    }

    /** From the stored form. It only reads, and the box keeps whatever count it has. */
    public Operand unpack(Operand stored, Type type) {
        if (!EnumLeaves.has(type)) {
            return stored;
        }
        EnumType choice = (EnumType) type;
        if (choice.isInline()) {
            return Operand.borrowed(
                    InlineOptions.decode(
                            code, stored.values(), choice.arguments().getFirst()),
                    true);
        }
        Instruction tag = Shapes.isTagged(choice)
                ? code.add(Op.LOAD_OR_ZERO, ValueType.I64, stored.value()).setImmediate(Shapes.TAG)
                : code.pure(Op.NE, stored.value(), code.constant(0));
        List<Operand.Word> words = blank(type, tag);
        words.set(BOX, stored.word());
        return new Operand(words, stored.guaranteed());
    }

    public List<Instruction> unpack(List<Instruction> stored, Type type) {
        return EnumLeaves.has(type)
                ? unpack(Operand.borrowed(stored, false), type).values()
                : stored;
    }

    /** Whether these leaves come straight from {@link #unpack}, so that any payload is in the box. */
    public static boolean isUnpacked(List<Instruction> leaves) {
        Instruction tag = leaves.get(TAG);
        return (tag.op() == Op.LOAD_OR_ZERO || tag.op() == Op.NE) && tag.operand(0) == leaves.get(BOX);
    }

    /** To the stored form. That may allocate a box, which is a temporary, and may use up the value's own temporaries. */
    public Operand pack(Operand value, Type type) {
        if (!EnumLeaves.has(type)) {
            return value;
        }
        EnumType choice = (EnumType) type;
        List<Instruction> leaves = value.values();
        Instruction tag = leaves.get(TAG);
        if (choice.isInline()) {
            return Operand.borrowed(InlineOptions.encode(code, tag, leaves.getLast()), true);
        }
        if (isUnpacked(leaves) || tag.isConstant(0)) {
            return new Operand(List.of(value.words().get(BOX)), value.guaranteed());
        }
        for (int i = 0; tag.isConstant() && i < choice.variants().size(); i++) {
            if (tag.isConstant(Shapes.tagOf(choice.variants().get(i)))) {
                return box(choice.variants().get(i), value);
            }
        }
        return ownership.own(boxIfNeeded(choice, value), Scalars.stored(type));
    }

    private Instruction boxIfNeeded(EnumType type, Operand value) {
        Variable box = new Variable(ValueType.REF);
        Block absent = code.newBlock();
        Block join = code.newBlock();
        code.write(box, ownership.consume(value.words().get(BOX)));
        code.branch(code.read(box), join, absent);
        code.switchTo(absent);
        Instruction[] arguments = value.values().toArray(new Instruction[0]);
        arguments[BOX] = code.constant(0);
        String boxer = symbols.mention(new Entity.Boxer(type));
        code.write(box, cleanUps.mayUnwind(interruption).call(boxer, ValueType.REF, arguments));
        code.jump(join);
        code.switchTo(join);
        return code.read(box);
    }

    private Operand box(EnumType.Variant variant, Operand value) {
        if (variant.payload().isEmpty()) {
            return withoutPayload(variant);
        }
        if (Shapes.isOwnBox(variant.owner())) {
            return asOwnBox(value.words().getLast(), variant.owner());
        }
        List<Operand> payload = new ArrayList<>();
        for (int part = 0; part < variant.payload().size(); part++) {
            payload.add(new Operand(EnumLeaves.ofPayload(value.words(), variant, part), value.guaranteed()));
        }
        return make(
                new Entity.VariantDescriptor(variant),
                Shapes.ofVariant(variant),
                fieldsOf(variant, payload),
                variant.owner());
    }

    private Operand asOwnBox(Operand.Word payload, EnumType type) {
        Instruction object = ownership.consume(payload);
        return ownership.own(choose(object, object, someNull(type)), Scalars.stored(type));
    }

    /** The payload of an {@code Option} that {@linkplain Shapes#isOwnBox is its own box}. It lives as long as the box does. */
    public Instruction inOwnBox(Instruction box, EnumType type) {
        return choose(code.pure(Op.NE, box, someNull(type)), box, code.constant(0));
    }

    private Instruction someNull(EnumType type) {
        return code.address(symbols.mention(new Entity.StaticVariant(Objects.requireNonNull(type.nullVariant()))));
    }

    /** By a branch, since the IR cannot select between references. */
    private Instruction choose(Instruction condition, Instruction usual, Instruction rare) {
        Variable result = new Variable(ValueType.REF);
        Block otherwise = code.newBlock();
        Block join = code.newBlock();
        code.write(result, usual);
        code.branch(condition, join, otherwise, Hint.LIKELY);
        code.switchTo(otherwise);
        code.write(result, rare);
        code.jump(join);
        code.switchTo(join);
        return code.read(result);
    }

    /** The box of a variant that has no payload. */
    public Operand withoutPayload(EnumType.Variant variant) {
        return Operand.guaranteed(
                Shapes.isNull(variant)
                        ? code.constant(0)
                        : code.address(symbols.mention(new Entity.StaticVariant(variant))));
    }

    /** What a variant's box holds, as {@link Shapes#ofVariant} lists it. */
    public List<Operand.Word> fieldsOf(EnumType.Variant variant, List<Operand> payload) {
        List<Operand.Word> words = new ArrayList<>();
        if (Shapes.isTagged(variant.owner())) {
            words.add(new Operand.Word(code.constant(Shapes.tagOf(variant)), null));
        }
        for (int part = 0; part < payload.size(); part++) {
            words.addAll(pack(payload.get(part), variant.payload().get(part)).words());
        }
        return words;
    }

    /**
     * A box or a closure that holds no large value. The fields get their counts only once the object exists, so running
     * out of memory has nothing to undo.
     */
    public Operand make(Entity.Descriptor descriptor, Packing packing, List<Operand.Word> fields, Type type) {
        Instruction[] values = new Operand(fields, false).values().toArray(new Instruction[0]);
        Instruction object =
                cleanUps.mayUnwind(interruption).make(symbols.mention(descriptor), packing.shape(), values);
        for (int i = values.length - 1; i >= 0; i--) {
            if (packing.slots().get(i).owned()) {
                ownership.consume(fields.get(i));
            }
        }
        return ownership.own(object, Scalars.stored(type));
    }

    /** It has no stack check, since the runtime stores values in places where a check is not allowed. */
    public static Function boxer(SymbolTable symbols, Entity.Boxer boxer) {
        EnumType type = boxer.type();
        Builder code = new Builder(new Function(boxer.symbol(), Scalars.valueTypes(type), ValueType.REF));
        code.function().flags().add(Function.Flag.UNCHECKED);
        CleanUpStack cleanUps = new CleanUpStack(code);
        Ownership ownership = new Ownership(code, cleanUps, new LargeValues(code, symbols, cleanUps));
        EnumForms forms = new EnumForms(code, symbols, cleanUps, ownership, Interruption.ANY);
        List<Instruction> leaves = new ArrayList<>();
        for (int i = 0; i < code.function().parameterTypes().size(); i++) {
            leaves.add(code.parameter(i));
        }
        List<EnumType.Variant> variants = new ArrayList<>();
        List<Long> tags = new ArrayList<>();
        List<Block> cases = new ArrayList<>();
        for (EnumType.Variant variant : type.variants()) {
            if (!Shapes.isNull(variant)) {
                variants.add(variant);
                tags.add((long) Shapes.tagOf(variant));
                cases.add(code.newBlock());
            }
        }
        Block none = code.newBlock();
        code.switchOn(leaves.get(TAG), tags, cases, none);
        code.switchTo(none);
        code.returnValue(code.constant(0));
        for (int i = 0; i < cases.size(); i++) {
            code.switchTo(cases.get(i));
            // Each temporary is consumed by the box that holds it, so none is left to release.
            code.returnValue(ownership.consume(
                    forms.box(variants.get(i), Operand.borrowed(leaves, true)).word()));
        }
        return code.finish();
    }
}
