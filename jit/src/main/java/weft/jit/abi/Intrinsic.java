package weft.jit.abi;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that the compiler expands in place. The runtime's {@code intrinsics.lx} declares and describes them. */
public enum Intrinsic implements LibraryName.OfFunction {
    CONTEXT("rt.context", "fn() -> uptr"),
    FRAME_POINTER("rt.frame_pointer", "fn() -> uptr"),
    STACK_POINTER("rt.stack_pointer", "fn() -> uptr"),
    ON_STACK("rt.on_stack", "fn<C>(i64) -> C"),
    PEEK("rt.peek", "fn<T>(uptr) -> T"),
    POKE("rt.poke", "fn<T>(uptr, T)"),
    PREFETCH("rt.prefetch", "fn(uptr)"),
    BITS("rt.bits", "fn<T>(T) -> uptr"),
    GIVE("rt.give", "fn<T>(T) -> uptr"),
    ADOPT("rt.adopt", "fn<T>(uptr) -> T"),
    VIEW("rt.view", "fn<T>(uptr) -> T"),
    ROOM_FOR("rt.room_for", "fn<T>() -> uptr"),
    GIVE_TO("rt.give_to", "fn<T>(uptr, T)"),
    ADOPT_FROM("rt.adopt_from", "fn<T>(uptr) -> T"),
    ZERO("rt.zero", "fn<T>() -> T"),
    TYPE_INFO("rt.type_info", "fn<T>() -> TypeInfo"),
    LENGTH_OF("rt.length_of", "fn<A>(A) -> i64"),
    LENGTH_OR_ZERO("rt.length_or_zero", "fn<A>(A) -> i64"),
    DATA_OF("rt.data_of", "fn<A>(A) -> uptr"),
    UNCHECKED_AT("rt.unchecked_at", "fn<T>(T[], i64) -> T"),
    UNCHECKED_PUT("rt.unchecked_put", "fn<T>(T[], i64, T)"),
    LIKELY("rt.likely", "fn(bool) -> bool"),
    UNLIKELY("rt.unlikely", "fn(bool) -> bool"),
    LEADING_ZEROS("rt.leading_zeros", "fn(u64) -> i64"),
    TRAILING_ZEROS("rt.trailing_zeros", "fn(u64) -> i64"),
    COUNT_ONES("rt.count_ones", "fn(u64) -> i64"),
    BYTE_SWAP("rt.byte_swap", "fn(u64) -> u64"),
    MULTIPLY_HIGH("rt.multiply_high", "fn(u64, u64) -> u64"),
    FLOAT_SQRT("rt.float_sqrt", "fn(f64) -> f64"),
    FLOAT_ABS("rt.float_abs", "fn(f64) -> f64"),
    FLOAT_FLOOR("rt.float_floor", "fn(f64) -> f64"),
    FLOAT_CEIL("rt.float_ceil", "fn(f64) -> f64"),
    FLOAT_ROUND("rt.float_round", "fn(f64) -> f64"),
    FLOAT_FMA("rt.float_fma", "fn(f64, f64, f64) -> f64"),
    LOAD_ATOMIC("rt.load_atomic", "fn<T>(uptr, i64) -> T"),
    STORE_ATOMIC("rt.store_atomic", "fn<T>(uptr, T, i64)"),
    SWAP_ATOMIC("rt.swap_atomic", "fn<T>(uptr, T, i64) -> T"),
    ADD_ATOMIC("rt.add_atomic", "fn<T>(uptr, T, i64) -> T"),
    OR_ATOMIC("rt.or_atomic", "fn<T>(uptr, T, i64) -> T"),
    XOR_ATOMIC("rt.xor_atomic", "fn<T>(uptr, T, i64) -> T"),
    CLEAR_ATOMIC("rt.clear_atomic", "fn<T>(uptr, T, i64) -> T"),
    CAS_ATOMIC("rt.cas_atomic", "fn<T>(uptr, T, T, i64) -> T"),
    FENCE("rt.fence", "fn(i64)"),
    SPIN_HINT("rt.spin_hint", "fn()"),
    INSTRUCTION_BARRIER("rt.instruction_barrier", "fn()");

    private static final Map<String, Intrinsic> BY_NAME = byName();

    private final String symbol;
    private final String signature;

    Intrinsic(String symbol, String signature) {
        this.symbol = symbol;
        this.signature = signature;
    }

    @Override
    public String symbol() {
        return symbol;
    }

    @Override
    public String signature() {
        return signature;
    }

    /** How a template names it. */
    @Override
    public String toString() {
        return symbol;
    }

    /** The intrinsic with a name such as {@code peek}, or null if there is none. */
    public static @Nullable Intrinsic named(String name) {
        return BY_NAME.get(name);
    }

    private static Map<String, Intrinsic> byName() {
        Map<String, Intrinsic> names = new HashMap<>();
        for (Intrinsic intrinsic : values()) {
            names.put(intrinsic.symbol.substring(intrinsic.symbol.indexOf('.') + 1), intrinsic);
        }
        return names;
    }
}
