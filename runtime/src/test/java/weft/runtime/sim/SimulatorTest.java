package weft.runtime.sim;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.jit.arm64.isa.Aliases.ret;
import static weft.jit.arm64.isa.Width.W64;
import static weft.runtime.sim.Snippets.access;
import static weft.runtime.sim.Snippets.add;
import static weft.runtime.sim.Snippets.callTo;
import static weft.runtime.sim.Snippets.pop;
import static weft.runtime.sim.Snippets.push;
import static weft.runtime.sim.Snippets.unlessZero;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Ordering;
import weft.jit.arm64.isa.Size;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;
import weft.jit.code.Import;

class SimulatorTest {
    private final Rig rig = new Rig();
    private final Simulator simulator = rig.simulator;

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void countsInstructionsAndSeesPatches() {
        long function = rig.add(add(X.X0, 1), ret());
        assertThat(simulator.call(function, 41)).isEqualTo(42);
        assertThat(simulator.instructionCount()).isEqualTo(2);
        rig.write(function, add(X.X0, 2).encode());
        simulator.invalidate(function, Insn.BYTES);
        assertThat(simulator.call(function, 41)).isEqualTo(43);
    }

    @Test
    void anInstructionThatItLacksIsReportedWithItsWord() {
        long function = rig.add(ret());
        rig.write(function, 0xd4000001);
        assertThatThrownBy(() -> simulator.call(function)).hasMessage("the simulator lacks the instruction 0xd4000001");
    }

    @Test
    void badAddressesReachTheFaultHandler() {
        long load = rig.add(access(Access.LDR_X, X.X0, X.X0), ret());
        long store = rig.add(access(Access.STR_X, X.X1, X.X0), ret());
        simulator.onFault(rig.add(Aliases.addSub(Alu.AddSubOp.ADD, W64, X.X0, X.X0, X.X1), ret()));
        for (long address : new long[] {0, 8, -8, -4, 1L << 60}) {
            assertThat(simulator.call(load, address)).isEqualTo(address + Fault.SIGSEGV);
            assertThat(simulator.call(address)).isEqualTo(address + Fault.SIGSEGV);
        }
        long page = callC("mmap", 0, 1 << 16, 3, 0x22, -1, 0);
        assertThat(simulator.call(store, page, 7)).isEqualTo(page);
        callC("mprotect", page, 1 << 16, 1);
        assertThat(simulator.call(store, page, 8)).isEqualTo(page + Fault.SIGSEGV);
        assertThat(simulator.call(load, page)).isEqualTo(7);
        callC("mprotect", page, 1 << 16, 0);
        assertThat(callC("strlen", page)).isEqualTo(page + Fault.SIGSEGV);
        callC("munmap", page, 1 << 16);
    }

    @Test
    void aStackThatOverflowsFaults() {
        long endless = rig.add(push(X.X29, X.X30), new Branch.Jump(Branch.JumpOp.BL, new Imm.Offset26(-Insn.BYTES)));
        assertThatThrownBy(() -> simulator.call(endless)).hasMessageStartingWith("invalid access");
        assertThat(simulator.instructionCount())
                .as("two for each 16 bytes of 8 MiB")
                .isLessThan(1 << 20);
    }

    @Test
    void variadicFunctionsGetRegistersDoublesAndTheStack() {
        MemorySegment text = rig.arena.allocate(64);
        long format = rig.arena.allocateFrom("%ld %ld %ld %ld %ld %.1f %ld %ld").address();
        List<Insn> code = new ArrayList<>(List.of(
                push(X.X29, X.X30),
                push(X.X3, X.X4),
                new Floating.MoveImmediate(V.V0, Imm.Float8.of(2.5).orElseThrow())));
        code.addAll(callTo(rig.bind("snprintf")));
        code.addAll(List.of(pop(X.X3, X.X4), pop(X.X29, X.X30), ret()));
        simulator.call(rig.add(code), text.address(), 64, format, 1, 2, 3, 4, 5);
        assertThat(text.getString(0)).isEqualTo("1 2 3 4 5 2.5 1 2");
    }

    @Test
    void doublesOnTheStackTakeTheirPlaceAmongTheIntegersOnX86() {
        long[] words = new long[CFunction.WORDS];
        Arrays.setAll(words, i -> i);
        assertThat(CFunction.inX86Order(words, 0)).isEqualTo(words);
        // Three integers, nine doubles, then integers: the ninth double, arm64's first stack word, comes first.
        assertThat(CFunction.inX86Order(words, 0b111111111_000)).startsWith(0, 1, 2, 3, 4, 5, 8, 6, 7, 9);
    }

    @Test
    void aFunctionMayAnswerADouble() {
        long atof = simulator.bindImport(new Import("atof", "", "atof", true), Rig.symbol("atof"));
        long function =
                around(callTo(atof), List.of(new Floating.ToInteger(Floating.ToIntegerOp.FCVTZS, W64, X.X0, V.V0)));
        assertThat(simulator.call(function, rig.arena.allocateFrom("1e3").address()))
                .isEqualTo(1000);
    }

