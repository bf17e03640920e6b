package weft.jit.lower;

import java.nio.charset.StandardCharsets;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeConstant;
import weft.jit.code.Datum;
import weft.jit.tree.Program;
import weft.jit.types.EnumType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Makes the cells of globals and the objects that live in the data section. */
final class StaticData {
    private final Program program;
    private final Registry registry;

    StaticData(Program program, Registry registry) {
        this.program = program;
        this.registry = registry;
    }

    Datum global(Global global) {
        DatumWriter out = new DatumWriter(global.symbol());
        int size = global.type().counted()
                ? program.classNamed(RuntimeClass.GLOBAL_CELL).instanceSize()
                : Type.WORD;
        int value = out.reserve(size);
        switch (global.initial()) {
            case Global.Initial.Bits(long bits) -> out.number(value, Type.WORD, bits);
            case Global.Initial.Text(String text) -> out.address(value, registry.text(text));
            case Global.Initial.Variant(EnumType.Variant variant) -> {
                if (!Layouts.isNull(variant)) {
                    out.address(value, registry.mention(new Entity.BareVariant(variant)));
                }
            }
        }
        return out.variable(global.type().counted());
    }

    Datum text(Entity.Text text) {
        byte[] content = text.value().getBytes(StandardCharsets.UTF_8);
        DatumWriter out = immortal(text, registry.type(Primitive.STR), Abi.ARRAY_ELEMENTS.bytes + content.length + 1);
        out.number(Abi.ARRAY_LENGTH.bytes, Type.WORD, content.length);
        out.bytes(Abi.ARRAY_ELEMENTS.bytes, content);
        return out.constant();
    }

    /** It has a tag, since its enum also has a variant with a payload. */
    Datum variant(Entity.BareVariant bare) {
        String descriptor = registry.mention(new Entity.VariantDescriptor(bare.variant()));
        DatumWriter out = immortal(bare, descriptor, Layouts.TAG + Type.WORD);
        out.number(Layouts.TAG, Type.WORD, bare.variant().index());
        return out.constant();
    }

    Datum closure(Entity.BareClosure bare) {
        DatumWriter out =
                immortal(bare, registry.type(bare.body().routine().type()), Abi.CLOSURE_CODE.bytes + Type.WORD);
        out.address(Abi.CLOSURE_CODE.bytes, registry.mention(new Entity.ClosureCode(bare.body())));
        return out.constant();
    }

    private DatumWriter immortal(Entity entity, String descriptor, int size) {
        DatumWriter out = new DatumWriter(entity.symbol());
        out.reserve(size);
        out.address(Abi.OBJECT_TYPE.bytes, descriptor);
        out.number(Abi.OBJECT_COUNT.bytes, Type.WORD, program.constant(RuntimeConstant.IMMORTAL));
        return out;
    }
}
