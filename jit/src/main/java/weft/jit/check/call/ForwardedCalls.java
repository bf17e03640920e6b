package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weft.jit.check.dependency.CallKey;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Forwarders;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.escape.Escapes;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * The calls in a session that leave out arguments. A forwarder supplies the default values, so that code which is already
 * running follows a new definition of them.
 */
public final class ForwardedCalls {

    private final Mode mode;
    private final Routines routines;
    private final EntryPoints entryPoints;
    private final Forwarders forwarders;
    private final DependencyGraph graph;
    private final CallTargets callTargets;
    private final Defaults defaults;

    public ForwardedCalls(
            Mode mode,
            Routines routines,
            EntryPoints entryPoints,
            Forwarders forwarders,
            DependencyGraph graph,
            CallTargets callTargets,
            Defaults defaults) {
        this.mode = mode;
        this.routines = routines;
        this.entryPoints = entryPoints;
        this.forwarders = forwarders;
        this.graph = graph;
        this.callTargets = callTargets;
        this.defaults = defaults;
    }

    /**
     * Whether a call leaves out arguments that {@link #call} is to supply. It does not for a function with an
     * annotation that has arguments, since those may name a parameter.
     */
    boolean suppliesDefaults(FunctionContext cx, Symbol.Function function, Arguments given) {
        List<Decl.Parameter> parameters = function.decl().parameters();
        return given.size() < parameters.size()
                && cx.defaultDepth() == 0
                && mode.canRedirect(function)
                && function.decl().annotations().stream()
                        .allMatch(annotation -> annotation.arguments().isEmpty())
                && IntStream.range(0, parameters.size())
                        .allMatch(i -> given.gives(i) || !parameters.get(i).ref());
    }

    /**
     * Calls a forwarder with fewer parameters, which computes the default values. That would show in two cases: an
     * object among them must last to the end of the caller's statement, and a call that a module makes later must have
     * its arguments computed now. There the caller gets each value from a routine of its own, and passes it.
     * So it does where it leaves out a parameter before one that it names.
     */
    Term call(
            FunctionContext cx,
            Symbol.Function function,
            Routine routine,
            Arguments written,
            List<Term> given,
            Span span) {
        CallKey key = entryPoints.keyOf(routine);
        Forwarders.Definition definition = new Forwarders.Definition(
                function.scope().namespace, function.decl().name(), function);
        List<FunctionType.Parameter> slots = routine.type().parameters();
        List<Term> arguments = new ArrayList<>(given);
        boolean plain = slots.stream().skip(given.size()).noneMatch(slot -> Escapes.canEscape(slot.type()));
        if (!written.hasGap()
                && ((plain && !cx.isGivenToModule(span)) || areConstant(cx, function, routine, given.size()))) {
            FunctionType shorter =
                    new FunctionType(slots.subList(0, given.size()), key.type().result());
            Routine forwarder = forwarders.of(
                    definition, new CallKey(key.name(), key.typeArguments(), shorter, key.defaultIndex()));
            return written.evaluated(
                    arguments, ready -> new Term.Call(callTargets.use(cx, forwarder, span), ready, span));
        }
        for (int i = 0; i < slots.size(); i++) {
            if (written.gives(i)) {
                continue;
            }
            FunctionType type = new FunctionType(List.of(), slots.get(i).type());
            Routine fallback = forwarders.of(definition, new CallKey(key.name(), key.typeArguments(), type, i));
            arguments.add(i, new Term.Call(callTargets.use(cx, fallback, span), List.of(), span));
        }
        return written.evaluated(arguments, ready -> new Term.Call(callTargets.use(cx, routine, span), ready, span));
    }

    private boolean areConstant(FunctionContext caller, Symbol.Function function, Routine routine, int first) {
        Scope scope = routines.origin(routine).scope().reportingTo(graph.dependent(null));
        FunctionContext cx = FunctionContext.ofExpression(scope, "constant");
        for (int i = first; i < function.decl().parameters().size(); i++) {
            Type type = routine.type().parameters().get(i).type();
            if (defaults.mustWait(caller, routine, function.defaultValue(i), type)) {
                return false;
            }
            Term value = defaults.value(cx, function.defaultValue(i), type);
            if (!(value instanceof Term.Constant || value instanceof Term.Text)) {
                return false;
            }
        }
        return true;
    }
}
