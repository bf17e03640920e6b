package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.jit.abi.LibraryName;
import weft.jit.types.Symbols;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedClass;
import weft.runtime.link.ExportedConstant;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.Layout;
import weft.runtime.link.Program;

/** Puts the {@code TaskReport} and {@code Deadlock} records of the runtime into words. */
final class TaskReports {
    /** The values of {@code TaskReport.activity}. */
    enum Activity implements LibraryName.OfConstant, LibraryName.Exported {
        RUNNING,
        READY,
        WAITING;

        @Override
        public String symbol() {
            return "rt.IS_" + name();
        }
    }

    /** The values of {@code Deadlock.kind}. */
    enum Deadlock implements LibraryName.OfConstant, LibraryName.Exported {
        EVERY_TASK_WAITS("every task is waiting"),
        LOCK_CYCLE("lock cycle"),
        AWAIT_CYCLE("await cycle");

        private final String headline;

        Deadlock(String headline) {
            this.headline = headline;
        }

        @Override
        public String symbol() {
            return "rt." + name();
        }
    }

    private static final int STUCK_TASKS_NAMED = 20;

    /** Room for tasks that start between counting them and listing them. */
    private static final int SPARE_REPORTS = 64;

    private final Program program;
    private final Layout layout;
    private final long reportBytes;
    private final Exports exports;
    private final Backtraces backtraces;

    TaskReports(Program program, Exports exports, Backtraces backtraces) {
        this.program = program;
        layout = program.layout();
        reportBytes = layout.size(ExportedClass.TASK_REPORT);
        this.exports = exports;
        this.backtraces = backtraces;
    }

    long count() {
        return Math.max(0, exports.call(ExportedFunction.TASKS_ALIVE));
    }

    List<TaskInfo> all() {
        long room = count() + SPARE_REPORTS;
        try (Arena arena = Arena.ofConfined()) {
            long reports = arena.allocate(room * reportBytes, Long.BYTES).address();
            List<TaskInfo> tasks =
                    read(reports, Math.min(room, exports.call(ExportedFunction.REPORT_TASKS, reports, room, 0)));
            tasks.sort((one, other) -> Long.compare(one.id(), other.id()));
            return tasks;
        }
    }

    /** The warning about tasks that a script leaves waiting for anything but a receive, or nothing. */
    String stuck() {
        try (Arena arena = Arena.ofConfined()) {
            long reports =
                    arena.allocate(STUCK_TASKS_NAMED * reportBytes, Long.BYTES).address();
            long count = exports.call(ExportedFunction.REPORT_TASKS, reports, STUCK_TASKS_NAMED, 1);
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
        long count = layout.word(deadlock, ExportedField.DEADLOCK_COUNT);
        Deadlock kind = layout.choice(Deadlock.values(), layout.word(deadlock, ExportedField.DEADLOCK_KIND));
        String message = "deadlock: " + kind.headline + lines(read(reports, Math.min(count, room)), count);
        byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, (int) layout.constant(ExportedConstant.DEADLOCK_TEXT) - 1);
        long text = deadlock + layout.offset(ExportedField.DEADLOCK_TEXT);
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
        String name = Memory.string(layout.word(report, ExportedField.TASK_REPORT_NAME));
        Activity activity = layout.choice(Activity.values(), layout.word(report, ExportedField.TASK_REPORT_ACTIVITY));
        long frames = report + layout.offset(ExportedField.TASK_REPORT_FRAMES);
        long depth = layout.word(report, ExportedField.TASK_REPORT_DEPTH);
        return new TaskInfo(
                layout.word(report, ExportedField.TASK_REPORT_ID),
                name.isEmpty() ? "not started" : name,
                activity.name().toLowerCase(Locale.ROOT),
                activity == Activity.WAITING ? waitsFor(report, globals) : "",
                backtraces.frames(frames, depth),
                backtraces.symbols(frames, depth),
                activity == Activity.WAITING && depth > 0 && depth < layout.constant(ExportedConstant.REPORT_FRAMES));
    }

    private String waitsFor(long report, Map<Long, String> globals) {
        long object = layout.word(report, ExportedField.TASK_REPORT_OBJECT);
        return WaitReason.of(layout, layout.word(report, ExportedField.TASK_REPORT_REASON))
                .describe(
                        Symbols.display(globals.getOrDefault(object, "")),
                        layout.word(report, ExportedField.TASK_REPORT_HOLDER));
    }
}
