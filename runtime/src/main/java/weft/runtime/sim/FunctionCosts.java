package weft.runtime.sim;

import java.util.function.ToLongFunction;

/** What C functions take on a {@link ManyCoreMachine}, and what they do to its caches and pages. */
final class FunctionCosts {
    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;

    private final ManyCoreMachine machine;
    private final AddressSpace space;
    private final Profile profile;

    /** It is given the call's registers as they were before it, and its result. */
    @FunctionalInterface
    private interface Effect {
        void apply(Core core, long result);
    }

    FunctionCosts(ManyCoreMachine machine, AddressSpace space, Profile profile) {
        this.machine = machine;
        this.space = space;
        this.profile = profile;
    }

    ToLongFunction<Core> around(String name, ToLongFunction<Core> function) {
        long cost = costOf(name);
        Effect effect = effectOf(name);
        return core -> {
            machine.chargeCall(cost);
            long result = function.applyAsLong(core);
            effect.apply(core, result);
            return result;
        };
    }

    private static long costOf(String name) {
        return switch (name) {
            case "pthread_create" -> Costs.THREAD_START;
            case "mmap", "munmap", "madvise" -> Costs.MAPPING;
            case "syscall", "sched_yield", "pthread_join", "read", "write", "poll" -> Costs.SYSTEM_CALL;
            case "memcpy", "memmove", "memset", "memcmp" -> 0;
            default -> Costs.C_CALL;
        };
    }

    private Effect effectOf(String name) {
        return switch (name) {
            case "memcpy", "memmove", "memcmp" ->
                (c, _) -> {
                    machine.chargeRange(c.r[1], c.r[2], false);
                    machine.chargeRange(c.r[0], c.r[2], !name.equals("memcmp"));
                };
            case "memset" -> (c, _) -> machine.chargeRange(c.r[0], c.r[2], true);
            case "calloc" -> (c, block) -> profile.addBlock(new Profile.Block(block, c.r[0] * c.r[1], c.callSite()));
            case "realloc" -> (c, block) -> profile.addBlock(new Profile.Block(block, c.r[1], c.callSite()));
            case "mmap" ->
                (c, start) -> {
                    if (start != -1) {
                        space.map(start, c.r[1]);
                    }
                };
            case "munmap" ->
                (c, failure) -> {
                    if ((int) failure == 0) {
                        space.unmap(c.r[0], c.r[1]);
                    }
                };
            case "madvise" ->
                (c, _) -> {
                    if ((int) c.r[2] == MADV_DONTNEED) {
                        space.discard(c.r[0], c.r[1]);
                    } else if ((int) c.r[2] == MADV_HUGEPAGE) {
                        space.adviseHugePages(c.r[0], c.r[1]);
                    }
                };
            default -> (_, _) -> {};
        };
    }
}
