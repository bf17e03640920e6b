package weft.jit.check.body;

import java.util.List;
import java.util.Set;
import weft.jit.check.api.Echo;
import weft.jit.check.call.CallTargets;
import weft.jit.check.declaration.Declarations;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.statement.Echoes;
import weft.jit.check.statement.Globals;
import weft.jit.check.statement.Probes;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.TypeRelations;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Body;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/** Makes the function that runs a script's or an input's top-level statements, and then its {@code main}. */
public final class TopLevel {

    private final Namespaces namespaces;
    private final SymbolGenerator symbolGenerator;
    private final StatementChecker statements;
    private final Rebindings rebindings;
    private final Recorder recorder;
    private final CallTargets callTargets;
    private final Echoes echoes;
    private final Globals globals;
    private final Probes probes;

    public TopLevel(
            Namespaces namespaces,
            SymbolGenerator symbolGenerator,
            StatementChecker statements,
            Rebindings rebindings,
            Recorder recorder,
            CallTargets callTargets,
            Echoes echoes,
            Globals globals,
            Probes probes) {
        this.namespaces = namespaces;
        this.symbolGenerator = symbolGenerator;
        this.statements = statements;
        this.rebindings = rebindings;
        this.recorder = recorder;
        this.callTargets = callTargets;
        this.echoes = echoes;
        this.globals = globals;
        this.probes = probes;
    }

    public FunctionContext begin(Scope scope, Echo echo) {
        return FunctionContext.ofTopLevel(scope, symbolGenerator.newSymbol(namespaces.program(), "top_level"), echo);
    }

    /** Errors are left in the context. */
    public Body check(FunctionContext cx, Declarations.Unit unit, Span span) {
        Echo echo = cx.echo();
        cx.problems().attempt(() -> probes.atFunction(cx, span));
        cx.add(cx.blocks().nested(() -> {
            for (Declarations.Placed placed : unit.statements()) {
                cx.setScope(placed.scope().child());
                recorder.beginStatement();
                if (placed.statement() instanceof Stmt.Expression expression
                        && expression.shown()
                        && echo != Echo.NONE) {
                    cx.problems().attempt(() -> echoes.show(cx, expression.value()));
                } else {
                    statements.all(cx, List.of(placed.statement()));
                }
                globals.reportRebindings(cx, placed.statement().span());
            }
        }));
        if (echo == Echo.NONE
                && namespaces.program().members.get("main") instanceof Symbol.Function main
                && unit.declared().contains(main)) {
            cx.problems().attempt(() -> callMain(cx, main));
        }
        return finish(cx, span);
    }

    /** An entry that only empties variables. */
    public Body releasing(FunctionContext cx, List<Global> orphans, Span span) {

        orphans.forEach(orphan -> cx.add(rebindings.release(orphan, span)));
        return finish(cx, span);
    }

    private static Body finish(FunctionContext cx, Span span) {
        cx.add(new Step.Return(Constants.of(0, span), span));
        FunctionType type = new FunctionType(List.of(), Primitive.I64);
        return cx.finish(
                new Routine(cx.symbol(), cx.symbol(), type, List.of(), Set.of(Routine.Trait.ENTRY), List.of(), span));
    }

    private void callMain(FunctionContext cx, Symbol.Function main) {
        Span span = main.decl().name().span();
        if (!main.decl().parameters().isEmpty() || !main.decl().typeParameters().isEmpty()) {
            throw new CompileError(span, "main takes no parameters", "args() answers the command line's arguments");
        }
        Term call = new Term.Call(callTargets.routine(cx, main, List.of(), span), List.of(), span);
        if (call.type() != Primitive.VOID && !TypeRelations.isIntegral(call.type())) {
            throw new CompileError(span, "main must answer an integer or nothing, not " + call.type());
        }
        cx.add(
                call.type() == Primitive.VOID
                        ? new Step.Evaluate(call)
                        : new Step.Return(Coercions.change(call, Primitive.I64), span));
    }
}
