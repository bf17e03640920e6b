package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeGlobal;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.jit.code.Site;
import weft.jit.ir.Position;
import weft.runtime.host.ChildProcesses;
import weft.runtime.host.HostError;
import weft.runtime.host.Memory;
import weft.runtime.host.Processor;
import weft.runtime.sim.Threading;

/** The code and data of one session: the runtime, and every unit loaded after it. Any thread may use it. */
public final class Program implements AutoCloseable {
    private static final int HOST_ARGUMENTS = 6;

    private static final int MOST_LEAKED_TYPES = 256;

    /** The runtime and the first program are loaded before any task has run. */
    private static final int UNITS_BEFORE_TASKS = 2;

    private final Processor processor;
    private final Linker linker;
    private final long maxHeap;
    private final boolean checksHeap;
    private final @Nullable PerfMap perfMap;
    private int units;
    private final ForeignThreads foreignThreads = new ForeignThreads();
    private final ChildProcesses children = new ChildProcesses();
    private boolean closed;

    private Program(Processor processor, long maxHeap, boolean checksHeap, @Nullable PerfMap perfMap) {
        this.perfMap = perfMap;
        this.checksHeap = checksHeap;
        this.processor = processor;
        this.maxHeap = maxHeap;
        linker = new Linker(processor);
    }

    /**
     * An empty program. The first unit loaded is the runtime. Its heap is checked if {@code WEFT_CHECK_HEAP} is set, or if
     * it is simulated with assertions on, as in the tests.
     *
     * @throws HostError if this system cannot run it in that way
     */
    public static Program open(boolean simulate, long maxHeap, boolean perfMap) {
        boolean checksHeap =
                System.getenv("WEFT_CHECK_HEAP") != null || (simulate && Program.class.desiredAssertionStatus());
        Processor processor = Processor.open(simulate, Linker.CODE_BYTES, Linker.DATA_BYTES, perfMap);
        return new Program(processor, maxHeap, checksHeap, perfMap ? PerfMap.ofThisProcess() : null);
    }

    /** An empty program on the simulator. */
    public static Program simulated(Threading threading, long maxHeap, boolean checksHeap) {
        return new Program(
                Processor.simulated(threading, Linker.CODE_BYTES, Linker.DATA_BYTES), maxHeap, checksHeap, null);
    }

    /**
     * Links a unit and applies its redirects. A thread that was not running a task meanwhile executes an instruction
     * barrier before it enters the new code; all others are synchronised here.
     *
     * @throws LinkError with nothing changed
     */
    public synchronized void load(ObjectCode unit) {
        List<LoadedFunction> functions = linker.link(unit);
        units++;
        if (units == 1) {
            startRuntime();
        } else if (units > UNITS_BEFORE_TASKS) {
            processor.synchroniseCores();
        }
        foreignThreads.noteImports(unit);
        if (units > 1 && children.noteImports(unit.imports())) {
            linker.setGlobal(ExportedGlobal.NEEDS_SIGNALS, children.functionList());
        }
        if (units > 1) {
            foreignThreads.noteUses(unit);
        }
        if (foreignThreads.mayCallBack()) {
            linker.setGlobal(ExportedGlobal.FOREIGN_THREADS_MAY_CALL, 1);
        }
        if (units > 1 && unit.closesCycle()) {
            linker.setGlobal(RuntimeGlobal.MAY_FORM_CYCLES, 1);
        }
        for (Redirect redirect : unit.redirects()) {
            linker.redirect(redirect);
        }
        if (!unit.redirects().isEmpty()) {
            processor.synchroniseCores();
        }
        if (perfMap != null) {
            perfMap.append(functions);
        }
    }

    /**
     * How many of the newest units nothing can refer to any more, given that the entries of the newest {@code units}
     * have returned and that those add only code and constants. Empty if that cannot be told now, or not by reading
     * about {@code budget} bytes.
     */
    public OptionalInt countUnused(int units, long budget) {
        try (Arena arena = Arena.ofConfined()) {
            MentionSearch search = new MentionSearch(this, arena, extentOfLast(units));
            if (!search.run(budget)) {
                return OptionalInt.empty();
            }
            synchronized (this) {
                return OptionalInt.of(linker.unitsAbove(search.highestCode(), search.highestConstant(), units));
            }
        }
    }

    /**
     * Answers a test for symbols loaded after the runtime: whether the heap, a global or a task points at one, or at a
     * function that refers to it. Empty if that cannot be told now, or not by reading about {@code budget} bytes.
     */
    public Optional<Predicate<String>> mentions(long budget) {
        try (Arena arena = Arena.ofConfined()) {
            MentionSearch search = new MentionSearch(this, arena, extentAfterRuntime());
            return search.addresses(budget).map(this::symbolsAt);
        }
    }

    private Predicate<String> symbolsAt(Set<Long> addresses) {
        Set<String> symbols = new HashSet<>();
        for (long address : addresses) {
            LoadedFunction function = functionAt(address);
            if (function != null) {
                symbols.add(function.code().symbol());
                function.code().relocations().forEach(relocation -> symbols.add(relocation.symbol()));
            }
        }
        return symbol -> symbols.contains(symbol) || (defines(symbol) && addresses.contains(address(symbol)));
    }

    private synchronized Linker.Extent extentOfLast(int count) {
        return linker.extentOfLast(count);
    }

    private synchronized Linker.Extent extentAfterRuntime() {
        return linker.extentOfLast(linker.units() - 1);
    }

    /** Frees the addresses of the newest unit, to which nothing refers. */
    public synchronized void unloadLast() {
        if (!closed) {
            linker.unlinkLast();
        }
    }

