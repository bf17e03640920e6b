package weft.jit.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.jit.ir.Detail;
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
import weft.jit.types.Type;

/**
 * Makes one {@code TypeInfo}, followed by its shortcuts to interface methods, its virtual table and the lists that it
 * points to. The runtime's lx source is the only definition of these records: fields and constants are found by name.
 */
final class DescriptorWriter {
    private record Member(String name, int offset, Type type) {}

    /** A shortcut is an interface's descriptor and the address of one of its methods. Which one, its place says. */
    private static final int SHORTCUT_BYTES = 2 * Type.WORD;

    private static final int SHORTCUTS = 16;

    private final Program program;
    private final Registry registry;
    private final DatumWriter out;
    private final ClassType typeInfo;
    private long flags;

    private DescriptorWriter(Program program, Registry registry, String symbol) {
        this.program = program;
        this.registry = registry;
        out = new DatumWriter(symbol);
        typeInfo = program.classNamed("rt.TypeInfo");
        out.reserve(typeInfo.instanceSize());
    }

    static Datum write(Program program, Registry registry, TypeGraph types, Entity.Descriptor descriptor) {
        DescriptorWriter writer = new DescriptorWriter(program, registry, descriptor.symbol());
        switch (descriptor) {
            case Entity.TypeDescriptor(Type type) -> writer.type(type);
            case Entity.VariantDescriptor(EnumType.Variant variant) -> writer.variant(variant);
            case Entity.ClosureDescriptor(Body body) -> writer.closure(body);
            case Entity.CellDescriptor(Type content) -> writer.cell(content);
        }
        if (types.add(descriptor)) {
            writer.out.address(writer.out.reserve(Type.WORD), ObjectCode.CYCLE_SWITCH);
        }
        writer.number("flags", writer.flags);
        return writer.out.constant();
    }

    /** Where in a descriptor the address of a virtual method is. */
    static int virtualOffset(Program program, int slot) {
        return program.classNamed("rt.TypeInfo").instanceSize() + SHORTCUTS * SHORTCUT_BYTES + slot * Type.WORD;
    }

    /** Where in a descriptor the shortcut to an interface's method may be, or -1 if the method never has one. */
    static int shortcutOffset(Program program, ClassType owner, int slot) {
        int index = Math.floorMod(owner.symbol().hashCode() + slot, SHORTCUTS);
        return slot < SHORTCUTS ? program.classNamed("rt.TypeInfo").instanceSize() + index * SHORTCUT_BYTES : -1;
    }

    private void type(Type type) {
        address("name", registry.text(type.toString()));
        number("size", type.size());
        flagIf(type.counted(), "COUNTED");
        flagIf(program.isConfined(type), "CONFINED");
        switch (type) {
            case Primitive primitive -> kind(kindOf(primitive));
            case ConstantArgument _ -> kind("SIGNED");
            case FunctionType _ -> kind("CLOSURE");
            case ArrayType array -> array(array);
            case EnumType choice -> choice(choice);
            case ClassType declared -> {
                switch (declared.kind()) {
                    case RAW -> kind("UNSIGNED");
                    case INTERFACE -> kind("INTERFACE");
                    case CLASS -> instances(declared);
                }
            }
        }
    }

    private static String kindOf(Primitive primitive) {
        return switch (primitive) {
            case I8, I16, I32, I64 -> "SIGNED";
            case U8, U16, U32, U64, UPTR, VOID, NULL -> "UNSIGNED";
            case BOOL -> "BOOL";
            case F64 -> "FLOAT";
            case STR -> "STR";
        };
    }

    private void array(ArrayType array) {
        kind("ARRAY");
        number("size", array.element().size());
        address("element", slotType(array.element()));
        flagIf(array.element().counted(), "HOLDS_REFERENCES");
        flagIf(!Layouts.isInert(array), "MAY_CYCLE");
    }

    private void choice(EnumType choice) {
        kind(choice.counted() ? "ENUM" : "PLAIN_ENUM");
        EnumType.Variant none = choice.nullVariant();
        number("tag", none == null ? -1 : none.index());
        List<EnumType.Variant> variants = choice.variants();
        int at = list("variant_count", "variants", variants.size(), Type.WORD);
        for (EnumType.Variant variant : variants) {
            out.address(at + variant.index() * Type.WORD, registry.mention(new Entity.VariantDescriptor(variant)));
        }
    }

    private void variant(EnumType.Variant variant) {
        address("name", registry.text(variant.name()));
        address("parent", registry.type(variant.owner()));
        number("tag", variant.index());
        object("VARIANT", Layouts.variantShape(variant), variant.payload());
        List<Member> members = new ArrayList<>();
        for (Type part : variant.payload()) {
            members.add(new Member("", Layouts.payloadOffset(variant, members.size()), part));
        }
        members(members);
    }

    private void closure(Body body) {
        address("name", registry.text(body.routine().type().toString()));
        List<Type> captured = new ArrayList<>();
        for (Local capture : body.captures()) {
            captured.add(capture.type());
        }
        object("CLOSURE", Layouts.closureShape(body), captured);
    }

