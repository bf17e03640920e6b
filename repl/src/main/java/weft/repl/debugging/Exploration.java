package weft.repl.debugging;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.Compilation;
import weft.repl.session.DebugRunner;
import weft.repl.session.Result;
import weft.repl.text.Text;
import weft.runtime.Machine;
import weft.runtime.Observer;
import weft.runtime.Outcome;
import weft.runtime.Panic;
import weft.stdlib.debugging.Sites;

/** Runs one compiled program under seed after seed, until one fails. */
final class Exploration {
    private static final long MOST_STEPS = 2_000_000;

    /** So many schedules in a row that do not end show that the program is not one that ends. */
    private static final int MOST_ENDLESS = 5;

    /** How many more seeds, and how many more failures, the search for a shorter failing schedule may take. */
    private static final int SHORTENING_SEEDS = 1000;

    private static final int SHORTENING_FAILURES = 40;

    /** Below the size at which the cycle collector would find an earlier run's garbage, and run its dispose methods. */
    private static final long MOST_LEFT_BEHIND = 12 << 20;

    private static final long PROGRESS_NANOS = 200_000_000;

    /** A run that did not pass. One that ran out of steps has no panic. */
    private record FailedRun(long seed, @Nullable Panic panic, long switches, List<Observer.Step> steps) {}

    private final DebugRunner debugRunner;
    private final Compilation program;
    private final Sites sites;
    private final DebugRun.Reporter reporter;
    private @Nullable Machine machine;
    private boolean interrupted;

    Exploration(DebugRunner debugRunner, Compilation program, Sites sites, DebugRun.Reporter reporter) {
        this.debugRunner = debugRunner;
        this.program = program;
        this.sites = sites;
        this.reporter = reporter;
    }

    Result run(long seeds) {
        long tried = 0;
        long endless = 0;
        int endlessInARow = 0;
        FailedRun firstEndless = null;
        long nextProgress = System.nanoTime() + PROGRESS_NANOS;
        try {
            while (tried < seeds && endlessInARow < MOST_ENDLESS && !interrupted) {
                FailedRun failed = attempt(++tried);
                if (failed != null && failed.panic() != null) {
                    return report(shortest(failed), tried);
                }
                endlessInARow = failed == null ? 0 : endlessInARow + 1;
                endless += failed == null ? 0 : 1;
                firstEndless = firstEndless == null ? failed : firstEndless;
                if (System.nanoTime() > nextProgress) {
                    nextProgress = System.nanoTime() + PROGRESS_NANOS;
                    reporter.progress("schedule " + tried + " of " + seeds);
                }
            }
        } finally {
            reporter.progress("");
        }
        reporter.notice("no failure in " + Text.count(interrupted ? tried - 1 : tried, "schedule") + "\n");
        if (firstEndless != null) {
            reporter.notice(endless + " of them did not end within " + MOST_STEPS + " steps\n"
                    + StepLog.format(firstEndless.steps(), sites) + "see one with --seed " + firstEndless.seed()
                    + "\n");
        }
        return interrupted ? new Result.Interrupted() : Result.ok();
    }

    private Result report(FailedRun failed, long tried) {
        reporter.progress("");
        reporter.notice("a failure, after " + Text.count(tried, "schedule") + "\n"
                + Text.printable(Objects.requireNonNull(failed.panic()).render())
                + StepLog.format(failed.steps(), sites) + "replay with --seed " + failed.seed() + "\n");
        return new Result.Finished(new Result.Panicked(failed.panic()).status());
    }

    /** Among the next seeds, the one that fails at the same place with the fewest switches between tasks. */
    private FailedRun shortest(FailedRun first) {
        List<Panic.Frame> place = Objects.requireNonNull(first.panic()).backtrace();
        FailedRun best = first;
        int failures = 0;
        for (int i = 1; i <= SHORTENING_SEEDS && failures < SHORTENING_FAILURES && !interrupted; i++) {
            FailedRun failed = attempt(first.seed() + i);
            if (failed != null) {
                failures++;
                boolean alike =
                        failed.panic() != null && failed.panic().backtrace().equals(place);
                best = alike && failed.switches() < best.switches() ? failed : best;
            }
        }
        return best;
    }

    /** Null if the program passed. A machine is reused only after a run that ended normally. */
    private @Nullable FailedRun attempt(long seed) {
        Machine current = machine == null ? debugRunner.start(program, 1) : machine;
        Observer observer = current.observer();
        observer.mute();
        observer.seed(seed, MOST_STEPS);
        Outcome outcome = current.run(program.entry());
        if (outcome instanceof Outcome.Finished && current.taskCount() != 0) {
            outcome = current.finishQuietly();
        }
        interrupted = outcome instanceof Outcome.Interrupted;
        boolean again = outcome instanceof Outcome.Finished && observer.forgetRun(program.code()) < MOST_LEFT_BEHIND;
        machine = again ? current : null;
        if (outcome instanceof Outcome.Panicked(Panic panic)) {
            return new FailedRun(seed, panic, observer.switches(), observer.steps());
        }
        return observer.ranOutOfSteps() ? new FailedRun(seed, null, observer.switches(), observer.steps()) : null;
    }
}
