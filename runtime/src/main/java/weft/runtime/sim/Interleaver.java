package weft.runtime.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Insn;

/**
 * Runs every simulated thread on one real one, switching between any two instructions as a seed dictates. It tests the
 * logic of lock-free code; as memory is sequentially consistent here, it says nothing of memory orderings.
 *
 * <p>Races hide in code that seldom runs, so the chance of a switch before an instruction falls with the number of
 * times that it has run, and a thread that is switched out there may be held back while others do much. Time is
 * virtual, and its rate is drawn from the seed too, so that timeouts and time slices fall in many places.
 */
final class Interleaver {
    /** An instruction that has run n times is preceded by a switch with probability EAGERNESS / (n + 4 * EAGERNESS). */
    private static final int EAGERNESS = 16;

    private static final int LONGEST_TURN_BITS = 15;
    private static final int SLOWEST_CLOCK_BITS = 6;
    private static final int COUNTERS = 1 << 18;

    /** A call that takes more instructions than this is taken to be livelocked. */
    private static final long PATIENCE = 20_000_000;

    private final SplittableRandom random;
    private final int[] executions = new int[COUNTERS];
    private final List<Strand> strands = new ArrayList<>();
    private final long nanosecondsPerInstruction;
    private final long codeBase;
    private final HostMemory memory;
    private long now = 1;
    private long instructions;
    private boolean turnIsOver;
    private @Nullable Strand held;
    private long heldUntil;

    /** A simulated thread. It can run once the time is {@code wakeAt}. */
    static final class Strand {
        static final long NEVER = Long.MAX_VALUE;

        final Core core;
        long wakeAt;
        /** What it waits for: the address of a futex, or the identity of a thread. */
        long awaited;

        Strand(Core core) {
            this.core = core;
        }
    }

    Interleaver(long seed, long codeBase, HostMemory memory) {
        this.memory = memory;
        this.codeBase = codeBase;
        random = new SplittableRandom(seed);
        nanosecondsPerInstruction = 1L << random.nextInt(SLOWEST_CLOCK_BITS + 1);
    }

    long now() {
        return now;
    }

    long instructionCount() {
        return instructions;
    }

    Core start(long entry, long... arguments) {
        HostThread thread = new HostThread(memory, this::now);
        Core core = new Core(thread, entry, thread.freeStackTop());
        System.arraycopy(arguments, 0, core.r, 0, arguments.length);
        strands.add(new Strand(core));
        return core;
    }

    boolean isAlive(long identity) {
        return strands.stream().anyMatch(strand -> strand.core.thread.identity() == identity);
    }

    void endTurn() {
        turnIsOver = true;
    }

    void block(Core core, long awaited, long until) {
        for (Strand strand : strands) {
            if (strand.core == core) {
                strand.awaited = awaited;
                strand.wakeAt = until;
            }
        }
        endTurn();
    }

    /** Answers how many it woke. */
    int wake(long awaited, int most) {
        int woken = 0;
        for (Strand strand : strands) {
            if (woken < most && strand.awaited == awaited && strand.wakeAt > now) {
                strand.wakeAt = now;
                woken++;
            }
        }
        return woken;
    }

    /**
     * Runs all threads until this one has finished. The others then stand still until the next call.
     *
     * @throws Halted if it never will
     */
    void finish(Core awaited, CodeCache code, long faultHandler) {
        long limit = instructions + PATIENCE;
        while (!awaited.isFinished()) {
            if (instructions > limit) {
                throw new Halted("no end after " + PATIENCE + " instructions");
            }
            Strand strand = choose();
            try {
                // As on the processor, the handler serves only the runtime's own threads.
                takeTurn(strand, code, strand.core == awaited ? 0 : faultHandler);
            } catch (Fault fault) {
                throw new Halted(String.valueOf(fault.getMessage()));
            }
            if (strand.core.isFinished()) {
                strands.remove(strand);
                wake(strand.core.thread.identity(), Integer.MAX_VALUE);
                strand.core.thread.close();
            }
        }
    }

    private Strand choose() {
        long soonest = Strand.NEVER;
        for (Strand strand : strands) {
            soonest = Math.min(soonest, strand.wakeAt);
        }
        if (soonest == Strand.NEVER) {
            throw new Halted("every thread waits for ever");
        }
        now = Math.max(now, soonest);
        List<Strand> ready = new ArrayList<>();
        for (Strand strand : strands) {
            if (strand.wakeAt <= now) {
                ready.add(strand);
            }
        }
        if (instructions >= heldUntil || ready.size() == 1) {
            held = null;
        }
        ready.remove(held);
        return ready.get(random.nextInt(ready.size()));
    }

    private void takeTurn(Strand strand, CodeCache code, long faultHandler) {
        Core core = strand.core;
        turnIsOver = false;
        for (int left = someLength(); left > 0 && !turnIsOver && !core.isFinished(); left--) {
            instructions += core.run(code, 1, faultHandler);
            now += nanosecondsPerInstruction;
            // C functions lie at addresses that differ from run to run, so they share a counter.
            int counter = code.holds(core.pc) ? (int) ((core.pc - codeBase) / Insn.BYTES) & (COUNTERS - 1) : 0;
            if (random.nextInt(++executions[counter] + 4 * EAGERNESS) < EAGERNESS) {
                if (held == null && random.nextBoolean()) {
                    held = strand;
                    heldUntil = instructions + someLength();
                }
                endTurn();
            }
        }
    }

    /** A number of instructions, as likely to be of one order of magnitude as another. */
    private int someLength() {
        return 1 << random.nextInt(LONGEST_TURN_BITS + 1);
    }
}
