package weft.repl.command;

import java.util.Arrays;
import java.util.Locale;
import weft.jit.Compilation;
import weft.jit.check.api.Echo;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.Session;
import weft.repl.text.Text;
import weft.runtime.Machine;

/** The commands that measure code. */
final class Timing {
    /** A sample is at least this long, so that a short pause is lost in it. */
    private static final long SAMPLE_NANOSECONDS = 10_000_000;

    private static final long BUDGET_NANOSECONDS = 1_000_000_000;
    private static final int FEWEST_SAMPLES = 3;
    private static final int MOST_SAMPLES = 21;
    private static final long MOST_RUNS = 1_000_000_000;

    private final Session session;
    private final Console console;

    Timing(Session session, Console console) {
        this.session = session;
        this.console = console;
    }

    Result once(String code, Echo echo) {
        long start = System.nanoTime();
        Compilation prepared = session.prepare(code, echo);
        long compile = System.nanoTime() - start;
        Machine machine = session.machine();
        long tasks = machine.tasksStarted();
        Result result = session.runAsInput(code, prepared);
        machine.lastCost()
                .ifPresent(cost -> console.show("wall " + Text.duration((double) cost.wallNanoseconds())
                        + ", CPU " + Text.duration((double) cost.cpuNanoseconds())
                        + ", compile " + Text.duration((double) compile)
                        + ", " + Text.count(cost.allocations(), "allocation")
                        + String.format(Locale.ROOT, ", heap %+,d bytes, ", cost.heapGrowth())
                        + Text.count(machine.tasksStarted() - tasks, "task") + " started" + ending()));
        return result;
    }

    Result repeatedly(String code) {
        // Errors are reported against the code as it was typed, not against the loop around it.
        session.check(code);
        String body = code.endsWith(";") || code.endsWith("}") ? code : code + "\n;";
        long runs = 1;
        Compilation loop = loop(body, runs);
        long elapsed = calibrate(loop);
        while (elapsed < SAMPLE_NANOSECONDS && runs < MOST_RUNS) {
            runs *= 10;
            loop = loop(body, runs);
            elapsed = calibrate(loop);
        }
        double[] samples = new double[Math.clamp(BUDGET_NANOSECONDS / elapsed, FEWEST_SAMPLES, MOST_SAMPLES) | 1];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (double) time(loop) / runs;
        }
        Arrays.sort(samples);
        console.show("median " + Text.duration(samples[samples.length / 2]) + ", from " + Text.duration(samples[0])
                + " to " + Text.duration(samples[samples.length - 1]) + ", in " + samples.length + " samples of "
                + Text.count(runs, "run") + ending());
        return Result.ok();
    }

    private Compilation loop(String body, long runs) {
        return session.prepare("for (bench_run in 0.." + runs + ") { " + body + "\n}", Echo.BENCHMARK);
    }

    /** A run that the system delayed would make the samples too short, so one that seems long enough is timed again. */
    private long calibrate(Compilation loop) {
        long first = time(loop);
        return first < SAMPLE_NANOSECONDS || first > BUDGET_NANOSECONDS ? first : Math.min(first, time(loop));
    }

    private long time(Compilation loop) {
        Result result = session.run(loop);
        if (!(result instanceof Result.Finished)) {
            throw new Failure(result);
        }
        return Math.max(1, session.machine().lastCost().orElseThrow().wallNanoseconds());
    }

    private String ending() {
        return session.machine().simulated() ? " (simulated)\n" : "\n";
    }
}
