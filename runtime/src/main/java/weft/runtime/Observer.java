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
        turnOn("rt.finding_races");
    }

    public void trace() {
        turnOn("rt.tracing");
    }

    /** Drops all that the program prints. */
    public void mute() {
        turnOn("rt.muted");
    }

    /** Draws the next run's schedule, which needs a pool of one. It exits after {@code mostSteps}, unless that is 0. */
    public void seed(long seed, long mostSteps) {
        exports.call("rt.draw_schedule", seed, mostSteps);
    }

    /** Makes the machine as if the program had not run, but for the memory that it used, and answers how much that is. */
    public long forgetRun(ObjectCode code) {
        long bytes = exports.call("rt.forget_run");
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
        long count = exports.call("rt.races_found");
        for (long i = 0; i < count; i++) {
            long race = global("rt.races") + i * layout.size("rt.Race");
            races.add(new Race(
                    access(race + layout.offset("rt.Race.earlier")), access(race + layout.offset("rt.Race.later"))));
        }
        return races;
    }

    private Access access(long address) {
        long who = layout.word(address, "rt.Access.who");
        int mask = (int) layout.constant("rt.SITE_BITS");
        return new Access(
                who >>> layout.constant("rt.NUMBER_SHIFT"),
                (int) (who >>> layout.constant("rt.STARTED_AT_SHIFT")) & mask,
                (int) who & mask,
                (layout.word(address, "rt.Access.what") & layout.constant("rt.WROTE")) != 0);
    }

    public boolean ranOutOfSteps() {
        return Memory.ALL.get(JAVA_BOOLEAN, program.address("rt.ran_out_of_steps"));
    }

    /** How often the last seeded run went from one task to another. */
    public long switches() {
        return global("rt.switches");
    }

    /** The last steps of a seeded run that has ended, oldest first: up to its panic, or else to where it was stopped. */
    public List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        long taken = global("rt.steps_taken");
        long last = ranOutOfSteps() ? taken : global("rt.steps_at_panic");
        long kept = layout.constant("rt.STEPS_KEPT");
        for (long i = Math.max(0, taken - kept); i < last; i++) {
            long at = global("rt.step_log") + i % kept * layout.size("rt.LoggedStep");
            String name = Memory.string(layout.word(at, "rt.LoggedStep.name"));
            steps.add(
                    new Step(layout.word(at, "rt.LoggedStep.task"), name, (int) layout.word(at, "rt.LoggedStep.site")));
        }
        return steps;
    }

    /** Whether the trace grew too large, and so lacks its end. */
    public boolean traceIsCutShort() {
        return Memory.ALL.get(JAVA_BOOLEAN, program.address("rt.trace_is_cut_short"));
    }

    /** The trace so far, in no particular order. */
    public List<Event> events() {
        List<Event> events = new ArrayList<>();
        Map<Long, String> names = new HashMap<>();
        for (long chunk = global("rt.trace_chunks"); chunk != 0; chunk = layout.word(chunk, "rt.TraceChunk.older")) {
            long worker = layout.word(chunk, "rt.TraceChunk.worker");
            long first = chunk + layout.size("rt.TraceChunk");
            for (long i = 0; i < layout.word(chunk, "rt.TraceChunk.count"); i++) {
                events.add(event(first + i * layout.size("rt.TraceEvent"), worker, names));
            }
        }
        return events;
    }

    private Event event(long at, long worker, Map<Long, String> names) {
        long task = layout.word(at, "rt.TraceEvent.task");
        long start = layout.word(at, "rt.TraceEvent.start");
        long ending = layout.word(at, "rt.TraceEvent.ending");
        if (ending == layout.constant("rt.WOKEN")) {
            return new Wake(worker, task, start);
        }
        boolean ended = ending == layout.constant("rt.ENDED");
        boolean running = ending == layout.constant("rt.STILL_RUNNING");
        boolean waits = !ended && !running && ending != layout.constant("rt.STEPPED_ASIDE");
        return new Run(
                worker,
                task,
                names.computeIfAbsent(layout.word(at, "rt.TraceEvent.name"), Memory::string),
                start,
                running ? Math.max(start, System.nanoTime()) : layout.word(at, "rt.TraceEvent.end"),
                ended ? Ending.ENDED : running ? Ending.STILL_RUNNING : Ending.SUSPENDED,
                waits ? WaitReason.of(layout, ending).describe("", 0) : null,
                (int) layout.word(at, "rt.TraceEvent.site"));
    }

    private void turnOn(String flag) {
        Memory.ALL.set(JAVA_BOOLEAN, program.address(flag), true);
    }

    private long global(String symbol) {
        return Memory.word(program.address(symbol));
    }
}
