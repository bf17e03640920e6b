package weft.jit.lower.data;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import weft.jit.abi.Descriptor;
import weft.jit.abi.Descriptor.Flag;
import weft.jit.abi.Descriptor.Kind;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeGlobal;
import weft.jit.code.Datum;
import weft.jit.ir.Detail;
import weft.jit.lower.layout.InertTypes;
import weft.jit.lower.layout.MethodTables;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.ConstantArgument;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Makes one {@code TypeInfo}, followed by its shortcuts to interface methods, its virtual table and the lists that it
 * points to. The runtime's lx source is the only definition of these records.
 */
final class DescriptorWriter {
    private record Member(String name, int offset, Type type) {}

    private final Program program;
    private final SymbolTable symbols;
    private final DatumWriter out;
    private final ClassType typeInfo;
    private long flags;

    private DescriptorWriter(Program program, SymbolTable symbols, String symbol) {
        this.program = program;
        this.symbols = symbols;
        out = new DatumWriter(symbol);
        typeInfo = program.classNamed(RuntimeClass.TYPE_INFO);
        out.reserve(typeInfo.instanceSize());
    }

    static Datum write(Program program, SymbolTable symbols, TypeGraph types, Entity.Descriptor descriptor) {
        DescriptorWriter writer = new DescriptorWriter(program, symbols, descriptor.symbol());
        switch (descriptor) {
            case Entity.TypeDescriptor(Type type) -> writer.type(type);
            case Entity.VariantDescriptor(EnumType.Variant variant) -> writer.variant(variant);
            case Entity.ClosureDescriptor(Body body) -> writer.closure(body);
            case Entity.CellDescriptor(Type content) -> writer.cell(content);
        }
        if (types.add(descriptor)) {
            writer.out.address(writer.out.reserve(Type.WORD), RuntimeGlobal.MAY_FORM_CYCLES.symbol());
        }
        writer.number(Descriptor.Field.FLAGS, writer.flags);
        return writer.out.constant();
    }

    private void type(Type type) {
        address(Descriptor.Field.NAME, symbols.text(type.toString()));
        number(Descriptor.Field.SIZE, type.size());
        flagIf(type.counted(), Flag.COUNTED);
        flagIf(program.isConfined(type), Flag.CONFINED);
        switch (type) {
            case Primitive primitive -> kind(kindOf(primitive));
            case ConstantArgument _ -> kind(Kind.SIGNED);
            case FunctionType _ -> kind(Kind.CLOSURE);
            case ArrayType array -> array(array);
            case EnumType choice -> choice(choice);
            case StructType struct -> struct(struct);
            case ClassType declared -> {
                switch (declared.kind()) {
                    case RAW -> kind(Kind.UNSIGNED);
                    case INTERFACE -> kind(Kind.INTERFACE);
                    case CLASS -> instances(declared);
                }
            }
        }
    }

    private static Kind kindOf(Primitive primitive) {
        return switch (primitive) {
            case I8, I16, I32, I64 -> Kind.SIGNED;
            case U8, U16, U32, U64, UPTR, VOID, NULL -> Kind.UNSIGNED;
            case BOOL -> Kind.BOOL;
            case F64 -> Kind.FLOAT;
            case STR -> Kind.STR;
        };
    }

    private void array(ArrayType array) {
        kind(Kind.ARRAY);
        number(Descriptor.Field.SIZE, array.element().size());
        address(Descriptor.Field.ELEMENT, slotType(array.element()));
        references(Shapes.references(array.element()));
        flagIf(!InertTypes.isInert(array), Flag.MAY_CYCLE);
    }

    private void struct(StructType struct) {
        kind(Kind.STRUCT);
        ownText(struct);
        references(Shapes.references(struct));
        List<Member> members = new ArrayList<>();
        for (StructType.Part part : struct.parts()) {
            members.add(new Member(struct.isTuple() ? "" : part.name(), part.offset(), part.type()));
        }
        members(members);
    }

    private void ownText(Type type) {
        Routine routine = program.ownText(type);
        if (routine != null) {
            address(Descriptor.Field.TO_STR, symbols.code(routine));
        }
    }

