package weft.jit.ir;

/**
 * What an operation may do besides answering a value. {@link Op} lists those of each, and whatever decides if a value
 * survives an operation, in lowering or in the optimiser, asks there.
 */
public enum Effect implements Property {
    /** It writes the memory that its access describes. */
    STORES,
    /** It reads or changes counts, or the allocator's lists. Both are raw memory. */
    COUNTS,
    /** Objects may be freed, here or on another processor, so a reference that holds no count is no longer safe to use. */
    FREES,
    /** What other processors have written, anywhere, may become visible or be waited for. */
    SYNCHRONISES,
    /** It may run any of the program's code: a callee, or the {@code dispose} of an object or of a garbage cycle. */
    RUNS_CODE,
    /** It can have a handler. Without one, unwinding leaves the function. */
    UNWINDS
}
