package weft.runtime.sim;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.jit.arm64.isa.Aliases.ret;
import static weft.runtime.sim.Snippets.access;
import static weft.runtime.sim.Snippets.add;
import static weft.runtime.sim.Snippets.unlessZero;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Ordering;
import weft.jit.arm64.isa.Size;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;

/** Small programs whose times can be worked out by hand from {@link Costs}. */
class ManyCoreMachineTest {
    private static final int PROCESSORS = 70;
    private static final int ROUNDS = 20_000;
    private static final int FUTEX_WAIT = 128;
    private static final int FUTEX_WAKE = 129;
    private static final Insn INCREMENT =
            new Atomic.Update(Atomic.UpdateOp.LDADD, Size.DOUBLE, Ordering.RELAXED, X.X2, Zr.ZR, X.X0);

    private final Profile profile = new Profile();
    private final Rig rig = new Rig(new Threading.ManyCores(PROCESSORS, profile));
    private final MemorySegment data = rig.arena.allocate(PROCESSORS * CacheLine.BYTES, CacheLine.BYTES);
    private final MemorySegment scratch = rig.arena.allocate(JAVA_LONG, 16);
    private final List<Long> threads = new ArrayList<>();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void instructionsTakeTime() {
        long function = repeat(ROUNDS, add(X.X0, 1));
        assertThat(timeOf(() -> rig.simulator.call(function, 0)))
                .isCloseTo(3 * ROUNDS * Costs.SIMPLE, withinPercentage(1));
    }

    @Test
    void threadsWithLinesOfTheirOwnRunSideBySide() {
        long function = repeat(ROUNDS, INCREMENT);
        long time = timeOf(() -> {
            for (int i = 0; i < 8; i++) {
                start(function, data.address() + (long) i * CacheLine.BYTES);
            }
            joinAll();
        });
        assertThat(time).isCloseTo(8 * Costs.THREAD_START + ROUNDS * Costs.ATOMIC, withinPercentage(5));
        assertThat(transfers()).isZero();
    }

    @Test
    void aLineThatTwoThreadsTakeTurnsToWriteMovesEveryTurn() {
        long even = rig.add(Aliases.constant(X.X3, 0));
        takeTurns();
        long odd = rig.add(Aliases.constant(X.X3, 1));
        takeTurns();
        long time = timeOf(() -> {
            start(even, data.address());
            start(odd, data.address());
            joinAll();
        });
        assertThat(data.get(JAVA_LONG, 0)).isEqualTo(2 * ROUNDS);
        assertThat(time).isCloseTo(2 * ROUNDS * Costs.TRANSFER, withinPercentage(2));
    }

    @Test
    void transfersOfOneLineComeOneAtATime() {
        long function = repeat(ROUNDS, INCREMENT);
        long time = timeOf(() -> {
            for (int i = 0; i < 8; i++) {
                start(function, data.address() + (long) i * Long.BYTES);
            }
            joinAll();
        });
        assertThat(data.asSlice(0, CacheLine.BYTES).toArray(JAVA_LONG)).containsOnly(ROUNDS);
        assertThat(time).isCloseTo(transfers() * Costs.TRANSFER, withinPercentage(5));
        // A core keeps the line until the next request reaches it, which is half a transfer after its own answer.
        long incrementsPerVisit = Math.ceilDiv(Costs.TRANSFER / 2, Costs.ATOMIC + 2 * Costs.SIMPLE);
        assertThat(transfers()).isCloseTo(8 * ROUNDS / incrementsPerVisit, withinPercentage(10));
    }

    @Test
    void eachReaderFetchesAWrittenLineOnceAndAWriterMustThenTakeItBack() {
        long read = repeat(100, access(Access.LDR_X, X.X3, X.X0));
        long write = rig.add(access(Access.STR_X, X.X0, X.X0), ret());
        long readAndSleep = rig.add(Snippets.push(X.X29, X.X30));
        rig.add(Snippets.callTo(read));
        rig.add(sleep());
        rig.simulator.call(write, data.address());
        for (int i = 1; i < PROCESSORS; i++) {
            start(readAndSleep, data.address());
        }
        pause();
        assertThat(transfers()).isEqualTo(PROCESSORS - 1);
        rig.simulator.call(write, data.address());
        rig.simulator.call(write, data.address());
        assertThat(transfers()).isEqualTo(PROCESSORS);
        assertThat(profile.transfers())
                .filteredOn(transfers -> transfers.pc() == write)
                .containsExactly(new Profile.Transfers(write, data.address(), 1, Costs.TRANSFER));
    }

    @Test
    void aWakerPaysForEachThreadThatItWakes() {
        long sleeper = rig.add(Snippets.push(X.X29, X.X30));
        rig.add(sleep());
        for (int i = 0; i < 3; i++) {
            start(sleeper, 0);
        }
        pause();
        long time = timeOf(() -> assertThat(callC("syscall", Kernel.FUTEX, futex(), FUTEX_WAKE, 2))
                .isEqualTo(2));
        assertThat(time).isEqualTo(Costs.SYSTEM_CALL + 2 * Costs.WAKE);
        assertThat(timeOf(() -> callC("pthread_join", threads.get(1), 0))).isGreaterThan(Costs.WAKE_LATENCY);
        assertThatThrownBy(() -> callC("pthread_join", threads.get(2), 0))
                .isInstanceOf(Halted.class)
                .hasMessage("every thread waits for ever");
    }

