package weft.jit.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.jit.ir.Effect;
import weft.jit.ir.Op;
import weft.jit.source.CompileError;
import weft.jit.tree.Term;

/**
 * The functions that the runtime's {@code intrinsics.lx} declares, by their names in lower case. Each lists the
 * operations that it may expand to, and so has their effects.
 */
enum Intrinsic {
    CONTEXT(Op.CONTEXT),
    FRAME_POINTER(Op.FRAME_POINTER),
    STACK_POINTER(Op.STACK_POINTER),
    ON_STACK(Op.FRAME_SLOT),
    PEEK(Op.LOAD),
    POKE(Op.STORE),
    PREFETCH(Op.PREFETCH),
    BITS(Op.FLOAT_TO_BITS),
    GIVE(Op.RETAIN, Op.TRANSFER, Op.FLOAT_TO_BITS),
    ADOPT(Op.TRANSFER, Op.BITS_TO_FLOAT),
    VIEW(Op.RETAIN, Op.TRANSFER, Op.BITS_TO_FLOAT),
    ZERO(Op.CONSTANT),
    TYPE_INFO(Op.ADDRESS),
    LENGTH_OF(Op.LOAD),
    LENGTH_OR_ZERO(Op.LOAD_OR_ZERO),
    DATA_OF(Op.ADD),
    UNCHECKED_AT(Op.LOAD, Op.LOAD_REF),
    UNCHECKED_PUT(Op.STORE, Op.RETAIN, Op.SWAP_REF, Op.RELEASE),
    LIKELY(Op.EXPECT),
    UNLIKELY(Op.EXPECT),
    LEADING_ZEROS(Op.LEADING_ZEROS),
    TRAILING_ZEROS(Op.TRAILING_ZEROS),
    COUNT_ONES(Op.COUNT_ONES),
    BYTE_SWAP(Op.BYTE_SWAP),
    MULTIPLY_HIGH(Op.UMUL_HIGH),
    FLOAT_SQRT(Op.FSQRT),
    FLOAT_ABS(Op.FABS),
    FLOAT_FLOOR(Op.FFLOOR),
    FLOAT_CEIL(Op.FCEIL),
    FLOAT_ROUND(Op.FROUND),
    FLOAT_FMA(Op.FMA),
    LOAD_ATOMIC(Op.ATOMIC_LOAD),
    STORE_ATOMIC(Op.ATOMIC_STORE),
    SWAP_ATOMIC(Op.ATOMIC_SWAP),
    ADD_ATOMIC(Op.ATOMIC_ADD),
    OR_ATOMIC(Op.ATOMIC_OR),
    XOR_ATOMIC(Op.ATOMIC_XOR),
    CLEAR_ATOMIC(Op.ATOMIC_CLEAR),
    CAS_ATOMIC(Op.ATOMIC_CAS),
    FENCE(Op.FENCE),
    SPIN_HINT(Op.SPIN_HINT),
    INSTRUCTION_BARRIER(Op.INSTRUCTION_BARRIER);

    private static final Map<String, Intrinsic> BY_NAME = byName();

    private final List<Op> operations;

    Intrinsic(Op... operations) {
        this.operations = List.of(operations);
    }

    static Intrinsic calledBy(Term.Call call) {
        Intrinsic intrinsic = BY_NAME.get(call.routine().name());
        if (intrinsic == null) {
            throw new CompileError(
                    call.span(), "unknown intrinsic: " + call.routine().name());
        }
        return intrinsic;
    }

    /** The operation of one that has only one. */
    Op operation() {
        return operations.getFirst();
    }

    boolean has(Effect effect) {
        for (Op op : operations) {
            if (op.has(effect)) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, Intrinsic> byName() {
        Map<String, Intrinsic> names = new HashMap<>();
        for (Intrinsic intrinsic : values()) {
            names.put(intrinsic.name().toLowerCase(Locale.ROOT), intrinsic);
        }
        return Map.copyOf(names);
    }
}
