package weft.jit.pipeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.Import;
import weft.jit.code.ObjectCode;
import weft.jit.code.Relocation;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.opt.analysis.Summary;

/**
 * Emits what the roots still reach after optimisation, following the relocations of what it has emitted.
 *
 * <p>In a large program the back end runs in the background while the optimiser goes on. Its results are collected in
 * order, and only when the worklist is empty, so the code does not depend on how the two interleave.
 */
final class Emission {
    /** Until this many functions are emitted, handing them over would cost more than it saves. */
    private static final int SMALL_PROGRAM = 32;

    private final CompilationUnit unit;
    private final Driver driver;
    private final List<CompiledFunction> functions = new ArrayList<>();
    private final List<Supplier<CompiledFunction>> postponed = new ArrayList<>();
    private final List<Datum> data = new ArrayList<>();
    private final List<Import> imports = new ArrayList<>();
    private final Map<String, Catalog.Entry> entries = new HashMap<>();
    private final Deque<String> worklist = new ArrayDeque<>();

    /** The functions that wait for the stack need of an unchecked callee, outermost first. */
    private final List<String> waiting = new ArrayList<>();

    Emission(CompilationUnit unit, Driver driver) {
        this.unit = unit;
        this.driver = driver;
    }

    Build build(List<String> roots) {
        worklist.addAll(roots);
        while (!worklist.isEmpty()) {
            emit(worklist.removeFirst());
            if (worklist.isEmpty()) {
                for (Supplier<CompiledFunction> result : postponed) {
                    add(result.get());
                }
                postponed.clear();
            }
        }
        return new Build(new ObjectCode(functions, data, imports, List.of()), entries);
    }

    private Catalog.@Nullable Entry entryOf(String symbol) {
        Catalog.Entry entry = entries.get(symbol);
        return entry != null ? entry : unit.loaded(symbol);
    }

    private void emit(String symbol) {
        if (entryOf(symbol) != null) {
            return;
        }
        switch (unit.definition(symbol)) {
            case Definition.Code _ -> emitFunction(symbol);
            case Definition.Data(Datum datum) -> {
                data.add(datum);
                entries.put(symbol, Catalog.Entry.DATA);
                enqueueTargets(datum.relocations());
            }
            case Definition.Imported(Import imported) -> {
                imports.add(imported);
                entries.put(symbol, Catalog.Entry.DATA);
            }
        }
    }

    private void emitFunction(String symbol) {
        Function function = unit.finished(symbol);
        waiting.add(symbol);
        Map<String, Integer> needs = new HashMap<>();
        for (String callee : References.calledByCode(function)) {
            if (usesCallersStack(unit.summaryOf(callee))) {
                rejectCycle(callee, function);
                emit(callee);
            }
            needs.put(callee, stackNeedOf(callee));
        }
        waiting.removeLast();
        Summary summary = unit.summaryOf(symbol);
        if (functions.size() < SMALL_PROGRAM || usesCallersStack(summary)) {
            add(driver.emit(function, this::stackNeedOf));
        } else {
            worklist.addAll(References.called(function));
            entries.put(symbol, new Catalog.Entry(summary, 0));
            postponed.add(driver.beginEmitting(function, callee -> needs.getOrDefault(callee, 0)));
        }
        Supplier<Function> body = summary.body();
        if (body != null) {
            // A later compilation may inline the body, and have no definition for what it names.
            worklist.addAll(References.named(body.get()));
        }
    }

    private static boolean usesCallersStack(Summary summary) {
        return summary.has(Flag.UNCHECKED) || summary.has(Flag.NAKED);
    }

    private void add(CompiledFunction compiled) {
        functions.add(compiled);
        enqueueTargets(compiled.relocations());
        entries.put(compiled.symbol(), new Catalog.Entry(unit.summaryOf(compiled.symbol()), compiled.stackNeed()));
    }

    private void rejectCycle(String callee, Function caller) {
        int start = waiting.indexOf(callee);
        if (start >= 0) {
            List<String> cycle = new ArrayList<>(List.of(caller.symbol()));
            cycle.addAll(waiting.subList(start, waiting.size()));
            throw new UncheckedRecursion(cycle, caller.position());
        }
    }

    private int stackNeedOf(String symbol) {
        Catalog.Entry entry = entryOf(symbol);
        return entry == null ? 0 : entry.stackNeed();
    }

    private void enqueueTargets(List<Relocation> relocations) {
        for (Relocation relocation : relocations) {
            worklist.add(relocation.symbol());
        }
    }
}
