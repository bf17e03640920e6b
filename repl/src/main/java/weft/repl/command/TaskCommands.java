package weft.repl.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.repl.session.Failure;
import weft.repl.text.Table;
import weft.repl.text.Text;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;
import weft.runtime.Panic;
import weft.runtime.TaskInfo;

/** The commands that look at a machine's tasks and workers, and change them. */
final class TaskCommands {
    static final String NO_TASKS = "no tasks\n";

    /** More tasks than this that look the same share one line. */
    private static final int ALIKE_LIMIT = 8;

    private final Machine machine;

    TaskCommands(Machine machine) {
        this.machine = machine;
    }

    private record Row(String function, String state, String waitsFor, String where) {
        static Row of(TaskInfo task) {
            List<Panic.Frame> frames = task.backtrace();
            String where = frames.isEmpty() ? "" : frames.getFirst().place();
            return new Row(task.function(), task.state(), task.waitsFor(), where);
        }
    }

    String tasks(String operand) {
        List<TaskInfo> tasks = machine.tasks();
        if (operand.isEmpty()) {
            return tasks.isEmpty() ? NO_TASKS : table(tasks);
        }
        long id = number(operand, "a task's id");
        TaskInfo task =
                tasks.stream().filter(each -> each.id() == id).findFirst().orElseThrow(() -> noTask(operand));
        StringBuilder text = new StringBuilder(table(List.of(task)));
        for (Panic.Frame frame : task.backtrace()) {
            text.append(frame.render());
        }
        return Text.printable(text.toString());
    }

    String kill(String operand) {
        int killed = 0;
        for (TaskInfo task : machine.tasks()) {
            if ((operand.equals("all") || operand.equals(task.function()) || operand.equals(Long.toString(task.id())))
                    && machine.kill(task.id())) {
                killed++;
            }
        }
        if (killed == 0 && !operand.equals("all")) {
            throw noTask(operand);
        }
        return "cancelled " + Text.count(killed, "task") + "\n";
    }

    String workers(String operand) {
        if (!operand.isEmpty()) {
            long count = number(operand, "a number of workers");
            if (count < 1 || count > MachineOptions.MAX_WORKERS) {
                throw Failure.refused("the pool has from 1 to " + MachineOptions.MAX_WORKERS + " workers");
            }
            machine.resize((int) count);
        }
        return Text.count(machine.workers(), "worker") + "\n";
    }

    private static String table(List<TaskInfo> tasks) {
        Map<Row, List<Long>> groups = new LinkedHashMap<>();
        for (TaskInfo task : tasks) {
            groups.computeIfAbsent(Row.of(task), _ -> new ArrayList<>()).add(task.id());
        }
        Table table = new Table(5);
        table.add("id", "function", "state", "waits for", "where");
        groups.forEach((row, ids) -> {
            List<String> names = ids.size() > ALIKE_LIMIT
                    ? List.of(ids.getFirst() + " and " + (ids.size() - 1) + " more")
                    : ids.stream().map(String::valueOf).toList();
            for (String name : names) {
                table.add(name, row.function(), row.state(), row.waitsFor(), row.where());
            }
        });
        return table.toString();
    }

    private static long number(String text, String expected) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw Failure.refused("expected " + expected + ", found " + text);
        }
    }

    private static Failure noTask(String id) {
        return Failure.refused("there is no task " + id + "; :tasks lists them");
    }
}
