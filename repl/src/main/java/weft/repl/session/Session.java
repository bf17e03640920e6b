package weft.repl.session;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.Compilation;
import weft.jit.Compiler;
import weft.jit.check.api.Echo;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.Source;
import weft.repl.text.Palette;
import weft.runtime.Machine;
import weft.runtime.MachineError;
import weft.runtime.MachineOptions;
import weft.runtime.SharedInput;
import weft.stdlib.StandardLibrary;

/**
 * A compiler and a machine that last from one input to the next. It knows no terminal: output goes to a listener, and
 * each input answers a {@link Result}.
 *
 * <p>One thread at a time may use it, except that any may call {@link #interrupt}, {@link #flush} and {@link #close}.
 * An input is committed to the compiler only once the machine has linked it, so one that fails in either leaves no trace.
 */
public final class Session implements AutoCloseable {
    private final MachineOptions options;
    private final boolean optimise;
    private final List<LanguageModule> added;
    private final Path directory;
    private final SessionListener listener;
    private final DebugRunner debugRunner;
    private final StagedRedirects stages;
    private final ReplacedVariables replaced = new ReplacedVariables(this);
    private final SharedInput sharedInput = new SharedInput();

    private SourceFiles files;
    private Disassembly disassembly;
    private volatile CompilerThread compiler;
    private volatile @Nullable Machine machine;
    private Journal journal;
    private int inputs;
    private int loads;
    private FinishedInputs finishedInputs;

    /** Relative paths of scripts start from {@code directory}. The workers start when they are first needed. */
    public Session(MachineOptions options, Path directory, SessionListener listener) {
        this(options, CompilerOptions.DEFAULT, directory, listener);
    }

    /** A {@link Failure} if a module's jar cannot be read. */
    public Session(MachineOptions options, CompilerOptions compiling, Path directory, SessionListener listener) {
        this.options = options;
        this.optimise = compiling.optimise();
        this.added = Modules.load(directory, compiling.modules(), listener);
        this.directory = directory;
        this.listener = listener;
        this.debugRunner = new DebugRunner(this, options, listener, added, optimise);
        this.stages = new StagedRedirects(listener, code -> machine().load(code));
        open();
    }

    private void open() {
        SourceFiles fresh = new SourceFiles(directory);
        files = fresh;
        disassembly = new Disassembly(fresh);
        compiler = new CompilerThread(() -> {
            Compiler made = Modules.compiler(fresh, added, optimise);
            made.setMentionSearch(new Mentions(() -> machine));
            return made;
        });
        journal = new Journal();
        inputs = 0;
        finishedInputs = new FinishedInputs();
    }

    /** Compiles and runs one input. */
    public Result evaluate(String text, Echo echo) {
        Function<Compiler, Compilation> compile = input(text, echo);
        String name = inputName();
        Compilation compilation;
        try {
            compilation = prepare(compile);
        } catch (Failure e) {
            files.forget(name);
            return e.result();
        }
        int loaded = loads;
        Result result = replaced.release(compilation, runAsInput(text, compilation));
        // An interrupted input may have been abandoned, and still be running.
        boolean returned = result instanceof Result.Finished || result instanceof Result.Panicked;
        if (returned && loads == loaded && compilation.isSelfContained()) {
            for (FinishedInputs.Input unused :
                    finishedInputs.add(new FinishedInputs.Input(compilation, name), machine())) {
                compiler.post(current -> current.forgetLast(unused.compilation()));
            }
        }
        return result;
    }

    /** Runs a file as one input, so that later inputs can use what it defines. */
    public Result load(String path) {
        try {
            String text = read(path);
            Compilation compilation = prepare(compiler -> compiler.compileLoaded(files.add(path, text)));
            return replaced.release(compilation, runAsInput(path, text, compilation, true));
        } catch (Failure e) {
            return e.result();
        }
    }

    /** Compiles a whole program, runs it, and waits for its tasks. */
    public Result runScript(String name, String text) {
        Result result = execute(compiler -> compiler.compileScript(files.add(name, text)));
        Result end = result instanceof Result.Finished ? finish() : result;
        return end instanceof Result.Finished ? result : end;
    }

