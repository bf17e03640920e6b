package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.runtime.ObserverExports.Constant;
import weft.runtime.ObserverExports.Field;
import weft.runtime.ObserverExports.Function;
import weft.runtime.ObserverExports.Global;
import weft.runtime.ObserverExports.RawClass;
import weft.runtime.host.Memory;
import weft.runtime.link.Layout;
import weft.runtime.link.Program;

/**
 * Sets up and reads the runtime's {@code observer.lx}, in a machine whose library has it. Tasks are numbered from 1 in
 * order of starting, and places in the program are the numbers that their probes were given.
 */
public final class Observer {
    /** One side of a race. */
    public record Access(long task, int startedAt, int site, boolean wrote) {}

    /** Two accesses that nothing orders. */
    public record Race(Access earlier, Access later) {}

    /** Something that a task did under a seeded schedule. */
    public record Step(long task, String name, int site) {}

    /** What a trace holds. Times are in nanoseconds. */
    public sealed interface Event {}

    /** How a task's run was over. */
    public enum Ending {
        ENDED,
        SUSPENDED,
        STILL_RUNNING
    }

    /**
     * A task ran on a worker.
     *
     * @param waitsFor why it then stopped; null unless it was suspended to wait
     */
    public record Run(
            long worker,
            long task,
            String name,
            long start,
            long end,
            Ending ending,
            @Nullable String waitsFor,
            int site)
            implements Event {}

    /** Whatever was running on a worker started a task, or made it ready. */
    public record Wake(long worker, long task, long time) implements Event {}

    private final Program program;
    private final Layout layout;
    private final Exports exports;

    Observer(Program program, Exports exports) {
        this.program = program;
        layout = program.layout();
        this.exports = exports;
    }

    public void findRaces() {
        turnOn(Global.FINDING_RACES);
    }

    public void trace() {
        turnOn(Global.TRACING);
    }

    /** Drops all that the program prints. */
    public void mute() {
        turnOn(Global.MUTED);
    }

    /** Draws the next run's schedule, which needs a pool of one. It exits after {@code mostSteps}, unless that is 0. */
    public void seed(long seed, long mostSteps) {
        exports.call(Function.DRAW_SCHEDULE, seed, mostSteps);
    }

    /** Makes the machine as if the program had not run, but for the memory that it used, and answers how much that is. */
    public long forgetRun(ObjectCode code) {
        long bytes = exports.call(Function.FORGET_RUN);
        for (Datum datum : code.data()) {
            if (datum.writable()) {
                MemorySegment.copy(
                        MemorySegment.ofArray(datum.bytes()),
                        0,
                        Memory.ALL,
                        program.address(datum.symbol()),
                        datum.bytes().length);
            }
        }
        return bytes;
    }

    /** The races found so far, each pair of places once. It may be called while the program runs. */
    public List<Race> races() {
        List<Race> races = new ArrayList<>();
        long count = exports.call(Function.RACES_FOUND);
        for (long i = 0; i < count; i++) {
            long race = global(Global.RACES) + i * layout.size(RawClass.RACE);
            races.add(new Race(
                    access(race + layout.offset(Field.RACE_EARLIER)), access(race + layout.offset(Field.RACE_LATER))));
        }
        return races;
    }

    private Access access(long address) {
        long who = layout.word(address, Field.ACCESS_WHO);
        int mask = (int) layout.constant(Constant.SITE_BITS);
        return new Access(
                who >>> layout.constant(Constant.NUMBER_SHIFT),
                (int) (who >>> layout.constant(Constant.STARTED_AT_SHIFT)) & mask,
                (int) who & mask,
                (layout.word(address, Field.ACCESS_WHAT) & layout.constant(Constant.WROTE)) != 0);
    }

    public boolean ranOutOfSteps() {
        return Memory.ALL.get(JAVA_BOOLEAN, program.address(Global.RAN_OUT_OF_STEPS));
    }

    /** How often the last seeded run went from one task to another. */
    public long switches() {
        return global(Global.SWITCHES);
    }

    /** The last steps of a seeded run that has ended, oldest first: up to its panic, or else to where it was stopped. */
    public List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        long taken = global(Global.STEPS_TAKEN);
        long last = ranOutOfSteps() ? taken : global(Global.STEPS_AT_PANIC);
        long kept = layout.constant(Constant.STEPS_KEPT);
        for (long i = Math.max(0, taken - kept); i < last; i++) {
            long at = global(Global.STEP_LOG) + i % kept * layout.size(RawClass.LOGGED_STEP);
            String name = Memory.string(layout.word(at, Field.LOGGED_STEP_NAME));
            steps.add(new Step(
                    layout.word(at, Field.LOGGED_STEP_TASK), name, (int) layout.word(at, Field.LOGGED_STEP_SITE)));
        }
        return steps;
    }

    /** Whether the trace grew too large, and so lacks its end. */
    public boolean traceIsCutShort() {
        return Memory.ALL.get(JAVA_BOOLEAN, program.address(Global.TRACE_IS_CUT_SHORT));
    }

    /** The trace so far, in no particular order. */
    public List<Event> events() {
        List<Event> events = new ArrayList<>();
        Map<Long, String> names = new HashMap<>();
        for (long chunk = global(Global.TRACE_CHUNKS);
                chunk != 0;
                chunk = layout.word(chunk, Field.TRACE_CHUNK_OLDER)) {
            long worker = layout.word(chunk, Field.TRACE_CHUNK_WORKER);
            long first = chunk + layout.size(RawClass.TRACE_CHUNK);
            for (long i = 0; i < layout.word(chunk, Field.TRACE_CHUNK_COUNT); i++) {
                events.add(event(first + i * layout.size(RawClass.TRACE_EVENT), worker, names));
            }
        }
        return events;
    }

    private Event event(long at, long worker, Map<Long, String> names) {
        long task = layout.word(at, Field.TRACE_EVENT_TASK);
        long start = layout.word(at, Field.TRACE_EVENT_START);
        long ending = layout.word(at, Field.TRACE_EVENT_ENDING);
        if (ending == layout.constant(Constant.WOKEN)) {
            return new Wake(worker, task, start);
        }
        boolean ended = ending == layout.constant(Constant.ENDED);
        boolean running = ending == layout.constant(Constant.STILL_RUNNING);
        boolean waits = !ended && !running && ending != layout.constant(Constant.STEPPED_ASIDE);
        return new Run(
                worker,
                task,
                names.computeIfAbsent(layout.word(at, Field.TRACE_EVENT_NAME), Memory::string),
                start,
                running ? Math.max(start, System.nanoTime()) : layout.word(at, Field.TRACE_EVENT_END),
                ended ? Ending.ENDED : running ? Ending.STILL_RUNNING : Ending.SUSPENDED,
                waits ? WaitReason.of(layout, ending).describe("", 0) : null,
                (int) layout.word(at, Field.TRACE_EVENT_SITE));
    }

    private void turnOn(Global flag) {
        Memory.ALL.set(JAVA_BOOLEAN, program.address(flag), true);
    }

    private long global(Global global) {
        return Memory.word(program.address(global));
    }
}
