package weft.jit.check.dependency;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.check.routine.BodySource;
import weft.jit.check.routine.Origin;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.scope.UndoLog;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/**
 * The routines that a session puts between a call and a free function, so that code which is running can follow a new
 * definition. One kind takes the arguments of an old entry point and calls the function by its name, and so supplies
 * the newest default values and conversions. The other computes one default value.
 */
public final class Forwarders {
    /** A name as it was defined. */
    public record Definition(Namespace namespace, Name name, Symbol symbol) {
        public boolean isCurrent() {
            return namespace.members.get(name.text()) == symbol;
        }
    }

    private record Made(Symbol symbol, Routine routine) {}

    private final Mode mode;
    private final Namespaces namespaces;
    private final SymbolGenerator symbolGenerator;
    private final UndoLog undoLog;
    private final Routines routines;
    private final EntryPoints entryPoints;

    private final Map<CallKey, Made> made = new HashMap<>();
    private final Map<Routine, Definition> definitions = new HashMap<>();

    public Forwarders(
            Mode mode,
            Namespaces namespaces,
            SymbolGenerator symbolGenerator,
            UndoLog undoLog,
            Routines routines,
            EntryPoints entryPoints) {
        this.mode = mode;
        this.namespaces = namespaces;
        this.symbolGenerator = symbolGenerator;
        this.undoLog = undoLog;
        this.routines = routines;
        this.entryPoints = entryPoints;
    }

    /** False for the first version of a forwarder that was made for an earlier definition. */
    public boolean isCurrent(Routine routine) {
        Definition definition = definitions.get(routine);
        return definition == null || definition.isCurrent();
    }

    /**
     * The routine that calls with this key should reach under a definition. Throws a compile error if they no longer
     * fit it.
     */
    public Routine of(Definition definition, CallKey key) {
        Made known = made.get(key);
        if (known != null && known.symbol() == definition.symbol()) {
            return known.routine();
        }
        Span span = definition.name().span();
        if (definition.symbol() instanceof Symbol.Function function
                && mode.canRedirect(function)
                && function.decl().typeParameters().size()
                        == key.typeArguments().size()) {
            Routine instance = routines.instance(function, key.typeArguments(), span);
            if (entryPoints.keyOf(instance).equals(key)) {
                return instance;
            }
            if (key.defaultIndex() != CallKey.CALL) {
                BodySource source = new BodySource.DefaultValue(function, key.defaultIndex(), span);
                return make(definition, key, routines.origin(instance).scope(), source);
            }
        }
        if (key.defaultIndex() != CallKey.CALL) {
            throw new CompileError(span, definition.name().text() + " has no default values");
        }
        return make(
                definition,
                key,
                namespaces.programScope(definition.namespace()),
                new BodySource.CallByName(definition.name(), key.typeArguments()));
    }

    private Routine make(Definition definition, CallKey key, Scope scope, BodySource source) {
        Set<Routine.Trait> traits = EnumSet.of(Routine.Trait.PATCHABLE);
        if (key.defaultIndex() == CallKey.CALL) {
            traits.add(Routine.Trait.FORWARDS);
        }
        Name name = definition.name();
        String symbol =
                Symbols.instance(symbolGenerator.newSymbol(definition.namespace(), name.text()), key.typeArguments());
        Routine routine =
                new Routine(symbol, name.text(), key.type(), key.typeArguments(), traits, List.of(), name.span());
        routines.register(routine, new Origin(source, scope, false));
        entryPoints.setKey(routine, key);
        undoLog.put(made, key, new Made(definition.symbol(), routine));
        undoLog.put(definitions, routine, definition);
        return routine;
    }
}