    /** Waits until every task has ended or can never go on. */
    public Result finish() {
        Machine started = machine;
        return started == null ? Result.ok() : Result.of(started.finish());
    }

    /** Compiles a whole program without running it; a {@link Failure} if it is wrong. */
    public Compilation checkScript(String name, String text) {
        return ask(compiler -> compiler.compileListing(files.add(name, text)));
    }

    /** Compiles an input without keeping it; a {@link Failure} if it is wrong. */
    public Compilation check(String text) {
        return ask(compiler -> compiler.compileInput(files.add("<code>", text), Echo.VALUES));
    }

    /** The text of a file; a {@link Failure} if it cannot be read. */
    public String read(String path) {
        return files.read(path);
    }

    /** @param mayDiffer the names of the inputs whose code may not do in the script what it did in the session */
    public record Script(String text, List<String> mayDiffer) {}

    /** A script that defines what this session has, and runs again the statements that built its state. */
    public Script asScript() {
        return ask(compiler -> {
            SavedScript script = journal.script(compiler, true);
            return new Script(script.text(), script.mayDiffer());
        });
    }

    /** Compiles a script apart from this session's definitions; a {@link Failure} if it is wrong. */
    public void checkAlone(String name, String text) {
        ask(_ -> Modules.compiler(files, added, optimise).compileScript(new Source(name, text, false)));
    }

    /** The session's definitions, and its variables' declarations, without the other statements that it has run; then some code. */
    public String declarationsAnd(String code) {
        return ask(compiler -> journal.script(compiler, false).followedBy(code));
    }

    public DebugRunner debugRunner() {
        return debugRunner;
    }

    /** For a shell that reads its inputs from standard input, as programs may. */
    public SharedInput sharedInput() {
        return sharedInput;
    }

    public Path directory() {
        return directory;
    }

    /** False only for text that more lines could finish. */
    public boolean isComplete(String text) {
        try {
            return ask(compiler -> compiler.isComplete(text));
        } catch (Failure e) {
            // Evaluating it will say what is wrong.
            return true;
        }
    }

    /** Runs a function on the compiler's thread. What goes wrong is thrown as a {@link Failure}. */
    public <T> T ask(Function<Compiler, T> question) {
        CompilerThread thread = compiler;
        return thread.await(thread.start(question));
    }

    /** The listing of a program that has not been loaded, which is the same on every run. */
    public String listUnlinked(Compilation compilation) {
        return disassembly.unlinked(compilation);
    }

    /** The listing of the last input that ran; empty if there has been none. */
    public String listLast(Palette palette) {
        return disassembly.last(machine(), palette);
    }

    /** The listing of a function, a method, or each instance of a generic one; empty if there is none of that name. */
    public String list(String name, Palette palette) {
        List<String> symbols = ask(compiler -> compiler.symbolsOf(name));
        if (!symbols.isEmpty()) {
            // A function that was inlined wherever it was used has no code of its own until now.
            linkAndCommit(ask(compiler -> compiler.compileNamed(name)));
        }
        return disassembly.named(symbols, machine(), palette);
    }

    /** The listing of code that is compiled and loaded, but neither run nor kept. */
    public String listWithoutRunning(String text, Palette palette) {
        Compilation compilation = check(text);
        ObjectCode code = compilation.code();
        link(new ObjectCode(code.functions(), code.data(), code.imports(), List.of()));
        return disassembly.linked(compilation, machine(), palette);
    }

    /** Compiles and links an input, for {@link #run}; a {@link Failure} if either fails. */
    public Compilation prepare(String text, Echo echo) {
        return prepare(input(text, echo));
    }

    /** Runs what was prepared, any number of times. */
    public Result run(Compilation prepared) {
        return Result.of(machine().run(prepared.entry()));
    }

    /** Runs what was prepared from a text once, as a part of the session that {@link #asScript} repeats. */
    public Result runAsInput(String text, Compilation prepared) {
        return runAsInput(inputName(), text, prepared, false);
    }

