package weft.repl.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.runtime.Machine;
import weft.runtime.TaskInfo;

/** Which functions a session's tasks are inside. The machine is asked once, and only if there is a question. */
final class RunningCode {
    private static final int MOST_TASKS_NAMED = 8;

    private final Machine machine;
    private @Nullable List<TaskInfo> tasks;

    RunningCode(Machine machine) {
        this.machine = machine;
    }

    private List<TaskInfo> tasks() {
        if (tasks == null) {
            tasks = machine.tasks();
        }
        return tasks;
    }

    /** Also true if some backtrace is incomplete, as that of a running task is. */
    boolean mayBeInside(String symbol) {
        return tasks().stream()
                .anyMatch(task -> !task.backtraceIsComplete() || task.inside().contains(symbol));
    }

    /** A line for each of the bodies, given by symbol and description, that some task is known to be inside. */
    List<String> notices(Map<String, String> outdated) {
        if (outdated.isEmpty()) {
            return List.of();
        }
        Set<String> described = Set.copyOf(outdated.values());
        Map<String, Set<Long>> ids = new TreeMap<>();
        for (TaskInfo task : tasks()) {
            List<String> bodies = new ArrayList<>();
            task.inside().stream().filter(outdated::containsKey).forEach(symbol -> bodies.add(outdated.get(symbol)));
            if (!task.backtraceIsComplete() && described.contains(task.function())) {
                bodies.add(task.function());
            }
            bodies.forEach(
                    body -> ids.computeIfAbsent(body, _ -> new TreeSet<>()).add(task.id()));
        }
        List<String> lines = new ArrayList<>();
        ids.forEach((body, inside) -> lines.add(subject(inside) + " still running the old " + body));
        return lines;
    }

    private static String subject(Set<Long> ids) {
        String named = ids.stream().limit(MOST_TASKS_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
        int others = ids.size() - MOST_TASKS_NAMED;
        return ids.size() == 1
                ? "task " + named + " is"
                : "tasks " + named + (others > 0 ? " and " + others + " more" : "") + " are";
    }
}
