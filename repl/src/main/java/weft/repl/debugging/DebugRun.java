package weft.repl.debugging;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import weft.jit.Compilation;
import weft.repl.session.DebugRunner;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.SourceFiles;
import weft.runtime.Machine;
import weft.runtime.Observer;
import weft.runtime.Outcome;
import weft.runtime.host.WholeFile;
import weft.stdlib.debugging.Sites;

/** Runs a script under the observer, on a machine of its own, so that nothing in the session changes. */
public final class DebugRun {
    private static final long RACE_POLL_MILLIS = 100;

    /** Where reports go. */
    public interface Reporter {
        /** Whole lines about a fault, for stderr. */
        void notice(String text);

        /** Whole lines that were asked for. */
        void show(String text);

        /** How far a long job has come, where there is a terminal to show it. Empty once it is over. */
        void progress(String text);
    }

    private final DebugRunner debugRunner;
    private final Reporter reporter;
    private final Sites sites = new Sites();
    private boolean saved;

    public DebugRun(DebugRunner debugRunner, Reporter reporter) {
        this.debugRunner = debugRunner;
        this.reporter = reporter;
    }

    /** Runs a script, or with {@code typed} an input as the prompt reads it. */
    public Result run(String name, String text, boolean typed, DebugOptions debug) {
        boolean probesAccesses = debug.races() || debug.seed() != null || debug.explore() > 0;
        Compilation program = debugRunner.compile(name, text, typed, sites, probesAccesses);
        try {
            if (debug.explore() > 0) {
                return new Exploration(debugRunner, program, sites, reporter).run(debug.explore());
            }
            // Races are found however tasks overlap, and one worker finds them fastest.
            int asked = debugRunner.workers();
            int workers = debug.seed() != null ? 1 : debug.races() && asked == 0 ? 1 : asked;
            return once(debugRunner.start(program, workers), program, debug);
        } finally {
            debugRunner.close();
        }
    }

    private Result once(Machine machine, Compilation program, DebugOptions debug) {
        Observer observer = machine.observer();
        if (debug.seed() != null) {
            observer.seed(debug.seed(), 0);
        }
        if (debug.traces()) {
            observer.trace();
        }
        String file = debug.traceFile();
        if (file != null) {
            debugRunner.setSignalSaver(() -> saveOrSayWhy(observer, file));
        }
        Result result = debug.races() ? withRaces(machine, program) : runToEnd(machine, program);
        if (debug.timeline()) {
            reporter.show(new Timeline(trace(observer)).draw());
        }
        if (file != null) {
            save(observer, file);
        }
        return result;
    }

    private static Result runToEnd(Machine machine, Compilation program) {
        Outcome outcome = machine.run(program.entry());
        Outcome end = outcome instanceof Outcome.Finished ? machine.finish() : outcome;
        return Result.of(end instanceof Outcome.Finished ? outcome : end);
    }

    /** Races are reported as they are found, since a program need not end. */
    private Result withRaces(Machine machine, Compilation program) {
        machine.observer().findRaces();
        RaceReports reports = new RaceReports(machine.observer(), sites, reporter);
        Result result;
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            var _ = timer.scheduleWithFixedDelay(
                    reports::reportNew, RACE_POLL_MILLIS, RACE_POLL_MILLIS, TimeUnit.MILLISECONDS);
            result = runToEnd(machine, program);
        }
        reports.reportNew();
        boolean ended = result instanceof Result.Finished || result instanceof Result.Exited;
        return ended && reports.any() ? new Result.Finished(RaceReports.STATUS) : result;
    }

    private Trace trace(Observer observer) {
        if (observer.traceIsCutShort()) {
            reporter.notice("weft: the trace holds only the first million events\n");
        }
        return new Trace(observer.events(), sites);
    }

    private void saveOrSayWhy(Observer observer, String file) {
        try {
            save(observer, file);
        } catch (Failure e) {
            reporter.notice(e.result().message());
        }
    }

    /** A signal may come just as the run returns. The second to get here waits for the first, and does nothing. */
    private synchronized void save(Observer observer, String file) {
        if (saved) {
            return;
        }
        saved = true;
        Trace trace = trace(observer);
        try {
            WholeFile.write(debugRunner.directory().resolve(file), out -> new ChromeTrace(trace, out).write());
        } catch (IOException e) {
            throw Failure.refused("cannot write " + file + ": " + SourceFiles.reason(e));
        }
    }
}