    private void cell(Type content) {
        address("name", registry.text("captured " + content));
        object("CELL", Layouts.cellShape(content), List.of(content));
    }

    private void instances(ClassType type) {
        Program.Behaviour behaviour = program.behaviour(type);
        if (!behaviour.virtuals().isEmpty() || !type.interfaces().isEmpty()) {
            shortcuts(type.interfaces(), behaviour.interfaces());
            methodTable(behaviour.virtuals());
        }
        flagIf(!type.library(), "DECLARED");
        ClassType base = type.base();
        if (base != null) {
            address("parent", registry.type(base));
        }
        Routine dispose = behaviour.dispose();
        if (dispose != null) {
            address("dispose", registry.code(dispose));
        }
        Routine toStr = behaviour.toStr();
        if (toStr != null) {
            address("to_str", registry.code(toStr));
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
        object("CLASS", Layouts.classShape(type, program), held);
        members(members);
        interfaces(type.interfaces(), behaviour.interfaces());
    }

    private void object(String kind, Detail.Shape shape, List<Type> held) {
        kind(kind);
        flagIf(true, "COUNTED");
        number("size", shape.size());
        List<Detail.Field> counted = new ArrayList<>(shape.fields());
        counted.removeIf(field -> !field.counted());
        flagIf(!counted.isEmpty(), "HOLDS_REFERENCES");
        int width = ((ClassType) field(typeInfo, "references").type())
                .arguments()
                .getFirst()
                .size();
        int at = list("reference_count", "references", counted.size(), width);
        for (Detail.Field field : counted) {
            out.number(at, width, field.offset());
            at += width;
        }
        // A later input may derive from any class, so whatever can hold an instance may lie on a cycle.
        for (Type type : held) {
            flagIf(!Layouts.isInert(type), "MAY_CYCLE");
            // A class may guard what it holds, so it is judged as a whole.
            flagIf(!kind.equals("CLASS") && program.isConfined(type), "CONFINED");
        }
    }

    private void members(List<Member> members) {
        ClassType fieldInfo = program.classNamed("rt.FieldInfo");
        int at = list("field_count", "fields", members.size(), fieldInfo.instanceSize());
        for (Member member : members) {
            out.address(at + field(fieldInfo, "name").offset(), registry.text(member.name()));
            out.number(at + field(fieldInfo, "offset").offset(), Type.WORD, member.offset());
            out.address(at + field(fieldInfo, "type").offset(), slotType(member.type()));
            at += fieldInfo.instanceSize();
        }
    }

    private void interfaces(List<ClassType> interfaces, List<List<Routine>> tables) {
        ClassType interfaceInfo = program.classNamed("rt.InterfaceInfo");
        int at = list("interface_count", "interfaces", interfaces.size(), interfaceInfo.instanceSize());
        for (int i = 0; i < interfaces.size(); i++) {
            out.address(at + field(interfaceInfo, "type").offset(), registry.type(interfaces.get(i)));
            out.link(at + field(interfaceInfo, "methods").offset(), methodTable(tables.get(i)));
            at += interfaceInfo.instanceSize();
        }
    }

    /** Where two methods want the same place, the first interface's gets it. */
    private void shortcuts(List<ClassType> interfaces, List<List<Routine>> tables) {
        out.reserve(SHORTCUTS * SHORTCUT_BYTES);
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < interfaces.size(); i++) {
            for (int slot = 0; slot < tables.get(i).size(); slot++) {
                int at = shortcutOffset(program, interfaces.get(i), slot);
                if (at >= 0 && taken.add(at)) {
                    out.address(at, registry.type(interfaces.get(i)));
                    out.address(at + Type.WORD, registry.code(tables.get(i).get(slot)));
                }
            }
        }
    }

    private int methodTable(List<Routine> methods) {
        int table = out.reserve(methods.size() * Type.WORD);
        for (int slot = 0; slot < methods.size(); slot++) {
            out.address(table + slot * Type.WORD, registry.code(methods.get(slot)));
        }
        return table;
    }

    /** An object's header names its class, so naming it here too would only pull in methods that may go unused. */
    private String slotType(Type type) {
        if (type instanceof ClassType) {
            return registry.type(type.counted() ? program.classNamed("Object") : Primitive.UPTR);
        }
        return registry.type(type);
    }

    private int list(String countField, String addressField, int count, int entryBytes) {
        number(countField, count);
        int entries = out.reserve(count * entryBytes);
        if (count > 0) {
            out.link(field(typeInfo, addressField).offset(), entries);
        }
        return entries;
    }

    private void kind(String kind) {
        number("kind", program.constant("rt.KIND_" + kind));
    }

    private void flagIf(boolean holds, String flag) {
        if (holds) {
            flags |= program.constant("rt.TYPE_" + flag);
        }
    }

    private void number(String name, long value) {
        Field field = field(typeInfo, name);
        out.number(field.offset(), field.size(), value);
    }

    private void address(String name, String target) {
        out.address(field(typeInfo, name).offset(), target);
    }

    private static Field field(ClassType owner, String name) {
        return Objects.requireNonNull(owner.field(name), name);
    }
}
