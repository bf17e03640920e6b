package weft.jit.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.code.Datum;
import weft.jit.ir.Function;
import weft.jit.opt.Passes;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Summary;
import weft.jit.opt.inline.Splice;
import weft.jit.opt.inline.Summaries;

/** The definitions of one compilation. Each is fetched once, and a function is optimised after its callees. */
final class CompilationUnit implements Program {
    /** A function on the stack of the depth-first search, and the callees that it has still to look at. */
    private record Visit(Function function, List<String> callees) {}

    private final Catalog catalog;
    private final Definitions source;
    private final Driver driver;
    private final @Nullable String recompiled;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Summary> summaries = new HashMap<>();

    /** With {@code recompiled}, that one symbol is treated as if the catalog lacked it. */
    CompilationUnit(Catalog catalog, Definitions source, Driver driver, @Nullable String recompiled) {
        this.catalog = catalog;
        this.source = source;
        this.driver = driver;
        this.recompiled = recompiled;
    }

    Catalog.@Nullable Entry loaded(String symbol) {
        return symbol.equals(recompiled) ? null : catalog.find(symbol);
    }

    Definition definition(String symbol) {
        Definition definition = definitions.get(symbol);
        if (definition == null) {
            definition = driver.define(symbol, source);
            definitions.put(symbol, definition);
        }
        return definition;
    }

    @Override
    public @Nullable Datum constant(String symbol) {
        return loaded(symbol) == null && definition(symbol) instanceof Definition.Data(Datum datum) && !datum.writable()
                ? datum
                : null;
    }

    @Override
    public Summary summaryOf(String symbol) {
        Summary summary = summaries.get(symbol);
        if (summary == null) {
            optimiseCalleesFirst(symbol);
            summary = Objects.requireNonNull(summaries.get(symbol));
        }
        return summary;
    }

    /**
     * The function after every pass, ready for the back end. The late passes change it in place, so it must be asked
     * for only once.
     */
    Function finished(String symbol) {
        Summary summary = summaryOf(symbol);
        if (!(definition(symbol) instanceof Definition.Code(Function optimised))) {
            throw new IllegalArgumentException(symbol + " is not a function");
        }
        Function function = summary.body() == null ? optimised : Splice.copyOf(optimised);
        driver.run(Passes.LATE, function, this);
        return function;
    }

    private void optimiseCalleesFirst(String root) {
        List<Visit> path = new ArrayList<>();
        enter(root, path);
        while (!path.isEmpty()) {
            Visit visit = path.getLast();
            if (visit.callees().isEmpty()) {
                Function function = path.removeLast().function();
                driver.run(Passes.EARLY, function, this);
                summaries.put(function.symbol(), Summaries.of(function, this));
            } else {
                enter(visit.callees().removeLast(), path);
            }
        }
    }

    private void enter(String symbol, List<Visit> path) {
        if (summaries.containsKey(symbol)) {
            return;
        }
        Catalog.Entry entry = loaded(symbol);
        if (entry == null && definition(symbol) instanceof Definition.Code(Function function)) {
            summaries.put(symbol, Summary.declaredBy(function));
            path.add(new Visit(function, References.called(function)));
        } else {
            summaries.put(symbol, entry == null ? Summary.UNKNOWN : entry.summary());
        }
    }
}
