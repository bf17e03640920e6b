package weft.jit.opt.edit;

import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/** Replaces loads whose result a pass has found out. */
public final class Loads {
    private Loads() {}

    /** Makes a load answer what it would read from where {@code stored} was written. */
    public static void forward(Instruction stored, Instruction load) {
        Width width = load.access().width();
        if (width.bytes() == 8) {
            load.replaceWith(stored);
        } else {
            load.become(width.signed() ? Op.SIGN_EXTEND : Op.ZERO_EXTEND, stored);
            load.setImmediate(width.bytes() * 8L).setDetail(null);
        }
    }

    /** Makes a {@link Op#LOAD_REF} answer {@code stored}, on which the function holds a count. */
    public static void forwardCounted(Instruction stored, Instruction load, int index) {
        Block block = load.block();
        block.insert(
                index,
                block.function().create(Op.RETAIN, ValueType.VOID, stored).setPosition(load.position()));
        load.replaceWith(stored);
    }
}
