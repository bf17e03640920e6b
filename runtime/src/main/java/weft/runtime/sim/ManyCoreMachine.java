package weft.runtime.sim;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A machine on which each thread has a core and a clock of its own, and everything takes the time that {@link Costs}
 * gives it. Clocks count picoseconds. The thread that is furthest behind runs next.
 *
 * <p>Whatever another thread could notice happens in the order of the clocks: a request for a cache line, an access to
 * a line that is requested, and a call of C. Between those a thread may run up to {@link #REQUEST_TIME} ahead of all the
 * others, since no request that they have yet to make can reach it sooner. That changes no result, and saves a switch
 * after every instruction.
 */
final class ManyCoreMachine implements VirtualThreads {
    /** How long a request for a line takes to reach its holders, who can use it until then. */
    private static final long REQUEST_TIME = Costs.TRANSFER / 2;

    private static final long ANSWER_TIME = Costs.TRANSFER - REQUEST_TIME;

    /** A call that takes more instructions than this is taken to be livelocked. */
    private static final long MOST_INSTRUCTIONS = 10_000_000_000L;
    /** A thread that runs alone ends its turn this often, so that its instructions are counted against that limit. */
    private static final long LONGEST_TURN = 1_000_000 * Costs.NANOSECOND;

    private final int processors;
    private final TimedCode timedCode;
    private final HostMemory memory;
    private final Profile profile;
    private final AddressSpace space = new AddressSpace();
    private final FunctionCosts functionCosts;
    private final List<SimulatedThread> threads = new ArrayList<>();
    private final BitSet busyCores = new BitSet();
    /** Those that can run, and those whose sleep has an end. The running thread is not among them. */
    private final PriorityQueue<SimulatedThread> queue = new PriorityQueue<>();
    /** In the order in which they fell asleep. */
    private final List<SimulatedThread> sleepers = new ArrayList<>();

    private @Nullable SimulatedThread running;
    /** When the last call ended, and so when the next starts. */
    private long betweenCalls = Costs.NANOSECOND;

    private long instructions;

    private record Request(TimedCode.Instruction instruction, CacheLine line, boolean writes) {}

    private static final class SimulatedThread implements Comparable<SimulatedThread> {
        final Core core;
        final int processor;
        /** While it sleeps, the time at which it wakes by itself. */
        long clock;
        /** What it sleeps on, or 0. */
        long awaited;
        /** For the line that its next instruction needs. It reaches the line's holders at {@code clock}. */
        @Nullable
        Request request;

        SimulatedThread(Core core, int processor, long clock) {
            this.core = core;
            this.processor = processor;
            this.clock = clock;
        }

        @Override
        public int compareTo(SimulatedThread other) {
            return clock != other.clock ? Long.compare(clock, other.clock) : processor - other.processor;
        }
    }

    ManyCoreMachine(Threading.ManyCores threading, long codeBase, HostMemory memory) {
        processors = threading.processors();
        profile = threading.profile();
        timedCode = new TimedCode(codeBase, memory, profile);
        this.memory = memory;
        functionCosts = new FunctionCosts(this, space, profile);
    }

    @Override
    public long now() {
        return running().clock / Costs.NANOSECOND;
    }

    @Override
    public long instructionCount() {
        return instructions;
    }

    @Override
    public int processors() {
        return processors;
    }

    @Override
    public int currentProcessor() {
        return running().processor;
    }

    @Override
    public Core start(long entry, long... arguments) {
        Core core = Core.onNewThread(new HostThread(memory, this::now), entry, arguments);
        int processor = busyCores.nextClearBit(0);
        busyCores.set(processor);
        long clock = running == null ? betweenCalls : running.clock + Costs.WAKE_LATENCY;
        SimulatedThread thread = new SimulatedThread(core, processor, clock);
        threads.add(thread);
        queue.add(thread);
        return core;
    }

    @Override
    public boolean isAlive(long identity) {
        return threads.stream().anyMatch(thread -> thread.core.thread.identity() == identity);
    }

    @Override
    public void endTurn() {
        // Every call of C ends the turn, and no other thread wants this core.
    }

    @Override
    public void block(long awaited, long until) {
        SimulatedThread thread = running();
        thread.awaited = awaited;
        thread.clock = until >= NEVER / 2 / Costs.NANOSECOND ? NEVER : until * Costs.NANOSECOND + Costs.TIMER_SLACK;
        sleepers.add(thread);
    }

    @Override
    public int wake(long awaited, int most) {
        List<SimulatedThread> woken = sleepers.stream()
                .filter(thread -> thread.awaited == awaited)
                .limit(most)
                .toList();
        for (SimulatedThread thread : woken) {
            chargeCall(Costs.WAKE);
            queue.remove(thread);
            endSleep(thread);
            thread.clock = running().clock + Costs.WAKE_LATENCY;
            queue.add(thread);
        }
        return woken.size();
    }

    @Override
    public ToLongFunction<Core> around(String name, ToLongFunction<Core> function) {
        return functionCosts.around(name, function);
    }

    @Override
    public void codeChanged() {
        timedCode.clear();
    }

    @Override
    public void finish(Core awaited, CodeCache code, long faultHandler) {
        long limit = instructions + MOST_INSTRUCTIONS;
        try {
            for (boolean ended = false; !ended; ) {
                if (instructions > limit) {
                    throw new Halted("no end after " + MOST_INSTRUCTIONS + " instructions");
                }
                SimulatedThread thread = queue.poll();
                if (thread == null) {
                    throw new Halted("every thread waits for ever");
                }
                running = thread;
                takeTurn(thread, code, thread.core == awaited ? 0 : faultHandler);
                // A thread whose last act is to sleep has returned already.
                if (thread.core.isFinished() && thread.awaited == 0) {
                    end(thread);
                    ended = thread.core == awaited;
                } else if (thread.clock != NEVER) {
                    queue.add(thread);
                }
            }
            betweenCalls = running().clock;
        } catch (Fault fault) {
            throw new Halted(String.valueOf(fault.getMessage()));
        } finally {
            running = null;
        }
    }

    /** Adds to the time of the C function that the running thread is in. */
    void chargeCall(long time) {
        SimulatedThread thread = running();
        thread.clock += time;
        profile.accountOf(thread.core.callSite()).system += time;
    }

    /** The same for its use of a range of memory. It asks for all the lines at once, and takes them at once. */
    void chargeRange(long start, long bytes, boolean writes) {
        SimulatedThread thread = running();
        long asked = thread.clock;
        for (long address = start; address < start + bytes; address = (address | (CacheLine.BYTES - 1)) + 1) {
            CacheLine line = space.lineAt(address);
            chargeCall(Costs.COPY_LINE + space.takeFaultTime());
            if (line.needsTransfer(thread.processor, writes)) {
                long waiting = Math.max(line.request(asked) + Costs.TRANSFER - thread.clock, 0);
                line.grant(thread.processor, writes);
                profile.addTransfer(thread.core.callSite(), address, waiting);
                thread.clock += waiting;
            } else {
                line.use(thread.processor, writes);
            }
        }
    }

    private void takeTurn(SimulatedThread thread, CodeCache code, long faultHandler) {
        Core core = thread.core;
        endSleep(thread);
        Request request = thread.request;
        if (request != null) {
            thread.request = null;
            request.line().grant(thread.processor, request.writes());
            thread.clock += ANSWER_TIME;
            execute(thread, request.instruction(), faultHandler);
        }
        SimulatedThread next = queue.peek();
        long others = Math.min(next == null ? NEVER : next.clock, thread.clock + LONGEST_TURN);
        while (thread.clock < others + REQUEST_TIME) {
            TimedCode.Instruction instruction = timedCode.at(core.pc, code);
            if (instruction == null) {
                if (thread.clock <= others) {
                    instructions += core.run(code, 1, faultHandler);
                }
                return;
            }
            DataAccess access = instruction.access();
            if (access != null) {
                CacheLine line = space.lineAt(access.address(core));
                if (!line.isPrivateTo(thread.processor) && !reach(thread, instruction, access, line, others)) {
                    return;
                }
            }
            execute(thread, instruction, faultHandler);
        }
    }

    /** Answers whether the access can happen now. If not, the thread's turn is over, and it may have made a request. */
    private boolean reach(
            SimulatedThread thread, TimedCode.Instruction instruction, DataAccess access, CacheLine line, long others) {
        if (space.hasFaulted()) {
            long time = space.takeFaultTime();
            thread.clock += time;
            profile.accountOf(thread.core.pc).system += time;
            return false;
        }
        boolean misses = line.needsTransfer(thread.processor, access.writes());
        if ((misses || line.isRequested()) && thread.clock > others) {
            return false;
        }
        if (misses) {
            long start = line.request(thread.clock);
            profile.addTransfer(thread.core.pc, access.address(thread.core), start + Costs.TRANSFER - thread.clock);
            thread.clock = start + REQUEST_TIME;
            thread.request = new Request(instruction, line, access.writes());
            return false;
        }
        line.use(thread.processor, access.writes());
        return true;
    }

    private void execute(SimulatedThread thread, TimedCode.Instruction instruction, long faultHandler) {
        thread.core.run(instruction.step(), faultHandler);
        instructions++;
        thread.clock += instruction.cost();
        instruction.account().running += instruction.cost();
    }

    private void endSleep(SimulatedThread thread) {
        if (thread.awaited != 0) {
            thread.awaited = 0;
            sleepers.remove(thread);
        }
    }

    private void end(SimulatedThread thread) {
        HostThread host = thread.core.thread;
        threads.remove(thread);
        busyCores.clear(thread.processor);
        wake(host.identity(), Integer.MAX_VALUE);
        space.discard(host.stackStart(), HostThread.STACK_BYTES);
        host.close();
    }

    private SimulatedThread running() {
        if (running == null) {
            throw new IllegalStateException("no thread is running");
        }
        return running;
    }
}