    private void choice(EnumType choice) {
        ownText(choice);
        if (choice.isInline() || Shapes.isOwnBox(choice)) {
            kind(choice.isInline() ? Kind.STRUCT : Kind.OPTION);
            address(Descriptor.Field.ELEMENT, slotType(choice.arguments().getFirst()));
            return;
        }
        kind(choice.hasPayloads() ? Kind.ENUM : Kind.PLAIN_ENUM);
        EnumType.Variant none = choice.nullVariant();
        number(Descriptor.Field.TAG, none == null ? -1 : none.index());
        List<EnumType.Variant> variants = choice.variants();
        int at = list(Descriptor.Field.VARIANT_COUNT, Descriptor.Field.VARIANTS, variants.size(), Type.WORD);
        for (EnumType.Variant variant : variants) {
            out.address(at + variant.index() * Type.WORD, symbols.mention(new Entity.VariantDescriptor(variant)));
        }
    }

    private void variant(EnumType.Variant variant) {
        address(Descriptor.Field.NAME, symbols.text(variant.name()));
        address(Descriptor.Field.PARENT, symbols.type(variant.owner()));
        number(Descriptor.Field.TAG, variant.index());
        object(Kind.VARIANT, Shapes.ofVariant(variant).shape(), variant.payload());
        List<Member> members = new ArrayList<>();
        for (Type part : variant.payload()) {
            members.add(new Member(
                    variant.partNames().get(members.size()), Shapes.payloadOffset(variant, members.size()), part));
        }
        members(members);
    }

    private void closure(Body body) {
        address(Descriptor.Field.NAME, symbols.text(body.routine().type().toString()));
        List<Type> captured = new ArrayList<>();
        for (Local capture : body.captures()) {
            captured.add(capture.type());
        }
        object(Kind.CLOSURE, Shapes.ofClosure(body).shape(), captured);
    }

    private void cell(Type content) {
        address(Descriptor.Field.NAME, symbols.text("captured " + content));
        object(Kind.CELL, Shapes.cellShape(content), List.of(content));
    }

    private void instances(ClassType type) {
        Program.VirtualTables virtualTables = program.virtualTables(type);
        if (!virtualTables.virtuals().isEmpty() || !type.interfaces().isEmpty()) {
            shortcuts(type.interfaces(), virtualTables.interfaces());
            methodTable(virtualTables.virtuals());
        }
        flagIf(!type.library(), Flag.DECLARED);
        ClassType base = type.base();
        if (base != null) {
            address(Descriptor.Field.PARENT, symbols.type(base));
        }
        Routine dispose = virtualTables.dispose();
        if (dispose != null) {
            address(Descriptor.Field.DISPOSE, symbols.code(dispose));
        }
        Routine toStr = virtualTables.toStr();
        if (toStr != null) {
            address(Descriptor.Field.TO_STR, symbols.code(toStr));
        }
        List<Member> members = new ArrayList<>();
        List<Type> held = new ArrayList<>();
        for (ClassType level = type; level != null; level = level.base()) {
            int place = 0;
            for (Field field : level.fields()) {
                if (!field.embedded() && field.type() != Primitive.VOID) {
                    members.add(place++, new Member(field.name(), field.offset(), field.type()));
                    held.add(field.type());
                }
            }
        }
        object(Kind.CLASS, Shapes.classShape(type, program), held);
        members(members);
        interfaces(type.interfaces(), virtualTables.interfaces());
    }

    private void object(Kind kind, Detail.Shape shape, List<Type> held) {
        kind(kind);
        flagIf(true, Flag.COUNTED);
        number(Descriptor.Field.SIZE, shape.size());
        List<Integer> counted = new ArrayList<>();
        for (Detail.Field field : shape.fields()) {
            if (field.counted()) {
                counted.add(field.offset());
            }
        }
        references(counted);
        // A later input may derive from any class, so whatever can hold an instance may lie on a cycle.
        for (Type type : held) {
            flagIf(!InertTypes.isInert(type), Flag.MAY_CYCLE);
            // A class may guard what it holds, so it is judged as a whole.
            flagIf(kind != Kind.CLASS && program.isConfined(type), Flag.CONFINED);
        }
    }