    private Result runAsInput(String name, String text, Compilation prepared, boolean loaded) {
        machine().shareInput(sharedInput);
        stages.begin(prepared);
        Result result = run(prepared);
        int reached = stages.end();
        if (result instanceof Result.Finished) {
            compiler.post(current -> current.finished(prepared));
        }
        journal.add(name, text, prepared.sessionEffects(), result, loaded);
        if (reached < prepared.stages().size() && !(result instanceof Result.Exited)) {
            try {
                replaced.restore(prepared, reached);
            } catch (Failure e) {
                return e.result();
            }
        }
        return result;
    }

    /** Stops the input that is being compiled or run, and the tasks that it started. A second call abandons it. */
    public void interrupt() {
        compiler.interrupt();
        debugRunner.withMachine(Machine::interrupt);
        Machine started = machine;
        if (started != null) {
            started.interrupt();
        }
    }

    /** The running machine; a {@link Failure} if it cannot start here. */
    public Machine machine() {
        Machine started = machine;
        if (started == null) {
            try {
                started = Machine.start(options, stages, StandardLibrary.code());
            } catch (MachineError e) {
                throw Failure.refused(String.valueOf(e.getMessage()));
            }
            machine = started;
        }
        return started;
    }

    /** How many tasks have not ended, the running input included. Any thread may ask. */
    public synchronized long taskCount() {
        Machine started = machine;
        return started == null ? 0 : started.taskCount();
    }

    /** See {@link Machine#terminate}. Any thread may call it. */
    public void terminate() {
        debugRunner.withMachine(Machine::terminate);
        Machine started = machine;
        if (started != null) {
            started.terminate();
        }
    }

    /** Writes out what programs have printed. */
    public void flush() {
        debugRunner.withMachine(Machine::flush);
        Machine started = machine;
        if (started != null) {
            started.flush();
        }
    }

    /** Forgets every definition, stops every task, and returns their memory. */
    public void reset() {
        close();
        open();
    }

    @Override
    public synchronized void close() {
        compiler.close();
        debugRunner.close();
        Machine started = machine;
        machine = null;
        if (started != null) {
            started.close();
        }
    }

    private Function<Compiler, Compilation> input(String text, Echo echo) {
        inputs++;
        String name = inputName();
        return compiler -> compiler.compileInput(files.add(name, text), echo);
    }

    private String inputName() {
        return "<input" + inputs + ">";
    }

    private void unloadFinished() {
        for (FinishedInputs.Input unused : finishedInputs.takeUnused()) {
            machine().unloadLast();
            disassembly.remove(unused.compilation().code());
            if (!unused.compilation().declares()) {
                files.forget(unused.sourceName());
            }
        }
    }

    private Result execute(Function<Compiler, Compilation> compile) {
        try {
            return run(prepare(compile));
        } catch (Failure e) {
            return e.result();
        }
    }

    private Compilation prepare(Function<Compiler, Compilation> compile) {
        CompilerThread thread = compiler;
        Future<Compilation> job = thread.start(compile);
        // The first time, the machine starts while the compiler works.
        machine();
        Compilation compilation = thread.await(job);
        unloadFinished();
        linkAndCommit(compilation.code());
        disassembly.remember(compilation);
        showNotices(compilation.sessionEffects().notices());
        showNotices(
                new RunningCode(machine()).notices(compilation.sessionEffects().outdated()));
        return compilation;
    }

    void showNotices(List<String> notices) {
        notices.forEach(notice -> listener.notice(notice.stripTrailing() + "\n"));
    }

    void linkAndCommit(ObjectCode code) {
        link(code);
        compiler.post(Compiler::commit);
        disassembly.add(code);
    }

    private void link(ObjectCode code) {
        try {
            machine().load(code);
            loads++;
            finishedInputs.noteLoad();
        } catch (MachineError e) {
            throw new Failure(new Result.Rejected("error: " + e.getMessage() + "\n"));
        }
    }
}
