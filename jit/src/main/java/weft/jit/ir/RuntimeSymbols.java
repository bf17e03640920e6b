package weft.jit.ir;

/** The run-time functions that operations stand for, and which compiled code therefore calls without naming. */
public final class RuntimeSymbols {
    public static final String ALLOCATE = "rt.allocate";
    public static final String ALLOCATE_ARRAY = "rt.allocate_array";
    public static final String RETAIN = "rt.retain";
    public static final String RELEASE = "rt.release";
    public static final String RELEASE_QUIETLY = "rt.release_quietly";
    public static final String LOAD_REFERENCE = "rt.load_reference";
    public static final String SWAP_REFERENCE = "rt.swap_reference";
    public static final String SWAP_GLOBAL = "rt.swap_global";
    public static final String BEGIN_LOAN = "rt.begin_loan";
    public static final String END_LOAN = "rt.end_loan";
    public static final String RESUME = "rt.resume";
    public static final String POLL = "rt.poll";
    public static final String CHECK_ENTRY = "rt.check_entry";
    public static final String CALL_FOREIGN = "rt.call_foreign";
    public static final String CALLBACK_ENTRY = "rt.callback_entry";
    public static final String PANIC_NULL = "rt.panic_null";
    public static final String PANIC_DIVISION = "rt.panic_division";

    /** The one failure of a built-in test that takes arguments, both of them numbers. */
    public static final String PANIC_INDEX = "rt.panic_index";

    private RuntimeSymbols() {}
}