    @Test
    void errnoOutlivesTheCallThatSetIt() {
        long function = around(
                callTo(rig.bind("close")),
                callTo(rig.bind("getpid")),
                callTo(rig.bind("__errno_location")),
                List.of(access(Access.LDR_W, X.X0, X.X0)));
        assertThat(simulator.call(function, -1)).as("EBADF").isEqualTo(9);
    }

    @Test
    void systemCallsHaveTheirArm64Numbers() {
        assertThat(callC("syscall", 172)).isEqualTo(ProcessHandle.current().pid());
        assertThat(Kernel.x86SyscallNumber(98)).isEqualTo(202);
    }

    @Test
    void aFunctionPointerThatWasNeverBoundCanBeCalled() {
        assertThat(simulator.call(Rig.symbol("labs"), -5)).isEqualTo(5);
    }

    @Test
    void cCallsBackIntoSimulatedCode() {
        long compare = rig.add(
                access(Access.LDR_X, X.X0, X.X0),
                access(Access.LDR_X, X.X1, X.X1),
                Aliases.addSub(Alu.AddSubOp.SUB, W64, X.X0, X.X0, X.X1),
                ret());
        MemorySegment numbers = rig.arena.allocateFrom(JAVA_LONG, 3, 1, 2);
        callC("qsort", numbers.address(), 3, 8, compare);
        assertThat(numbers.toArray(JAVA_LONG)).containsExactly(1, 2, 3);
    }

    @Test
    void threadsAreRealAndAtomicsAreAtomic() {
        List<Insn> code = new ArrayList<>(Aliases.constant(X.X1, 50_000));
        code.addAll(Aliases.constant(X.X2, 1));
        code.addAll(List.of(
                new Atomic.Update(Atomic.UpdateOp.LDADD, Size.WORD, Ordering.RELAXED, X.X2, Zr.ZR, X.X0),
                new Atomic.LoadExclusive(Atomic.ExclusiveLoadOp.LDAXR, Size.WORD, X.X3, X.X0),
                add(X.X3, 1),
                new Atomic.StoreExclusive(Atomic.ExclusiveStoreOp.STLXR, Size.WORD, X.X4, X.X3, X.X0),
                unlessZero(X.X4, -3),
                add(X.X1, -1),
                unlessZero(X.X1, -6),
                ret()));
        long count = rig.add(code);
        MemorySegment counter = rig.arena.allocate(JAVA_INT);
        MemorySegment threads = rig.arena.allocate(JAVA_LONG, 3);
        for (long i = 0; i < 3; i++) {
            assertThat((int) callC("pthread_create", threads.address() + 8 * i, 0, count, counter.address()))
                    .isZero();
        }
        for (long thread : threads.toArray(JAVA_LONG)) {
            assertThat((int) callC("pthread_join", thread, 0)).isZero();
        }
        assertThat(counter.get(JAVA_INT, 0)).isEqualTo(300_000);
    }

    @Test
    void aKeysDestructorRunsWhenItsThreadLeaves() {
        MemorySegment key = rig.arena.allocate(JAVA_INT);
        MemorySegment cell = rig.arena.allocate(JAVA_LONG);
        callC("pthread_key_create", key.address(), rig.add(access(Access.STR_X, X.X0, X.X0), ret()));
        callC("pthread_setspecific", key.get(JAVA_INT, 0), cell.address());
        assertThat(cell.get(JAVA_LONG, 0)).isEqualTo(cell.address());
    }

    @Test
    void coresCanBeInterleavedOneInstructionAtATime() {
        long increment =
                rig.add(access(Access.LDR_X, X.X1, X.X0), add(X.X1, 1), access(Access.STR_X, X.X1, X.X0), ret());
        CodeCache code = new CodeCache(rig.base, 4096, new HostMemory(), address -> {
            throw Fault.unmapped(address);
        });
        Set<Long> totals = new HashSet<>();
        Random random = new Random(1);
        try (HostThread thread = new HostThread(new HostMemory())) {
            for (int run = 0; run < 50; run++) {
                MemorySegment total = rig.arena.allocate(JAVA_LONG);
                List<Core> cores = List.of(new Core(thread, increment, 0), new Core(thread, increment, 0));
                cores.forEach(core -> core.r[0] = total.address());
                while (!cores.stream().allMatch(Core::isFinished)) {
                    cores.get(random.nextInt(2)).run(code, 1, 0);
                }
                totals.add(total.get(JAVA_LONG, 0));
            }
        }
        assertThat(totals).as("with and without a lost update").containsExactlyInAnyOrder(1L, 2L);
    }

    private long callC(String name, long... arguments) {
        return simulator.call(around(callTo(rig.bind(name))), arguments);
    }

    /** A function with a frame, made of the parts. */
    @SafeVarargs
    private long around(List<Insn>... parts) {
        long entry = rig.add(push(X.X29, X.X30));
        for (List<Insn> part : parts) {
            rig.add(part);
        }
        rig.add(pop(X.X29, X.X30), ret());
        return entry;
    }
}
