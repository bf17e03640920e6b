package weft.runtime.link;

import weft.jit.abi.LibraryName;

/** The runtime's functions that Java calls, or gives to the system. */
public enum ExportedFunction implements LibraryName.OfFunction, LibraryName.Exported {
    CALL_FROM_HOST("rt.call_from_host", "fn(uptr, uptr, uptr, uptr, uptr, uptr, uptr, Context) -> uptr"),
    FAULT_ENTRY("rt.fault_entry", "fn(uptr, i64, uptr)"),

    START_POOL("rt.start_pool", "fn(i64, i64, bool, bool) -> bool"),
    POOL_SIZE("rt.pool_size", "fn() -> i64"),
    RESIZE_POOL("rt.resize_pool", "fn(i64)"),
    STOP_POOL("rt.stop_pool", "fn()"),
    THREADS_LEFT("rt.threads_left", "fn() -> i64"),
    JOIN_SERVICES("rt.join_services", "fn()"),
    FREE_POOL("rt.free_pool", "fn()"),

    START_INPUT("rt.start_input", "fn(uptr, i64)"),
    INTERRUPT_INPUT("rt.interrupt_input", "fn()"),
    ABANDON_INPUT("rt.abandon_input", "fn()"),
    INTERRUPT_ALL("rt.interrupt_all", "fn()"),
    START_FINAL_WAIT("rt.start_final_wait", "fn(i64)"),
    STOPPED_METER("rt.stopped_meter", "fn() -> Meter"),

    TASKS_STARTED("rt.tasks_started", "fn() -> i64"),
    TASKS_ALIVE("rt.tasks_alive", "fn() -> i64"),
    REPORT_TASKS("rt.report_tasks", "fn(uptr, i64, bool) -> i64"),
    KILL_TASK("rt.kill_task", "fn(i64) -> bool"),

    NEXT_EVENT("rt.next_event", "fn() -> Event"),
    FINISH_EVENT("rt.finish_event", "fn()"),
    CLOSE_EVENTS("rt.close_events", "fn()"),

    SHARE_INPUT("rt.share_input", "fn(SharedInput)"),
    WRITE_NOTICE("rt.write_notice", "fn(uptr, i64)"),
    FLUSH_OUTPUT("rt.flush_output", "fn()"),

    SEARCH_MENTIONS("rt.search_mentions", "fn(MentionSearch, i64) -> bool"),
    AUDIT_COUNTS("rt.audit_counts", "fn(Ptr<uptr>, i64, TypeBalance, i64)"),
    DISCARD_HEAP("rt.discard_heap", "fn()"),
    FREE_HEAP("rt.free_heap", "fn()");

    private final String symbol;
    private final String signature;

    ExportedFunction(String symbol, String signature) {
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
}
