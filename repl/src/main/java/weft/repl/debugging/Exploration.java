package weft.repl.debugging;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.Compilation;
import weft.repl.session.Laboratory;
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
    private record Miss(long seed, @Nullable Panic panic, long switches, List<Observer.Step> steps) {}

    private final Laboratory laboratory;
    private final Compilation program;
    private final Sites sites;
    private final Investigation.Findings findings;
    private @Nullable Machine machine;
    private boolean interrupted;

    Exploration(Laboratory laboratory, Compilation program, Sites sites, Investigation.Findings findings) {
        this.laboratory = laboratory;
        this.program = program;
        this.sites = sites;
        this.findings = findings;
    }

    Result run(long seeds) {
        long tried = 0;
        long endless = 0;
        int endlessInARow = 0;
        Miss firstEndless = null;
        long nextProgress = System.nanoTime() + PROGRESS_NANOS;
        try {
            while (tried < seeds && endlessInARow < MOST_ENDLESS && !interrupted) {
                Miss miss = attempt(++tried);
                if (miss != null && miss.panic() != null) {
                    return report(shortest(miss), tried);
                }
                endlessInARow = miss == null ? 0 : endlessInARow + 1;
                endless += miss == null ? 0 : 1;
                firstEndless = firstEndless == null ? miss : firstEndless;
                if (System.nanoTime() > nextProgress) {
                    nextProgress = System.nanoTime() + PROGRESS_NANOS;
                    findings.progress("schedule " + tried + " of " + seeds);
                }
            }
        } finally {
            findings.progress("");
        }
        findings.notice("no failure in " + Text.count(interrupted ? tried - 1 : tried, "schedule") + "\n");
        if (firstEndless != null) {
            findings.notice(endless + " of them did not end within " + MOST_STEPS + " steps\n"
                    + Story.tell(firstEndless.steps(), sites) + "see one with --seed " + firstEndless.seed() + "\n");
        }
        return interrupted ? new Result.Interrupted() : Result.ok();
    }

    private Result report(Miss miss, long tried) {
        findings.progress("");
        findings.notice("a failure, after " + Text.count(tried, "schedule") + "\n"
                + Text.printable(Objects.requireNonNull(miss.panic()).render())
                + Story.tell(miss.steps(), sites) + "replay with --seed " + miss.seed() + "\n");
        return new Result.Finished(new Result.Panicked(miss.panic()).status());
    }

    /** Among the next seeds, the one that fails at the same place with the fewest switches between tasks. */
    private Miss shortest(Miss first) {
        List<Panic.Frame> place = Objects.requireNonNull(first.panic()).backtrace();
        Miss best = first;
        int failures = 0;
        for (int i = 1; i <= SHORTENING_SEEDS && failures < SHORTENING_FAILURES && !interrupted; i++) {
            Miss miss = attempt(first.seed() + i);
            if (miss != null) {
                failures++;
                boolean alike = miss.panic() != null && miss.panic().backtrace().equals(place);
                best = alike && miss.switches() < best.switches() ? miss : best;
            }
        }
        return best;
    }

    /** Null if the program passed. A machine serves again only after a run that ended normally. */
    private @Nullable Miss attempt(long seed) {
        Machine current = machine == null ? laboratory.start(program, 1) : machine;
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
            return new Miss(seed, panic, observer.switches(), observer.steps());
        }
        return observer.ranOutOfSteps() ? new Miss(seed, null, observer.switches(), observer.steps()) : null;
    }
}
