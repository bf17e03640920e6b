package weft.runtime;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import weft.jit.code.ObjectCode;
import weft.runtime.host.HostError;
import weft.runtime.host.Memory;
import weft.runtime.host.Processor;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.ExportedGlobal;
import weft.runtime.link.Layout;
import weft.runtime.link.LinkError;
import weft.runtime.link.Program;

/**
 * A heap, a pool of workers and the code that they run. One thread at a time loads and runs; any thread may do the
 * rest. Several machines may live in one process.
 */
public final class Machine implements AutoCloseable {
    /** How long closing waits for threads that are inside C code or a listener. */
    private static final long CLOSE_TIMEOUT_MILLIS = 500;

    private final MachineOptions options;
    private final Program program;
    private final Exports exports;
    private final Runs runs;
    private final TaskReports reports;
    private final Thread events;
    private final Arena arguments = Arena.ofShared();
    private final AtomicBoolean closed = new AtomicBoolean();

    private Machine(MachineOptions options, MachineListener listener, Program program) {
        this.options = options;
        this.program = program;
        exports = new Exports(program);
        runs = new Runs(exports);
        Backtraces backtraces = new Backtraces(program);
        reports = new TaskReports(program, exports, backtraces);
        events = new Thread(
                new Events(exports, program.layout(), runs, backtraces, reports, listener, options.session()),
                "weft-events");
        events.setDaemon(true);
    }

    /** Whether code can run on this processor without the simulator. */
    public static boolean nativeAvailable() {
        return Processor.runsNatively();
    }

    /**
     * Loads the runtime and the library, and starts the pool.
     *
     * @throws MachineError if this system cannot run it
     */
    public static Machine start(MachineOptions options, MachineListener listener, ObjectCode library) {
        boolean fallsBack = !options.simulate() && !nativeAvailable();
        MachineOptions used = fallsBack ? options.simulated() : options;
        Machine machine = new Machine(used, listener, open(used, library));
        machine.passArguments();
        int workers =
                options.workers() > 0 ? options.workers() : Runtime.getRuntime().availableProcessors();
        long toListener = options.output() == MachineOptions.Output.LISTENER ? 1 : 0;
        if (machine.exports.call(
                        ExportedFunction.START_POOL,
                        workers,
                        MachineOptions.MAX_WORKERS,
                        options.session() ? 1 : 0,
                        toListener)
                == 0) {
            machine.close();
            throw new MachineError("the system would not start the threads that Weft needs");
        }
        machine.events.start();
        if (fallsBack) {
            machine.warn("weft: this processor lacks the LSE atomics of Armv8.1, so the simulator runs the program;"
                    + " --simulate does that faster, and without this notice\n");
        }
        return machine;
    }

    /**
     * Links more code. Its redirects take effect in running tasks too.
     *
     * @throws MachineError if it names a C library or function that is not there; nothing has changed then
     */
    public void load(ObjectCode code) {
        runs.forgetInterrupt();
        try {
            program.load(code);
        } catch (LinkError | HostError e) {
            throw new MachineError(e);
        }
    }

    /** See {@link Program#countUnused}. */
    public OptionalInt countUnused(int units, long budget) {
        return runs.areOver() ? OptionalInt.empty() : exports.countUnused(units, budget);
    }

    /** See {@link Program#mentions}. */
    public Optional<Predicate<String>> mentions(long budget) {
        return runs.areOver() ? Optional.empty() : exports.mentions(budget);
    }

    /** Frees the room of the newest code, to which nothing refers. */
    public void unloadLast() {
        program.unloadLast();
    }

    /** Runs a {@code fn() -> i64} as the main task, and returns once it has ended and its output has been delivered. */
    public Outcome run(String entry) {
        return runs.run(program.address(entry));
    }

    /** Waits until every task has ended or can never continue, and names on stderr those that are stuck. */
    public Outcome finish() {
        Outcome outcome = finishQuietly();
        if (outcome instanceof Outcome.Finished && reports.count() != 0) {
            warn(reports.stuck());
        }
        return outcome;
    }

    /** {@link #finish}, without naming any. */
    public Outcome finishQuietly() {
        return runs.finalWait();
    }

    /** Only for a machine that was started with the observed library. */
    public Observer observer() {
        return new Observer(program, exports);
    }

    /**
     * Cancels the running input and the tasks that it started. A second call abandons it. One that comes after {@link
     * #load} but before the run is kept for that run.
     */
    public void interrupt() {
        runs.interrupt();
    }

    /**
     * For a process that is about to end: cancels every task, and returns once their clean-ups have run and their output
     * has been delivered. From then on no run starts, and none returns.
     */
    public void terminate() {
        runs.terminate();
        flush();
    }

    /** A function's instructions, read back from executable memory. */
    public int[] readCode(String symbol) {
        return program.words(symbol);
    }

    /** The tasks that have not ended, by id. */
    public List<TaskInfo> tasks() {
        return reports.all();
    }

