package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.jit.check.api.Echo;
import weft.jit.check.expression.InitialValues;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.hooks.Hooks;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;

/** The rules for declaring a variable, in a block or at the top level. */
public final class Variables {

    private final UndoLog undoLog;
    private final StatementChecker statements;
    private final InitialValues initialValues;
    private final Benchmarks benchmarks;
    private final Echoes echoes;
    private final Globals globals;
    private final Map<String, Hooks.VariableHook> variableHooks;

    public Variables(
            UndoLog undoLog,
            StatementChecker statements,
            InitialValues initialValues,
            Benchmarks benchmarks,
            Echoes echoes,
            Globals globals,
            Map<String, Hooks.VariableHook> variableHooks) {
        this.undoLog = undoLog;
        this.statements = statements;
        this.initialValues = initialValues;
        this.benchmarks = benchmarks;
        this.echoes = echoes;
        this.globals = globals;
        this.variableHooks = variableHooks;
    }

    void declare(FunctionContext cx, Stmt.Variable variable) {
        Name name = variable.name();
        try {
            List<Annotation> annotations = new ArrayList<>(variable.annotations());
            if (isGlobal(cx, name)) {
                annotations.removeIf(annotation -> annotation.name().text().equals("private"));
            }
            refusePrivate(annotations);
            for (Annotation annotation : annotations) {
                Hooks.VariableHook hook = variableHooks.get(annotation.name().text());
                if (hook == null) {
                    throw new CompileError(
                            annotation.name().span(),
                            "a variable cannot be marked " + annotation.name().text());
                }
                hook.declare(statements.site(cx, variable.span()), variable);
            }
            if (annotations.isEmpty()) {
                define(cx, name, initialValues.initialValue(cx, variable));
            }
        } catch (CompileError error) {
            markErroneous(cx, name);
            throw error;
        }
    }

    /** For a declaration in a block. */
    static void refusePrivate(List<Annotation> annotations) {
        Annotation found = Annotation.find(annotations, "private");
        if (found != null) {
            throw new CompileError(
                    found.name().span(),
                    "a declaration in a block cannot be marked private",
                    "only its block can see it already");
        }
    }

    /** Keeps uses of a name whose declaration failed from being reported too. */
    void markErroneous(FunctionContext cx, Name name) {
        if (!isGlobal(cx, name)) {
            cx.scope().declareErroneous(name);
        } else if (!cx.scope().namespace.members.containsKey(name.text())) {
            undoLog.put(cx.scope().namespace.members, name.text(), new Symbol.Erroneous());
        }
    }

    /** What a template declares for itself is local even at the top level. */
    static boolean isGlobal(FunctionContext cx, Name name) {
        return cx.atTopLevel() && name.isWrittenByProgram();
    }

    /** Declares an ordinary variable, in a block or at the top level. */
    void define(FunctionContext cx, Name name, Term value) {
        if (isGlobal(cx, name)) {
            Global global = globals.define(cx, name, value);
            if (cx.echo() == Echo.BINDINGS) {
                echoes.echo(cx, name.text(), global, name.span());
            }
        } else {
            inBlock(cx, name, value);
        }
    }

    /** Declares the variable of a loop, a pattern or a handler, whose parts cannot be changed. */
    void local(FunctionContext cx, Name name, Term value) {
        inBlock(cx, name, value).markCopy();
    }

    private Local inBlock(FunctionContext cx, Name name, Term value) {
        Local local = new Local(name.text(), value.type(), false, name.span());
        cx.bind(name, local);
        cx.add(new Step.Declare(local, value, name.span()));
        benchmarks.declared(cx, name, local);
        return local;
    }
}
