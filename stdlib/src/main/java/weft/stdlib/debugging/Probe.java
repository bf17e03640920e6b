package weft.stdlib.debugging;

import weft.jit.abi.LibraryName;

/** The functions of the runtime's {@code observer/probes.lx}, which the probes call. */
enum Probe implements LibraryName.OfFunction {
    FIELD("rt.observe_field", "fn(uptr, i64, i64)"),
    ELEMENT("rt.observe_element", "fn(uptr, u64, i64, i64)"),
    CELL("rt.observe_cell", "fn(uptr, i64, i64)"),
    GLOBAL("rt.observe_global", "fn(uptr, i64)"),
    REFERENCE("rt.observe_reference", "fn(uptr, i64)"),
    BYTES("rt.observe_bytes", "fn(uptr, i64, i64)"),
    CREATION("rt.observe_creation", "fn(uptr)"),
    PRIVATE_LOCK("rt.observe_private_lock", "fn(i64)"),
    SITE("rt.observe_site", "fn(i64)"),
    STEP("rt.observe_step", "fn(i64)"),
    FORK("rt.observe_fork", "fn(i64)"),
    PASS("rt.observe_pass", "fn(i64)"),
    RELEASE("rt.observe_release", "fn(uptr)"),
    ACQUIRE("rt.observe_acquire", "fn(uptr)"),
    CURRENT_SITE("rt.current_site", "fn() -> i64");

    private final String symbol;
    private final String signature;

    Probe(String symbol, String signature) {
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
