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
final class Interleaver implements VirtualThreads {
    /** An instruction that has run n times is preceded by a switch with probability w / (n + 4w), for this w. */
    private static final int SWITCH_WEIGHT = 16;

    private static final int LONGEST_TURN_BITS = 15;
    private static final int SLOWEST_CLOCK_BITS = 6;
    private static final int COUNTERS = 1 << 18;

    /** A call that takes more instructions than this is taken to be livelocked. */
    private static final long MOST_INSTRUCTIONS = 20_000_000;

    private final SplittableRandom random;
    private final int[] executions = new int[COUNTERS];
    private final List<SimulatedThread> threads = new ArrayList<>();
    private final long nanosecondsPerInstruction;
    private final long codeBase;
    private final HostMemory memory;
    private long now = 1;
    private long instructions;
    private boolean turnIsOver;
    private @Nullable SimulatedThread running;
    /** A thread that is kept from running until {@code heldUntil} instructions have run in all. */
    private @Nullable SimulatedThread held;

    private long heldUntil;

    /** A simulated thread. It can run once the time is {@code wakeAt}. */
    private static final class SimulatedThread {
        final Core core;
        long wakeAt;
        /** What it waits for: the address of a futex, or the identity of a thread. */
        long awaited;

        SimulatedThread(Core core) {
            this.core = core;
        }
    }

    Interleaver(long seed, long codeBase, HostMemory memory) {
        this.memory = memory;
        this.codeBase = codeBase;
        random = new SplittableRandom(seed);
        nanosecondsPerInstruction = 1L << random.nextInt(SLOWEST_CLOCK_BITS + 1);
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public long instructionCount() {
        return instructions;
    }

    @Override
    public int processors() {
        return 1;
    }

    @Override
    public int currentProcessor() {
        return -1;
    }

    @Override
    public Core start(long entry, long... arguments) {
        Core core = Core.onNewThread(new HostThread(memory, this::now), entry, arguments);
        threads.add(new SimulatedThread(core));
        return core;
    }

    @Override
    public boolean isAlive(long identity) {
        return threads.stream().anyMatch(thread -> thread.core.thread.identity() == identity);
    }

    @Override
    public void endTurn() {
        turnIsOver = true;
    }

    @Override
    public void block(long awaited, long until) {
        for (SimulatedThread thread : threads) {
            if (thread == running) {
                thread.awaited = awaited;
                thread.wakeAt = until;
            }
        }
        endTurn();
    }

    @Override
    public int wake(long awaited, int most) {
        int woken = 0;
        for (SimulatedThread thread : threads) {
            if (woken < most && thread.awaited == awaited && thread.wakeAt > now) {
                thread.wakeAt = now;
                woken++;
            }
        }
        return woken;
    }

    @Override
    public void finish(Core awaited, CodeCache code, long faultHandler) {
        long limit = instructions + MOST_INSTRUCTIONS;
        while (!awaited.isFinished()) {
            if (instructions > limit) {
                throw new Halted("no end after " + MOST_INSTRUCTIONS + " instructions");
            }
            SimulatedThread thread = choose();
            running = thread;
            try {
                takeTurn(thread, code, thread.core == awaited ? 0 : faultHandler);
            } catch (Fault fault) {
                throw new Halted(String.valueOf(fault.getMessage()));
            }
            if (thread.core.isFinished()) {
                threads.remove(thread);
                wake(thread.core.thread.identity(), Integer.MAX_VALUE);
                thread.core.thread.close();
            }
        }
    }

    private SimulatedThread choose() {
        long soonest = NEVER;
        for (SimulatedThread thread : threads) {
            soonest = Math.min(soonest, thread.wakeAt);
        }
        if (soonest == NEVER) {
            throw new Halted("every thread waits for ever");
        }
        now = Math.max(now, soonest);
        List<SimulatedThread> ready = new ArrayList<>();
        for (SimulatedThread thread : threads) {
            if (thread.wakeAt <= now) {
                ready.add(thread);
            }
        }
        if (instructions >= heldUntil || ready.size() == 1) {
            held = null;
        }
        ready.remove(held);
        return ready.get(random.nextInt(ready.size()));
    }

    private void takeTurn(SimulatedThread thread, CodeCache code, long faultHandler) {
        Core core = thread.core;
        turnIsOver = false;
        for (int left = someLength(); left > 0 && !turnIsOver && !core.isFinished(); left--) {
            instructions += core.run(code, 1, faultHandler);
            now += nanosecondsPerInstruction;
            // C functions lie at addresses that differ from run to run, so they share a counter.
            int counter = code.holds(core.pc) ? (int) ((core.pc - codeBase) / Insn.BYTES) & (COUNTERS - 1) : 0;
            if (random.nextInt(++executions[counter] + 4 * SWITCH_WEIGHT) < SWITCH_WEIGHT) {
                if (held == null && random.nextBoolean()) {
                    held = thread;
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
