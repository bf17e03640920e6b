package weft.jit.check.statement;

import java.util.List;
import java.util.function.Consumer;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.hooks.Site;
import weft.jit.source.Span;

/** Calls the modules back where a program's functions and statements begin. What a probe adds is not itself probed. */
public final class Probes {

    private final StatementChecker statements;
    private final List<Consumer<Site>> functionProbes;
    private final List<Consumer<Site>> statementProbes;

    private boolean probing;

    public Probes(
            StatementChecker statements, List<Consumer<Site>> functionProbes, List<Consumer<Site>> statementProbes) {
        this.statements = statements;
        this.functionProbes = functionProbes;
        this.statementProbes = statementProbes;
    }

    public void atFunction(FunctionContext cx, Span span) {
        probe(functionProbes, cx, span);
    }

    void atStatement(FunctionContext cx, Span span) {
        probe(statementProbes, cx, span);
    }

    private void probe(List<Consumer<Site>> probes, FunctionContext cx, Span span) {
        if (probes.isEmpty() || probing || span.source().library()) {
            return;
        }
        probing = true;
        try {
            probes.forEach(probe -> probe.accept(statements.site(cx, span)));
        } finally {
            probing = false;
        }
    }
}
