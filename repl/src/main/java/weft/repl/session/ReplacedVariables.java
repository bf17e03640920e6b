package weft.repl.session;

import java.util.Optional;
import weft.jit.Compilation;

/** What a session does, once an input has ended, about the names that its variables took from something else. */
final class ReplacedVariables {
    private final Session session;

    ReplacedVariables(Session session) {
        this.session = session;
    }

    /** Gives back the names that a failed input's variables were to take. */
    void restore(Compilation failed, int reached) {
        Optional<Compilation> mended = session.ask(compiler -> Optional.ofNullable(compiler.restore(reached)));
        if (mended.isPresent()) {
            session.keep(Stages.withUnreached(
                    mended.get().code(),
                    failed.stages().subList(reached, failed.stages().size())));
            session.tell(mended.get().aftermath().notices());
        }
    }

    /** After an input, releases the replaced variables that no code can reach any more. Their {@code dispose} may fail. */
    Result release(Compilation input, Result result) {
        if (!input.aftermath().holdsReplaced() || result instanceof Result.Exited) {
            return result;
        }
        try {
            RunningCode running = new RunningCode(session.machine());
            Optional<Compilation> release =
                    session.ask(compiler -> Optional.ofNullable(compiler.release(running::mayBeInside)));
            if (release.isEmpty()) {
                return result;
            }
            session.keep(release.get().code());
            Result own = session.run(release.get());
            return result instanceof Result.Finished ? own : result;
        } catch (Failure e) {
            return e.result();
        }
    }
}
