package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.jit.types.ClassType;
import weft.jit.types.Symbols;
import weft.runtime.host.Memory;
import weft.runtime.link.Program;

/** Puts the {@code TaskReport} and {@code Deadlock} records of the runtime into words. */
final class TaskReports {
    // The words of a TaskReport.
    private static final int ID = 0;
    private static final int NAME = 1;
    private static final int ACTIVITY = 2;
    private static final int REASON = 3;
    private static final int OBJECT = 4;
    private static final int HOLDER = 5;
    private static final int DEPTH = 6;
    private static final int REPORT_BYTES = (DEPTH + 1 + 24) * Long.BYTES;
    private static final List<String> ACTIVITIES = List.of("running", "ready", "waiting");

    // The words of a Deadlock.
    private static final int KIND = 0;
    private static final int COUNT = 1;
    private static final int TEXT = 2;
    private static final int TEXT_BYTES = 8192;
    private static final List<String> DEADLOCKS = List.of("every task is waiting", "lock cycle", "await cycle");

    private static final int STUCK_TASKS_NAMED = 20;

    /** Room for tasks that start between counting them and listing them. */
    private static final int LATECOMERS = 64;

    /** Channels, locks and the rest keep what tasks wait on as their first field. */
    private static final int FIRST_FIELD_AT = ClassType.HEADER;

    private final Program program;
    private final Exports exports;
    private final Backtraces backtraces;

    TaskReports(Program program, Exports exports, Backtraces backtraces) {
        this.program = program;
        this.exports = exports;
        this.backtraces = backtraces;
    }

    long count() {
        return Math.max(0, exports.call("rt.tasks_alive"));
    }

    List<TaskInfo> all() {
        long room = count() + LATECOMERS;
        try (Arena arena = Arena.ofConfined()) {
            long reports = arena.allocate(room * REPORT_BYTES, Long.BYTES).address();
            List<TaskInfo> tasks = read(reports, Math.min(room, exports.call("rt.report_tasks", reports, room, 0)));
            tasks.sort((one, other) -> Long.compare(one.id(), other.id()));
            return tasks;
        }
    }

    /** The warning about tasks that a script leaves waiting for anything but a receive, or nothing. */
    String stuck() {
        try (Arena arena = Arena.ofConfined()) {
            long reports = arena.allocate((long) STUCK_TASKS_NAMED * REPORT_BYTES, Long.BYTES)
                    .address();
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
        long count = Memory.word(deadlock, COUNT);
        String message = "deadlock: " + DEADLOCKS.get((int) Memory.word(deadlock, KIND))
                + lines(read(reports, Math.min(count, room)), count);
        byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, TEXT_BYTES - 1);
        long text = deadlock + (long) TEXT * Long.BYTES;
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
            tasks.add(read(reports + i * REPORT_BYTES, globals));
        }
        return tasks;
    }

    private TaskInfo read(long report, Map<Long, String> globals) {
        String name = Memory.string(Memory.word(report, NAME));
        String state = ACTIVITIES.get((int) Memory.word(report, ACTIVITY));
        boolean waiting = state.equals("waiting");
        String variable = Symbols.display(globals.getOrDefault(Memory.word(report, OBJECT) - FIRST_FIELD_AT, ""));
        return new TaskInfo(
                Memory.word(report, ID),
                name.isEmpty() ? "not started" : name,
                state,
                waiting
                        ? WaitReason.values()[(int) Memory.word(report, REASON)].describe(
                                variable, Memory.word(report, HOLDER))
                        : "",
                backtraces.frames(report + (long) DEPTH * Long.BYTES));
    }
}
