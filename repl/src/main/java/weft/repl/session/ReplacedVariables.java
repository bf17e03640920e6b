package weft.repl.session;

import java.util.Optional;
import weft.jit.Compilation;

/** Tidies up after an input whose variables replace earlier definitions of the same names. */
final class ReplacedVariables {
    private final Session session;

    ReplacedVariables(Session session) {
        this.session = session;
    }

    /** Restores the earlier definitions of the variables that a failed input never got to initialise. */
    void restore(Compilation failed, int reached) {
        Optional<Compilation> restoring = session.ask(compiler -> Optional.ofNullable(compiler.restore(reached)));
        if (restoring.isPresent()) {
            session.linkAndCommit(StagedRedirects.withUnreached(
                    restoring.get().code(),
                    failed.stages().subList(reached, failed.stages().size())));
            session.showNotices(restoring.get().sessionEffects().notices());
        }
    }

    /** After an input, releases the replaced variables that no code can reach any more. Their {@code dispose} may fail. */
    Result release(Compilation input, Result result) {
        if (!input.sessionEffects().holdsReplaced() || result instanceof Result.Exited) {
            return result;
        }
        try {
            RunningCode running = new RunningCode(session.machine());
            Optional<Compilation> release =
                    session.ask(compiler -> Optional.ofNullable(compiler.release(running::mayBeInside)));
            if (release.isEmpty()) {
                return result;
            }
            session.linkAndCommit(release.get().code());
            Result own = session.run(release.get());
            return result instanceof Result.Finished ? own : result;
        } catch (Failure e) {
            return e.result();
        }
    }
}
