package weft.repl.session;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import weft.jit.pipeline.Background;

/** Runs the jobs that a compiler hands over on another thread. */
record ExecutorBackground(Executor executor) implements Background {
    @Override
    public <T> Supplier<T> begin(Supplier<T> job) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(job, executor);
        return () -> {
            try {
                return result.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        };
    }
}
