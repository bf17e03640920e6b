package weft.repl.debugging;

import java.util.ArrayList;
import java.util.List;
import weft.repl.text.Table;
import weft.repl.text.Text;
import weft.runtime.Observer;
import weft.stdlib.debugging.Sites;

/** Formats the last steps of a schedule: which task did what, on which line. */
final class StepLog {
    private static final int LINES = 20;
    private static final int WIDTH = 80;

    private record Line(String task, String where, String code) {}

    private StepLog() {}

    static String format(List<Observer.Step> steps, Sites sites) {
        List<Line> lines = new ArrayList<>();
        for (Observer.Step step : steps) {
            Sites.Place place = sites.at(step.site());
            if (place != null) {
                Line line = new Line(task(step.task(), step.name()), place.where(), place.sourceLine());
                if (lines.isEmpty() || !lines.getLast().equals(line)) {
                    lines.add(line);
                }
            }
        }
        Table table = new Table(3);
        String previous = "";
        for (Line line : lines.subList(Math.max(0, lines.size() - LINES), lines.size())) {
            table.add(
                    "  " + (line.task().equals(previous) ? "" : line.task()),
                    line.where(),
                    Text.shortened(line.code(), WIDTH));
            previous = line.task();
        }
        return lines.isEmpty() ? "" : Text.printable("the last steps:\n" + table);
    }

    static String task(long number, String name) {
        return "task " + number + " (" + name + ")";
    }
}
