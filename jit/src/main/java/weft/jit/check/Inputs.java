package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.jit.check.api.Checked;
import weft.jit.check.api.Echo;
import weft.jit.check.body.TopLevel;
import weft.jit.check.declaration.Declarations;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Report;
import weft.jit.check.error.Problems;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.initialisation.Initialisation;
import weft.jit.check.program.CallGraph;
import weft.jit.check.program.Inspections;
import weft.jit.check.program.Roots;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.session.Redefinitions;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Body;

/** Takes a script, or one input of a session, from its statements to a checked entry. */
final class Inputs {

    private final Mode mode;
    private final BodyCache bodyCache;
    private final Initialisation initialisation;
    private final Rebindings rebindings;
    private final Report report;
    private final Declarations declarations;
    private final TopLevel topLevel;
    private final CallGraph callGraph;
    private final Inspections inspections;
    private final Roots roots;
    private final Redefinitions redefinitions;

    Inputs(
            Mode mode,
            BodyCache bodyCache,
            Initialisation initialisation,
            Rebindings rebindings,
            Report report,
            Declarations declarations,
            TopLevel topLevel,
            CallGraph callGraph,
            Inspections inspections,
            Roots roots,
            Redefinitions redefinitions) {
        this.mode = mode;
        this.bodyCache = bodyCache;
        this.initialisation = initialisation;
        this.rebindings = rebindings;
        this.report = report;
        this.declarations = declarations;
        this.topLevel = topLevel;
        this.callGraph = callGraph;
        this.inspections = inspections;
        this.roots = roots;
        this.redefinitions = redefinitions;
    }

    void begin(boolean session) {
        mode.setSession(session);
        redefinitions.beginInput();
        initialisation.beginInput();
    }

    /** @param next is given the scope at the end of the statements, in which the next input begins */
    Checked check(List<Stmt> statements, Scope top, Echo echo, Span span, Consumer<Scope> next) {
        boolean session = mode.isSession();
        FunctionContext cx = topLevel.begin(top, echo);
        Problems problems = cx.problems();
        Declarations.Unit unit = declarations.hoist(statements, top, problems);
        next.accept(unit.last());
        redefinitions.declared(unit.declared());
        redefinitions.propagate();
        Body entry = topLevel.check(cx, unit, span);
        bodyCache.add(entry, cx.uses());
        boolean isChecked = problems.failures() == 0;
        redefinitions.propagate();

        List<Use> declared = new ArrayList<>();
        for (Symbol symbol : unit.declared()) {
            if (!session || !(symbol instanceof Symbol.Function)) {
                declared.addAll(roots.of(symbol, problems));
            }
        }
        callGraph.complete(declared, problems);
        callGraph.complete(cx.uses(), problems);
        declared.forEach(use -> report.define(use.routine()));
        if (session) {
            redefinitions.settle(problems);
        }
        if (isChecked) {
            problems.attempt(() -> inspections.inspect(entry));
        }
        problems.throwIfAny();
        bodyCache.add(initialisation.withGuards(entry), cx.uses());
        rebindings.keepForRestoring();
        return redefinitions.result(entry, !unit.declared().isEmpty());
    }
}