    /** Empty until the runtime is loaded. */
    public synchronized Layout layout() {
        return linker.layout();
    }

    public synchronized boolean defines(String symbol) {
        return linker.defines(symbol);
    }

    /** @throws LinkError if nothing loaded has that name */
    public synchronized long address(String symbol) {
        return linker.address(symbol);
    }

    /** Where one of the runtime's functions or globals is. */
    public long address(LibraryName name) {
        return address(name.symbol());
    }

    /** The function that holds the instruction at {@code address}, if any does. */
    public synchronized @Nullable LoadedFunction functionAt(long address) {
        return linker.functionAt(address);
    }

    /** A function's instructions, read back from where they run. */
    public synchronized int[] words(String symbol) {
        LoadedFunction function = functionAt(address(symbol));
        if (function == null) {
            throw new LinkError(symbol + " is not a function");
        }
        return Memory.ALL.asSlice(function.address(), function.code().size()).toArray(JAVA_INT);
    }

    /**
     * Runs an unchecked lx function on the calling thread. Its context is blank, so it may make host calls but must
     * leave the heap alone. The caller must not hold this object's monitor: the function may wait for a worker, which
     * waits for another Java thread to make a call.
     */
    public long call(String symbol, long... arguments) {
        if (arguments.length > HOST_ARGUMENTS) {
            throw new IllegalArgumentException("too many arguments for " + symbol);
        }
        try (Arena arena = Arena.ofConfined()) {
            long[] all = Arrays.copyOf(arguments, HOST_ARGUMENTS + 2);
            all[HOST_ARGUMENTS] = address(symbol);
            all[HOST_ARGUMENTS + 1] = arena.allocate(layout().constant(ExportedConstant.BLANK_CONTEXT_BYTES), 16)
                    .address();
            return processor.call(address(ExportedFunction.CALL_FROM_HOST), all);
        }
    }

    /** {@link #call(String, long...)}, for one of the runtime's functions. */
    public long call(LibraryName.OfFunction function, long... arguments) {
        return call(function.symbol(), arguments);
    }

    /** The calls behind return addresses, innermost first, with inlined ones and the library's among them. */
    public synchronized List<Position> backtrace(long[] returnAddresses) {
        List<Position> positions = new ArrayList<>();
        for (long address : returnAddresses) {
            for (Position call = callBefore(address); call != null; call = call.inlinedAt()) {
                if (call.line() != 0) {
                    positions.add(call);
                }
            }
        }
        return positions;
    }

    /** For each object that a global holds now, the symbol of the first such global. No object is read. */
    public synchronized Map<Long, String> globalsByObject() {
        Map<Long, String> names = new HashMap<>();
        for (Linker.Root root : linker.roots()) {
            names.putIfAbsent(Memory.ALL.get(JAVA_LONG, root.address()), root.symbol());
        }
        return names;
    }

    /**
     * The leak check, for when no task is left. Answers a line such as {@code 3 x Point} for each type with that many
     * counts that no object and no global holds. A negative number means that counts were released twice.
     */
    public List<String> leaks() {
        List<Linker.Root> globals;
        synchronized (this) {
            globals = linker.roots();
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment roots = arena.allocate(JAVA_LONG, globals.size());
            for (int i = 0; i < globals.size(); i++) {
                roots.setAtIndex(JAVA_LONG, i, globals.get(i).address());
            }
            Layout layout = layout();
            long size = layout.size(ExportedClass.TYPE_BALANCE);
            long balances = arena.allocate(size * MOST_LEAKED_TYPES, Long.BYTES).address();
            call(ExportedFunction.AUDIT_COUNTS, roots.address(), globals.size(), balances, MOST_LEAKED_TYPES);
            List<String> lines = new ArrayList<>();
            for (long i = 0; i < MOST_LEAKED_TYPES; i++) {
                long balance = layout.word(balances + i * size, ExportedField.TYPE_BALANCE_BALANCE);
                if (balance != 0) {
                    long type = layout.word(balances + i * size, ExportedField.TYPE_BALANCE_TYPE);
                    lines.add(balance + " x " + Memory.string(layout.word(type, ExportedField.TYPE_INFO_NAME)));
                }
            }
            lines.sort(null);
            return lines;
        }
    }

    /** Returns the heap, the code and the data. Every thread that the runtime started must have ended. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (defines(ExportedFunction.FREE_HEAP.symbol())) {
            call(ExportedFunction.FREE_HEAP);
        }
        children.close();
        processor.close();
    }

    /** Whether a thread that C started may be in this program's code, or enter it, unknown to the runtime. */
    public synchronized boolean mayBeCalledBack() {
        return foreignThreads.mayCallBack();
    }

    /** Makes every allocation from now on search for garbage cycles. That is very slow, and is meant for tests. */
    public synchronized void collectAlways() {
        linker.setGlobal(ExportedGlobal.ALWAYS_COLLECTS, 1);
    }

    private void startRuntime() {
        linker.setGlobal(ExportedGlobal.HEAP_LIMIT, maxHeap);
        linker.setGlobal(ExportedGlobal.CHECKS_HEAP, checksHeap ? 1 : 0);
        if ("cycles".equals(System.getenv("WEFT_CHECK_HEAP"))) {
            collectAlways();
        }
        if (defines(ExportedFunction.FAULT_ENTRY.symbol())) {
            processor.claimFaults(address(ExportedFunction.FAULT_ENTRY));
        }
    }

    private @Nullable Position callBefore(long returnAddress) {
        LoadedFunction function = linker.functionAt(returnAddress);
        if (function != null) {
            for (Site site : function.code().sites()) {
                if (function.address() + site.returnOffset() == returnAddress) {
                    return site.position();
                }
            }
        }
        return null;
    }
}
