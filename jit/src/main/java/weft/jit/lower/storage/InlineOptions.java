package weft.jit.lower.storage;

import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * The two words in which an {@code Option} of a number lies in memory. They are stored and loaded separately, so a race
 * can mix the words of two values. A tag beside a payload would then give a {@code Some} with the payload of a {@code None}.
 *
 * <p>Instead the first word is zero for {@code None}, and otherwise the payload XOR a mask. Only the payload that equals
 * the mask needs the second word, which is then 1 and otherwise 0. So any mixture is {@code None} or a {@code Some} that was stored.
 */
final class InlineOptions {
    /** No narrow integer has these bits, as a float they are a nan, and one instruction can hold them. */
    private static final long MASK = 0xfff9_fff9_fff9_fff9L;

    private InlineOptions() {}

    static List<Instruction> encode(Builder code, Instruction tag, Instruction payload) {
        Instruction bits = payload.type() == ValueType.F64 ? code.pure(Op.FLOAT_TO_BITS, payload) : payload;
        Instruction masked = code.pure(Op.XOR, bits, code.constant(MASK));
        Instruction isMask = code.pure(Op.EQ, masked, code.constant(0));
        return List.of(code.pure(Op.SELECT, tag, masked, code.constant(0)), code.pure(Op.AND, tag, isMask));
    }

    /** Answers the tag and the payload, which means nothing for {@code None}. */
    static List<Instruction> decode(Builder code, List<Instruction> words, Type payload) {
        Instruction any = code.pure(Op.OR, words.getFirst(), words.getLast());
        Instruction tag = code.pure(Op.NE, any, code.constant(0));
        Instruction bits = code.pure(Op.XOR, words.getFirst(), code.constant(MASK));
        return List.of(tag, payload == Primitive.F64 ? code.pure(Op.BITS_TO_FLOAT, bits) : bits);
    }
}