    /** How many tasks have not ended, the main one included. It is cheap, and may be a little off while tasks run. */
    public long taskCount() {
        return reports.count();
    }

    /** How many tasks there have been, not counting inputs, nor intents that their awaiters ran. */
    public long tasksStarted() {
        return exports.call(ExportedFunction.TASKS_STARTED);
    }

    /** Cancels a task that {@link #tasks} has shown, and answers whether it was still there. */
    public boolean kill(long id) {
        return id > 0 && exports.call(ExportedFunction.KILL_TASK, id) != 0;
    }

    /** What the last run of a session took; empty if it has not ended. */
    public Optional<Cost> lastCost() {
        long meter = exports.call(ExportedFunction.STOPPED_METER);
        Layout layout = program.layout();
        return meter == 0
                ? Optional.empty()
                : Optional.of(new Cost(
                        layout.word(meter, ExportedField.METER_WALL),
                        layout.word(meter, ExportedField.METER_CPU),
                        layout.word(meter, ExportedField.METER_ALLOCATIONS),
                        layout.word(meter, ExportedField.METER_HEAP)));
    }

    /** An input is about to run. Programs read no more of standard input than they use, since the rest is the shell's. */
    public void shareInput(SharedInput shared) {
        exports.call(ExportedFunction.SHARE_INPUT, shared.address());
    }

    public int workers() {
        return (int) exports.call(ExportedFunction.POOL_SIZE);
    }

    public void resize(int workers) {
        exports.call(ExportedFunction.RESIZE_POOL, Math.max(workers, 1));
    }

    public boolean simulated() {
        return options.simulate();
    }

    /**
     * After {@link #finish}: a line such as {@code 3 x Point} for each type with objects that nothing holds. There are
     * none if tasks were left, since what their frames hold cannot be told from a leak.
     */
    public List<String> leaks() {
        return runs.areOver() || reports.count() != 0 ? List.of() : program.leaks();
    }

    /** Makes every allocation from now on search for garbage cycles, as {@code WEFT_CHECK_HEAP=cycles} does. */
    public void collectAlways() {
        program.collectAlways();
    }

    /** Delivers what has been printed so far. */
    public void flush() {
        // The listener is being handed the output, and would wait for itself.
        if (!Thread.currentThread().equals(events)) {
            exports.call(ExportedFunction.FLUSH_OUTPUT);
        }
    }

    /**
     * Stops every task where it is, and gives back the threads and the memory. The memory is kept if a thread is
     * stuck in C code and will return to it. If one that C started may call back, only the heap is given back.
     */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        exports.call(ExportedFunction.STOP_POOL);
        runs.endAll(new Outcome.Interrupted());
        flush();
        exports.call(ExportedFunction.CLOSE_EVENTS);
        exports.call(ExportedFunction.JOIN_SERVICES);
        try {
            if (!workersEnd() || !exports.close(CLOSE_TIMEOUT_MILLIS)) {
                return;
            }
            if (program.mayBeCalledBack()) {
                program.call(ExportedFunction.DISCARD_HEAP);
            } else {
                program.call(ExportedFunction.FREE_POOL);
                program.close();
                arguments.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean workersEnd() throws InterruptedException {
        long deadline = System.nanoTime() + CLOSE_TIMEOUT_MILLIS * 1_000_000;
        while (exports.call(ExportedFunction.THREADS_LEFT) != 0) {
            if (System.nanoTime() > deadline) {
                return false;
            }
            Thread.sleep(0, 200_000);
        }
        return true;
    }

    private static Program open(MachineOptions options, ObjectCode library) {
        try {
            long maxHeap = options.maxHeap() > 0 ? options.maxHeap() : MemoryBudget.bytes() / 2;
            Program program = Program.open(options.simulate(), maxHeap, options.perfMap());
            try {
                program.load(library);
            } catch (LinkError | HostError e) {
                program.close();
                throw e;
            }
            return program;
        } catch (LinkError | HostError e) {
            throw new MachineError(e);
        }
    }

    private void passArguments() {
        List<String> texts = options.arguments();
        if (texts.isEmpty()) {
            return;
        }
        MemorySegment values = arguments.allocate(ADDRESS, texts.size());
        for (int i = 0; i < texts.size(); i++) {
            values.setAtIndex(ADDRESS, i, arguments.allocateFrom(texts.get(i)));
        }
        Memory.ALL.set(JAVA_LONG, program.address(ExportedGlobal.ARGUMENT_COUNT), texts.size());
        Memory.ALL.set(JAVA_LONG, program.address(ExportedGlobal.ARGUMENT_VALUES), values.address());
    }

    private void warn(String text) {
        if (text.isEmpty()) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment bytes = arena.allocateFrom(JAVA_BYTE, text.getBytes(StandardCharsets.UTF_8));
            exports.call(ExportedFunction.WRITE_NOTICE, bytes.address(), bytes.byteSize());
        }
        flush();
    }
}
