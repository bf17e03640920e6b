package weft.jit.check.dependency;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.check.routine.BodySource;
import weft.jit.check.routine.Origin;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.scope.UndoLog;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/** The closures that named functions become when they are used as values. In a session one follows its name, the library's too. */
public final class FunctionValues {

    private record Value(Routine target, Namespace from) {}

    private final Inclusions inclusions;
    private final Mode mode;
    private final Namespaces namespaces;
    private final SymbolGenerator symbolGenerator;
    private final UndoLog undoLog;
    private final Routines routines;
    private final LiveClosures liveClosures;
    private final Revisions revisions;

    private final Map<Value, Routine> values = new HashMap<>();

    public FunctionValues(
            Inclusions inclusions,
            Mode mode,
            Namespaces namespaces,
            SymbolGenerator symbolGenerator,
            UndoLog undoLog,
            Routines routines,
            LiveClosures liveClosures,
            Revisions revisions) {
        this.inclusions = inclusions;
        this.mode = mode;
        this.namespaces = namespaces;
        this.symbolGenerator = symbolGenerator;
        this.undoLog = undoLog;
        this.routines = routines;
        this.liveClosures = liveClosures;
        this.revisions = revisions;
    }

    /** The routine of the closure that {@code target}, an instance of the function, becomes in a scope. */
    public Routine of(Scope scope, Symbol.Function function, Routine target, Span span) {
        Namespace home = function.scope().namespace;
        Name name = new Name(function.decl().name().text(), span, false);
        Namespace from = home == namespaces.library() ? scope.namespace : home;
        if (!mode.isSession()
                || function.self() != null
                || from.library
                || (home.library
                        && !function.equals(namespaces.programScope(from).find(name)))
                || (home.library && inclusions.prefersLibrary(from, name))) {
            return routines.asValue(revisions.withPermanentCaller(target));
        }
        Value value = new Value(routines.instance(function, target.typeArguments(), span), from);
        Routine routine = values.get(value);
        if (routine == null || !liveClosures.has(routine)) {
            Set<Routine.Trait> traits =
                    EnumSet.of(Routine.Trait.CLOSURE, Routine.Trait.LIBRARY, Routine.Trait.PATCHABLE);
            String symbol =
                    Symbols.instance(symbolGenerator.newSymbol(from, name.text()), target.typeArguments()) + ".value";
            Name called = home.library ? name : function.decl().name();
            routine = new Routine(symbol, name.text(), target.type(), List.of(), traits, List.of(), called.span());
            BodySource source = new BodySource.CallByName(called, target.typeArguments());
            routines.register(routine, new Origin(source, namespaces.programScope(from), false));
            undoLog.put(values, value, routine);
        }
        liveClosures.named(scope, routine);
        return routine;
    }
}
