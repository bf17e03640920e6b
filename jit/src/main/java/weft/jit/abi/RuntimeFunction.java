package weft.jit.abi;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The library's functions that compiled code calls although the program does not name them. */
public enum RuntimeFunction implements LibraryName.OfFunction {
    // The optimiser expands operations of the IR into these.
    ALLOCATE("rt.allocate", "fn(TypeInfo, i64, bool, bool) -> uptr"),
    RETAIN("rt.retain", "fn(uptr)"),
    RELEASE("rt.release", "fn(uptr)"),
    RELEASE_QUIETLY("rt.release_quietly", "fn(uptr)"),
    LOAD_REFERENCE("rt.load_reference", "fn(uptr) -> uptr"),
    SWAP_REFERENCE("rt.swap_reference", "fn(uptr, uptr, uptr) -> uptr"),
    SWAP_GLOBAL("rt.swap_global", "fn(GlobalCell, uptr) -> uptr"),
    BEGIN_LOAN("rt.begin_loan", "fn(GlobalCell, Loan) -> uptr"),
    END_LOAN("rt.end_loan", "fn(Loan, uptr) -> uptr"),

    // The back end calls these.
    RESUME("rt.resume", "fn()"),
    POLL("rt.poll", "fn()"),
    CHECK_ENTRY("rt.check_entry", "fn()"),
    CALL_FOREIGN("rt.call_foreign", "fn()"),

    // Lowering calls these.
    ALLOCATE_ARRAY("rt.allocate_array", "fn(TypeInfo, i64) -> uptr"),
    EXPOSE_GLOBAL("rt.expose_global", "fn(GlobalCell)"),
    COPY_VALUE("rt.copy_value", "fn(uptr, uptr, i64)"),
    CLEAR_VALUE("rt.clear_value", "fn(uptr, i64)"),
    RETAIN_VALUE("rt.retain_value", "fn(TypeInfo, uptr)"),
    RELEASE_VALUE("rt.release_value", "fn(TypeInfo, uptr)"),
    RELEASE_VALUE_QUIETLY("rt.release_value_quietly", "fn(TypeInfo, uptr)"),
    LOAD_VALUE("rt.load_value", "fn(TypeInfo, uptr, uptr)"),
    SWAP_VALUE("rt.swap_value", "fn(TypeInfo, uptr, uptr, uptr, uptr)"),
    IS_INSTANCE("rt.is_instance", "fn(uptr, TypeInfo) -> bool"),
    CAST("rt.cast", "fn(uptr, TypeInfo)"),
    INTERFACE_METHODS("rt.interface_methods", "fn(uptr, TypeInfo) -> uptr"),
    ENTER_FOREIGN("rt.enter_foreign", "fn(bool)"),
    LEAVE_FOREIGN("rt.leave_foreign", "fn()"),
    CALLBACK_ENTRY("rt.callback_entry", "fn()"),
    SUPPRESS("rt.suppress", "fn()"),
    PANIC_NULL("rt.panic_null", "fn()"),
    PANIC_DIVISION("rt.panic_division", "fn()"),
    /** The only failure of a built-in check that takes arguments which are not constants. */
    PANIC_INDEX("rt.panic_index", "fn(i64, i64)"),
    PANIC_UNINITIALISED("rt.panic_uninitialised", "fn(str)"),

    // The checker turns operators, conversions and statements into calls of these.
    FLOAT_REMAINDER("rt.float_remainder", "fn(f64, f64) -> f64"),
    CONCAT("rt.concat", "fn(str, str) -> str"),
    STR_EQUAL("rt.str_equal", "fn(str, str) -> bool"),
    STR_COMPARE("rt.str_compare", "fn(str, str) -> i64"),
    ENUM_EQUAL("rt.enum_equal", "fn(uptr, uptr, bool) -> bool"),
    VARIANTS_EQUAL("rt.variants_equal", "fn<T>(T, T) -> bool"),
    HASH_NEXT("rt.hash_next", "fn<T>(u64, T) -> u64"),
    APPEND_TO("rt.append_to", "fn(ref str, str, str)"),
    STR_DATA("rt.str_data", "fn(str) -> uptr"),
    LIST_OF("rt.list_of", "fn<T>(T[]) -> List<T>"),
    NEW_BUILDER("rt.new_builder", "fn() -> StringBuilder"),
    OWN_TEXT("rt.own_text", "fn<T>(uptr) -> str"),
    APPEND("rt.append", "fn<T>(StringBuilder, T)"),
    APPEND_FORMATTED("rt.append_formatted", "fn<T>(StringBuilder, T, i64, i64, i64, i64)"),
    PRINT_LINE("rt.print_line", "fn(StringBuilder)"),
    EPRINT_LINE("rt.eprint_line", "fn(StringBuilder)"),
    ASSERT("assert", "fn(bool, str)"),
    PANIC_ASSERTION("rt.panic_assertion", "fn(str, str)"),
    PANIC_COMPARISON("rt.panic_comparison", "fn<A, B>(str, str, A, B)"),
    PANIC_AGAIN("rt.panic_again", "fn(Failure)"),
    CATCH_FAILURE("rt.catch_failure", "fn() -> Failure"),
    CATCH_PANIC("rt.catch_panic", "fn() -> str"),

    // Only a session's inputs call these.
    ECHO("rt.echo", "fn<T>(str, str, T)"),
    PAUSE_METER("rt.pause_meter", "fn()"),
    RESUME_METER("rt.resume_meter", "fn()"),
    KEEP_VALUE("rt.keep_value", "fn<T>(T)"),
    HIDE_VALUE("rt.hide_value", "fn<T>(T) -> T"),
    REPORT_DECLARED("rt.report_declared", "fn(i64)"),

    /** Programs call it themselves. Listings label the cold code that does. */
    PANIC("panic", "fn(str)");

    private static final Map<String, RuntimeFunction> BY_SYMBOL = bySymbol();

    private final String symbol;
    private final String signature;

    RuntimeFunction(String symbol, String signature) {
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

    /** Null for any other function. */
    public static @Nullable RuntimeFunction withSymbol(String symbol) {
        return BY_SYMBOL.get(symbol);
    }

    private static Map<String, RuntimeFunction> bySymbol() {
        Map<String, RuntimeFunction> symbols = new HashMap<>();
        for (RuntimeFunction function : values()) {
            symbols.put(function.symbol, function);
        }
        return symbols;
    }
}