    @Test
    void aTimedSleepEndsLateByTheSlack() {
        assertThat(timeOf(this::pause)).isEqualTo(Costs.SYSTEM_CALL + 1_000_000 * Costs.NANOSECOND + Costs.TIMER_SLACK);
    }

    @Test
    void theFirstTouchOfAMappedPageIsAFault() {
        long bytes = 4 << 20;
        long mapping = callC("mmap", 0, bytes, 3, 0x22, -1, 0);
        long hugePage = (mapping + (2 << 20)) & -(2 << 20);
        long write = rig.add(access(Access.STR_X, X.X0, X.X0), ret());
        assertThat(timeOf(() -> rig.simulator.call(write, mapping))).isCloseTo(Costs.PAGE_FAULT, withinPercentage(1));
        assertThat(timeOf(() -> rig.simulator.call(write, mapping + 64))).isLessThanOrEqualTo(Costs.NANOSECOND);
        callC("madvise", mapping, 4096, 4);
        assertThat(timeOf(() -> rig.simulator.call(write, mapping))).isCloseTo(Costs.PAGE_FAULT, withinPercentage(1));
        callC("madvise", hugePage, 2 << 20, 14);
        assertThat(timeOf(() -> callC("memset", hugePage, 1, 1 << 16)))
                .isEqualTo(Costs.HUGE_PAGE_FAULT + 1024 * Costs.COPY_LINE);
        callC("munmap", mapping, bytes);
    }

    @Test
    void theMachineSaysHowManyProcessorsItHas() {
        callC("syscall", 123, 0, 24, scratch.address());
        assertThat(scratch.asSlice(0, 24).toArray(JAVA_LONG)).containsExactly(-1, (1 << (PROCESSORS - 64)) - 1, 0);
        assertThat(callC("sched_getcpu")).isZero();
    }

    /** A function that runs an instruction so many times, with 1 in x2. */
    private long repeat(int times, Insn body) {
        long entry = rig.add(Aliases.constant(X.X1, times));
        rig.add(Aliases.constant(X.X2, 1));
        rig.add(body, add(X.X1, -1), unlessZero(X.X1, -2), ret());
        return entry;
    }

    /** Goes on: changes the word at x0 from x3 to x3 + 1 as soon as it can, and likewise for every second number. */
    private void takeTurns() {
        rig.add(Aliases.constant(X.X1, ROUNDS));
        rig.add(
                Aliases.mov(Width.W64, X.X4, X.X3),
                Aliases.mov(Width.W64, X.X5, X.X3),
                add(X.X5, 1),
                new Atomic.CompareAndSwap(Size.DOUBLE, Ordering.RELAXED, X.X4, X.X5, X.X0),
                Aliases.addSub(Alu.AddSubOp.SUB, Width.W64, X.X4, X.X4, X.X3),
                unlessZero(X.X4, -5),
                add(X.X3, 2),
                add(X.X1, -1),
                unlessZero(X.X1, -8),
                ret());
    }

    /** The end of a function that has pushed its frame record: it waits on {@link #futex} and returns. */
    private List<Insn> sleep() {
        List<Insn> code = new ArrayList<>();
        long[] arguments = {Kernel.FUTEX, futex(), FUTEX_WAIT, 0, 0};
        for (int i = 0; i < arguments.length; i++) {
            code.addAll(Aliases.constant(X.values()[i], arguments[i]));
        }
        code.addAll(Snippets.callTo(rig.bind("syscall")));
        code.addAll(List.of(Snippets.pop(X.X29, X.X30), ret()));
        return code;
    }

    private long futex() {
        return scratch.address() + 15 * Long.BYTES;
    }

    /** Lets the other threads run for a millisecond. */
    private void pause() {
        scratch.copyFrom(MemorySegment.ofArray(new long[] {0, 1_000_000}));
        callC("syscall", Kernel.FUTEX, scratch.address(), FUTEX_WAIT, 0, scratch.address());
    }

    private void start(long function, long argument) {
        callC("pthread_create", scratch.address(), 0, function, argument);
        threads.add(scratch.get(JAVA_LONG, 0));
    }

    private void joinAll() {
        threads.forEach(thread -> callC("pthread_join", thread, 0));
    }

    /** In picoseconds, by the machine's own clock. */
    private long timeOf(Runnable calls) {
        long start = now();
        calls.run();
        return now() - start - Costs.C_CALL;
    }

    private long now() {
        callC("clock_gettime", 1, scratch.address());
        return (scratch.get(JAVA_LONG, 0) * 1_000_000_000 + scratch.get(JAVA_LONG, 8)) * Costs.NANOSECOND;
    }

    private long transfers() {
        return profile.transfers().stream().mapToLong(Profile.Transfers::count).sum();
    }

    private long callC(String name, long... arguments) {
        return rig.simulator.call(rig.bind(name), arguments);
    }
}
