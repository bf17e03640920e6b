package weft.runtime.link;

import weft.jit.abi.LibraryName;

/** The runtime's globals that Java sets. Each is one word. */
public enum ExportedGlobal implements LibraryName.OfGlobal, LibraryName.Exported {
    ARGUMENT_COUNT("rt.argument_count", "i64"),
    ARGUMENT_VALUES("rt.argument_values", "Ptr<uptr>"),
    NEEDS_SIGNALS("rt.needs_signals", "uptr"),
    FOREIGN_THREADS_MAY_CALL("rt.foreign_threads_may_call", "i64"),

    HEAP_LIMIT("rt.heap_limit", "i64"),
    CHECKS_HEAP("rt.checks_heap", "i64"),
    ALWAYS_COLLECTS("rt.always_collects", "i64"),

    CODE_START("rt.code_start", "uptr"),
    SITE_TABLE("rt.site_table", "uptr"),
    SITE_COUNT("rt.site_count", "i64"),
    FUNCTION_TABLE("rt.function_table", "uptr"),
    FUNCTION_COUNT("rt.function_count", "i64");

    private final String symbol;
    private final String type;

    ExportedGlobal(String symbol, String type) {
        this.symbol = symbol;
        this.type = type;
    }

    @Override
    public String symbol() {
        return symbol;
    }

    @Override
    public String type() {
        return type;
    }
}
