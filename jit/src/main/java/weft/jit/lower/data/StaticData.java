package weft.jit.lower.data;

import java.nio.charset.StandardCharsets;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeConstant;
import weft.jit.code.Datum;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Program;
import weft.jit.types.EnumType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Makes descriptors, the cells of globals, and the objects that live in the data section. */
public final class StaticData {
    private final Program program;
    private final SymbolTable symbols;
    private final TypeGraph types = new TypeGraph();

    public StaticData(Program program, SymbolTable symbols) {
        this.program = program;
        this.symbols = symbols;
    }

    public Datum global(Global global) {
        DatumWriter out = new DatumWriter(global.symbol());
        int size = global.type().counted()
                ? program.classNamed(RuntimeClass.GLOBAL_CELL).instanceSize()
                : Math.max(Type.WORD, Scalars.bytesInWords(global.type()));
        int value = out.reserve(size);
        switch (global.initial()) {
            case Global.Initial.Bits(long bits) -> out.number(value, Type.WORD, bits);
            case Global.Initial.Text(String text) -> out.address(value, symbols.text(text));
            case Global.Initial.Variant(EnumType.Variant variant) -> {
                if (!Shapes.isNull(variant)) {
                    out.address(value, symbols.mention(new Entity.StaticVariant(variant)));
                }
            }
        }
        return out.variable(Shapes.references(global.type()));
    }

    public Datum text(Entity.Text text) {
        byte[] content = text.value().getBytes(StandardCharsets.UTF_8);
        DatumWriter out = immortal(text, symbols.type(Primitive.STR), Abi.ARRAY_ELEMENTS.bytes + content.length + 1);
        out.number(Abi.ARRAY_LENGTH.bytes, Type.WORD, content.length);
        out.bytes(Abi.ARRAY_ELEMENTS.bytes, content);
        return out.constant();
    }

    /** It has a tag, which is needed if its enum has another variant that is not null. */
    public Datum variant(Entity.StaticVariant entity) {
        String descriptor = symbols.mention(new Entity.VariantDescriptor(entity.variant()));
        DatumWriter out = immortal(entity, descriptor, Shapes.TAG + Type.WORD);
        out.number(Shapes.TAG, Type.WORD, Shapes.tagOf(entity.variant()));
        return out.constant();
    }

    public Datum closure(Entity.StaticClosure entity) {
        DatumWriter out =
                immortal(entity, symbols.type(entity.body().routine().type()), Abi.CLOSURE_CODE.bytes + Type.WORD);
        out.address(Abi.CLOSURE_CODE.bytes, symbols.mention(new Entity.ClosureCode(entity.body())));
        return out.constant();
    }

    public Datum descriptor(Entity.Descriptor descriptor) {
        return DescriptorWriter.write(program, symbols, types, descriptor);
    }

    private DatumWriter immortal(Entity entity, String descriptor, int size) {
        DatumWriter out = new DatumWriter(entity.symbol());
        out.reserve(size);
        out.address(Abi.OBJECT_TYPE.bytes, descriptor);
        out.number(Abi.OBJECT_COUNT.bytes, Type.WORD, program.constant(RuntimeConstant.IMMORTAL));
        return out;
    }
}
