package weft.repl.session;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.Compiler;
import weft.jit.source.CompileError;

/**
 * The one thread that touches a session's compiler, with a stack deep enough for the nesting that the language allows.
 * Jobs run in order, so one that nobody waits for any more still ends before the next begins.
 */
final class CompilerThread implements AutoCloseable {
    private static final long STACK_BYTES = 512L << 20;

    private final ExecutorService jobs = threadNamed("weft-compiler");

    /** Its thread starts with the first large program. */
    private final ExecutorService backEnd = threadNamed("weft-back-end");

    private final Future<Compiler> compiler;
    private Future<?> posted;
    private volatile @Nullable Future<?> awaited;

    /** Begins to make the compiler at once, while the caller gets on with starting up. */
    CompilerThread(Supplier<Compiler> factory) {
        compiler = jobs.submit(() -> {
            Compiler made = factory.get();
            made.emitOn(new ExecutorBackground(backEnd));
            return made;
        });
        posted = compiler;
    }

    private static ExecutorService threadNamed(String name) {
        return Executors.newSingleThreadExecutor(body -> {
            Thread thread = new Thread(null, body, name, STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Starts a job, for {@link #await}. */
    <T> Future<T> start(Function<Compiler, T> job) {
        Future<?> before = posted;
        posted = compiler;
        return jobs.submit(() -> {
            before.get();
            return job.apply(compiler.get());
        });
    }

    /** Starts a job that nobody waits for and no interrupt can cancel. If it fails, the next job reports that. */
    void post(Consumer<Compiler> job) {
        posted = jobs.submit(() -> {
            job.accept(compiler.get());
            return job;
        });
    }

    /** Whatever goes wrong in the job, or an {@link #interrupt}, is thrown as a {@link Failure}. */
    <T> T await(Future<T> job) {
        awaited = job;
        try {
            return job.get();
        } catch (ExecutionException e) {
            throw failure(e);
        } catch (CancellationException e) {
            throw new Failure(new Result.Interrupted());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(new Result.Interrupted());
        } finally {
            awaited = null;
        }
    }

    /** Releases whoever waits. The job itself goes on, and its answer is dropped. */
    void interrupt() {
        Future<?> job = awaited;
        if (job != null) {
            job.cancel(false);
        }
    }

    @Override
    public void close() {
        jobs.shutdown();
        backEnd.shutdown();
    }

    private static Failure failure(Throwable thrown) {
        return switch (thrown) {
            case ExecutionException e when e.getCause() != null -> failure(e.getCause());
            case Failure failure -> failure;
            case CompileError error -> new Failure(new Result.Rejected(error.lines()));
            default -> {
                String blame = Modules.blame(thrown);
                yield blame == null
                        ? Failure.internal("compiler", thrown)
                        : new Failure(new Result.Rejected("error: " + blame + "\n"));
            }
        };
    }
}
