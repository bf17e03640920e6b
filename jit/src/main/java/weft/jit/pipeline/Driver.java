package weft.jit.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.Backend;
import weft.jit.code.CompiledFunction;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Remarks;
import weft.jit.ir.Verifier;
import weft.jit.ir.ownership.OwnershipVerifier;
import weft.jit.opt.Pass;
import weft.jit.opt.Passes;
import weft.jit.opt.analysis.Program;

/** Takes one function through passes. Cleaning up, timing, dumps and verification happen here and in no pass. */
final class Driver {
    static final String LOWER = "lower";
    static final String EMIT = "emit";

    private final Pipeline.Options options;
    private final @Nullable PassListener listener;
    private final @Nullable Background background;

    Driver(Pipeline.Options options, @Nullable PassListener listener, @Nullable Background background) {
        this.background = background;
        this.options = options;
        this.listener = listener;
    }

    static List<String> stepNames() {
        List<String> names = new ArrayList<>(List.of(LOWER));
        for (List<Pass> phase : List.of(Passes.EARLY, Passes.LATE)) {
            for (Pass pass : phase) {
                names.add(pass.name());
            }
        }
        names.add(EMIT);
        return names;
    }

    Definition define(String symbol, Definitions definitions) {
        long start = now();
        Definition definition = definitions.define(symbol);
        if (definition instanceof Definition.Code(Function function)) {
            verify(function, LOWER, _ -> true);
            report(LOWER, function, start);
        }
        return definition;
    }

    void run(List<Pass> passes, Function function, Program program) {
        for (Pass pass : passes) {
            long start = now();
            boolean enabled = (options.optimise() || pass.required()) && !function.has(Flag.NAKED);
            function.setRemarks(
                    listener != null && listener.wantsRemarks(pass.name(), function) ? new Remarks() : null);
            if (enabled && pass.transform().run(function, program)) {
                cleanUp(function, program, pass);
            }
            report(pass.name(), function, start);
        }
    }

    private void cleanUp(Function function, Program program, Pass pass) {
        Predicate<String> unwinds = callee -> program.summaryOf(callee).unwinds();
        verify(function, pass.name(), unwinds);
        if (options.optimise() && !pass.simplifies()) {
            Passes.SIMPLIFY.transform().run(function, program);
            verify(function, "simplifying after " + pass.name(), unwinds);
        }
        function.tidy();
    }

    CompiledFunction emit(Function function, ToIntFunction<String> stackNeeds) {
        long start = now();
        CompiledFunction compiled = Backend.compile(function, stackNeeds);
        report(EMIT, function, start);
        return compiled;
    }

    /**
     * Emits in the background if it can, so the caller must not touch the function again. The supplier waits for the
     * code.
     */
    Supplier<CompiledFunction> beginEmitting(Function function, ToIntFunction<String> stackNeeds) {
        if (background == null || listener != null) {
            CompiledFunction compiled = emit(function, stackNeeds);
            return () -> compiled;
        }
        return background.begin(() -> emit(function, stackNeeds));
    }

    private void verify(Function function, String step, Predicate<String> unwinds) {
        if (options.verify()) {
            function.tidy();
            Verifier.verify(function, step);
            OwnershipVerifier.verify(function, step, unwinds);
        }
    }

    private long now() {
        return listener == null ? 0 : System.nanoTime();
    }

    private void report(String step, Function function, long start) {
        if (listener != null) {
            listener.after(step, function, now() - start);
        }
    }
}
