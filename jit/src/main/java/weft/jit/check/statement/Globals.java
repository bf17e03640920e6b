package weft.jit.check.statement;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.api.NameChange;
import weft.jit.check.call.Invocations;
import weft.jit.check.declaration.Definitions;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Report;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.initialisation.Initialisation;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.scope.UndoLog;
import weft.jit.check.typing.Constants;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Type;

/** Declares the variables of top-level code, and in a session reports to the shell as each gets its value. */
public final class Globals {

    private final Inclusions inclusions;
    private final Mode mode;
    private final SymbolGenerator symbolGenerator;
    private final UndoLog undoLog;
    private final Initialisation initialisation;
    private final Rebindings rebindings;
    private final Report report;
    private final Invocations invocations;
    private final Definitions definitions;

    /** The cell for each type of value that has been shown. */
    private final Map<Type, Global> shownValues = new HashMap<>();

    public Globals(
            Inclusions inclusions,
            Mode mode,
            SymbolGenerator symbolGenerator,
            UndoLog undoLog,
            Initialisation initialisation,
            Rebindings rebindings,
            Report report,
            Invocations invocations,
            Definitions definitions) {
        this.inclusions = inclusions;
        this.mode = mode;
        this.symbolGenerator = symbolGenerator;
        this.undoLog = undoLog;
        this.initialisation = initialisation;
        this.rebindings = rebindings;
        this.report = report;
        this.invocations = invocations;
        this.definitions = definitions;
    }

    Global define(FunctionContext cx, Name name, Term value) {
        Global earlier = earlier(cx, name, value.type());
        Global global = earlier == null ? fresh(cx, name, value.type()) : earlier;
        cx.add(initialisation.declare(global, value, earlier == null, name.span()));
        reportRebindings(cx, name.span());
        return global;
    }

    /** At the prompt, declaring a variable again with the same type assigns it. */
    private @Nullable Global earlier(FunctionContext cx, Name name, Type type) {
        Namespace namespace = cx.scope().namespace;
        if (mode.isSession()
                && namespace.members.get(name.text()) instanceof Symbol.GlobalVariable(Global old, Span _)
                && old.type().equals(type)) {
            report.noteIfAbsent(namespace.qualify(name.text()), NameChange.IN_PLACE);
            inclusions.addDeclaration(namespace, name);
            return old;
        }
        Global shown = isShown(name) ? shownValues.get(type) : null;
        return shown == null ? null : bind(cx, name, shown);
    }

    private Global fresh(FunctionContext cx, Name name, Type type) {
        Global global = newGlobal(cx, name.text(), type);
        global.markDeclaredByProgram();
        if (isShown(name)) {
            undoLog.put(shownValues, type, global);
        }
        return bind(cx, name, global);
    }

    /** {@code _} holds the last value shown. Its type changes all the time, so it has one cell for each type. */
    private boolean isShown(Name name) {
        return mode.isSession() && name.text().equals("_");
    }

    private Global bind(FunctionContext cx, Name name, Global global) {
        definitions.define(cx.scope().namespace, name, new Symbol.GlobalVariable(global, name.span()));
        return global;
    }

    Global newGlobal(FunctionContext cx, String name, Type type) {
        Global global = new Global(symbolGenerator.newSymbol(cx.scope().namespace, name), type, 0);
        if (mode.isSession()) {
            global.requireCell();
            global.markReassigned();
        }
        return global;
    }

    /** Adds the steps that tell the session which variables have taken their names from something else by now. */
    public void reportRebindings(FunctionContext cx, Span span) {
        if (rebindings.hasUnreported()) {
            cx.add(new Step.Evaluate(invocations.library(
                    cx,
                    RuntimeFunction.REPORT_DECLARED,
                    span,
                    Constants.of(rebindings.all().size(), span))));
            rebindings.markReported(span).forEach(cx::add);
        }
    }
}
