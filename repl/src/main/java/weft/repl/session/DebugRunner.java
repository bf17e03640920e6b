package weft.repl.session;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.Compilation;
import weft.jit.Compiler;
import weft.jit.check.api.Echo;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.Source;
import weft.runtime.Machine;
import weft.runtime.MachineError;
import weft.runtime.MachineOptions;
import weft.stdlib.ObservedLibrary;
import weft.stdlib.debugging.Sites;

/** Compiles and runs a program with the observed library, apart from the session whose options it shares. */
public final class DebugRunner {
    private final Session session;
    private final MachineOptions options;
    private final SessionListener listener;
    private final SourceFiles files;
    private final List<LanguageModule> added;
    private final boolean optimise;
    private volatile @Nullable Machine machine;
    private volatile Runnable saving = () -> {};

    DebugRunner(
            Session session,
            MachineOptions options,
            SessionListener listener,
            List<LanguageModule> added,
            boolean optimise) {
        this.session = session;
        this.options = options;
        this.listener = listener;
        this.files = new SourceFiles(session.directory());
        this.added = added;
        this.optimise = optimise;
    }

    public Path directory() {
        return session.directory();
    }

    /** The size of pool that the user asked for, or 0. */
    public int workers() {
        return options.workers();
    }

    /** A script, or with {@code typed} an input as the prompt reads it; a {@link Failure} if it is wrong. */
    public Compilation compile(String name, String text, boolean typed, Sites sites, boolean accesses) {
        return session.ask(_ -> {
            Compiler compiler = ObservedLibrary.compiler(files, added, optimise, sites, accesses);
            Source source = files.add(name, text);
            return typed ? compiler.compileInput(source, Echo.VALUES) : compiler.compileScript(source);
        });
    }

    /** A new machine with the program loaded, in place of the last. */
    public Machine start(Compilation program, int workers) {
        close();
        try {
            Machine started = Machine.start(
                    new MachineOptions(
                            workers,
                            options.simulate(),
                            options.maxHeap(),
                            options.arguments(),
                            options.output(),
                            false,
                            options.perfMap()),
                    listener,
                    ObservedLibrary.code());
            machine = started;
            started.load(program.code());
            return started;
        } catch (MachineError e) {
            throw Failure.refused(String.valueOf(e.getMessage()));
        }
    }

    /** Sets how to save what this machine has recorded if a signal ends the process before its run returns. */
    public void setSignalSaver(Runnable action) {
        saving = action;
    }

    /** Runs that action. Any thread may call it, once {@link Session#terminate} has returned. */
    public void save() {
        saving.run();
    }

    /** Does something to the machine, if there is one. */
    void withMachine(Consumer<Machine> action) {
        Machine started = machine;
        if (started != null) {
            action.accept(started);
        }
    }

    public void close() {
        saving = () -> {};
        withMachine(Machine::close);
        machine = null;
    }
}
