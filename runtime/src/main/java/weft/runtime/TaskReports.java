package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.jit.types.Symbols;
import weft.runtime.host.Memory;
import weft.runtime.link.Layout;
import weft.runtime.link.Program;

/** Puts the {@code TaskReport} and {@code Deadlock} records of the runtime into words. */
final class TaskReports {
    /** Named as in the {@code IS_} constants. */
    private enum Activity {
        RUNNING,
        READY,
        WAITING
    }

    /** Named as the constants of {@code Deadlock.kind} are. */
    private enum Deadlock {
        EVERY_TASK_WAITS("every task is waiting"),
        LOCK_CYCLE("lock cycle"),
        AWAIT_CYCLE("await cycle");

        private final String headline;

        Deadlock(String headline) {
            this.headline = headline;
        }
    }

    private static final int STUCK_TASKS_NAMED = 20;

    /** Room for tasks that start between counting them and listing them. */
    private static final int LATECOMERS = 64;

    private final Program program;
    private final Layout layout;
    private final long reportBytes;
    private final Exports exports;
    private final Backtraces backtraces;

    TaskReports(Program program, Exports exports, Backtraces backtraces) {
        this.program = program;
        layout = program.layout();
        reportBytes = layout.size("rt.TaskReport");
        this.exports = exports;
        this.backtraces = backtraces;
    }

    long count() {
        return Math.max(0, exports.call("rt.tasks_alive"));
    }

    List<TaskInfo> all() {
        long room = count() + LATECOMERS;
        try (Arena arena = Arena.ofConfined()) {
            long reports = arena.allocate(room * reportBytes, Long.BYTES).address();
            List<TaskInfo> tasks = read(reports, Math.min(room, exports.call("rt.report_tasks", reports, room, 0)));
            tasks.sort((one, other) -> Long.compare(one.id(), other.id()));
            return tasks;
        }
    }

    /** The warning about tasks that a script leaves waiting for anything but a receive, or nothing. */
    String stuck() {
        try (Arena arena = Arena.ofConfined()) {
            long reports =
                    arena.allocate(STUCK_TASKS_NAMED * reportBytes, Long.BYTES).address();
            long count = exports.call("rt.report_tasks", reports, STUCK_TASKS_NAMED, 1);
            if (count == 0) {
                return "";
            }
            String tasks = count == 1 ? "a task" : count + " tasks";
            return "warning: the program ended with " + tasks + " that can never continue"
                    + lines(read(reports, Math.min(count, STUCK_TASKS_NAMED)), count) + "\n";
        }
    }

    /** Writes the panic's message into a {@code Deadlock}, as a C string. */
    void explain(long deadlock, long reports, long room) {
        long count = layout.word(deadlock, "rt.Deadlock.count");
        Deadlock kind = layout.choice("rt.", Deadlock.values(), layout.word(deadlock, "rt.Deadlock.kind"));
        String message = "deadlock: " + kind.headline + lines(read(reports, Math.min(count, room)), count);
        byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, (int) layout.constant("rt.DEADLOCK_TEXT") - 1);
        long text = deadlock + layout.offset("rt.Deadlock.text");
        MemorySegment.copy(bytes, 0, Memory.ALL, JAVA_BYTE, text, length);
        Memory.ALL.set(JAVA_BYTE, text + length, (byte) 0);
    }

    /** A line for each task, each after a line break. */
    private static String lines(List<TaskInfo> tasks, long count) {
        StringBuilder text = new StringBuilder();
        for (TaskInfo task : tasks) {
            text.append("\n  task ").append(task.id()).append(" (").append(task.function());
            text.append(task.waitsFor().isEmpty() ? ") is " + task.state() : ") waits for " + task.waitsFor());
            if (!task.backtrace().isEmpty()) {
                text.append(" at ").append(task.backtrace().getFirst().place());
            }
        }
        if (count > tasks.size()) {
            text.append("\n  and ").append(count - tasks.size()).append(" more");
        }
        return text.toString();
    }

    private List<TaskInfo> read(long reports, long count) {
        Map<Long, String> globals = program.globalsByObject();
        List<TaskInfo> tasks = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            tasks.add(read(reports + i * reportBytes, globals));
        }
        return tasks;
    }

    private TaskInfo read(long report, Map<Long, String> globals) {
        String name = Memory.string(layout.word(report, "rt.TaskReport.name"));
        Activity activity = layout.choice("rt.IS_", Activity.values(), layout.word(report, "rt.TaskReport.activity"));
        long frames = report + layout.offset("rt.TaskReport.frames");
        long depth = layout.word(report, "rt.TaskReport.depth");
        return new TaskInfo(
                layout.word(report, "rt.TaskReport.id"),
                name.isEmpty() ? "not started" : name,
                activity.name().toLowerCase(Locale.ROOT),
                activity == Activity.WAITING ? waitsFor(report, globals) : "",
                backtraces.frames(frames, depth),
                backtraces.symbols(frames, depth),
                activity == Activity.WAITING && depth > 0 && depth < layout.constant("rt.REPORT_FRAMES"));
    }

    private String waitsFor(long report, Map<Long, String> globals) {
        long object = layout.word(report, "rt.TaskReport.object");
        return WaitReason.of(layout, layout.word(report, "rt.TaskReport.reason"))
                .describe(
                        Symbols.display(globals.getOrDefault(object, "")), layout.word(report, "rt.TaskReport.holder"));
    }
}
