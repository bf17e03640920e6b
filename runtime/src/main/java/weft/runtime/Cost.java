package weft.runtime;

/**
 * What a session's input took, without its echoes. All but the wall time are the whole process's or the whole heap's.
 *
 * @param allocations how many objects, arrays and strings were made
 * @param heapGrowth in bytes, and negative if more was freed than made
 */
public record Cost(long wallNanoseconds, long cpuNanoseconds, long allocations, long heapGrowth) {}