    private void references(List<Integer> offsets) {
        flagIf(!offsets.isEmpty(), Flag.HOLDS_REFERENCES);
        int width = ((ClassType) field(typeInfo, Descriptor.Field.REFERENCES).type())
                .arguments()
                .getFirst()
                .size();
        int at = list(Descriptor.Field.REFERENCE_COUNT, Descriptor.Field.REFERENCES, offsets.size(), width);
        for (int offset : offsets) {
            out.number(at, width, offset);
            at += width;
        }
    }

    private void members(List<Member> members) {
        ClassType fieldInfo = program.classNamed(RuntimeClass.FIELD_INFO);
        int at = list(Descriptor.Field.FIELD_COUNT, Descriptor.Field.FIELDS, members.size(), fieldInfo.instanceSize());
        for (Member member : members) {
            out.address(at + field(fieldInfo, Descriptor.Field.FIELD_INFO_NAME).offset(), symbols.text(member.name()));
            out.number(at + field(fieldInfo, Descriptor.Field.FIELD_INFO_OFFSET).offset(), Type.WORD, member.offset());
            out.address(at + field(fieldInfo, Descriptor.Field.FIELD_INFO_TYPE).offset(), slotType(member.type()));
            at += fieldInfo.instanceSize();
        }
    }

    private void interfaces(List<ClassType> interfaces, List<List<Routine>> tables) {
        ClassType interfaceInfo = program.classNamed(RuntimeClass.INTERFACE_INFO);
        int at = list(
                Descriptor.Field.INTERFACE_COUNT,
                Descriptor.Field.INTERFACES,
                interfaces.size(),
                interfaceInfo.instanceSize());
        for (int i = 0; i < interfaces.size(); i++) {
            out.address(
                    at
                            + field(interfaceInfo, Descriptor.Field.INTERFACE_INFO_TYPE)
                                    .offset(),
                    symbols.type(interfaces.get(i)));
            out.link(
                    at
                            + field(interfaceInfo, Descriptor.Field.INTERFACE_INFO_METHODS)
                                    .offset(),
                    methodTable(tables.get(i)));
            at += interfaceInfo.instanceSize();
        }
    }

    /** Where two methods want the same place, the first interface's gets it. */
    private void shortcuts(List<ClassType> interfaces, List<List<Routine>> tables) {
        out.reserve(MethodTables.shortcutBytes());
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < interfaces.size(); i++) {
            for (int slot = 0; slot < tables.get(i).size(); slot++) {
                int at = MethodTables.shortcutOffset(program, interfaces.get(i), slot);
                if (at >= 0 && taken.add(at)) {
                    out.address(at, symbols.type(interfaces.get(i)));
                    out.address(at + Type.WORD, symbols.code(tables.get(i).get(slot)));
                }
            }
        }
    }

    private int methodTable(List<Routine> methods) {
        int table = out.reserve(methods.size() * Type.WORD);
        for (int slot = 0; slot < methods.size(); slot++) {
            out.address(table + slot * Type.WORD, symbols.code(methods.get(slot)));
        }
        return table;
    }

    /** An object's header names its class, so naming it here too would only pull in methods that may go unused. */
    private String slotType(Type type) {
        if (type instanceof ClassType) {
            return symbols.type(type.counted() ? program.classNamed(RuntimeClass.OBJECT) : Primitive.UPTR);
        }
        return symbols.type(type);
    }

    private int list(Descriptor.Field countField, Descriptor.Field addressField, int count, int entryBytes) {
        number(countField, count);
        int entries = out.reserve(count * entryBytes);
        if (count > 0) {
            out.link(field(typeInfo, addressField).offset(), entries);
        }
        return entries;
    }

    private void kind(Kind kind) {
        number(Descriptor.Field.KIND, program.constant(kind));
    }

    private void flagIf(boolean holds, Flag flag) {
        if (holds) {
            flags |= program.constant(flag);
        }
    }

    private void number(Descriptor.Field name, long value) {
        Field field = field(typeInfo, name);
        out.number(field.offset(), field.size(), value);
    }

    private void address(Descriptor.Field name, String target) {
        out.address(field(typeInfo, name).offset(), target);
    }

    private static Field field(ClassType owner, Descriptor.Field name) {
        return Objects.requireNonNull(owner.field(name.member()), name.symbol());
    }
}
