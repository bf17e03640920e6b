package weft.jit.check.declaration;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.scope.UndoLog;
import weft.jit.check.typing.ConstantEvaluator;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;

/** Makes the symbols of declarations, and gives names their meanings. */
public final class Definitions {

    private final Inclusions inclusions;
    private final Mode mode;
    private final SymbolGenerator symbolGenerator;
    private final UndoLog undoLog;
    private final ConstantEvaluator constants;
    private final Types types;
    private final Changes changes;
    private final Rebindings rebindings;
    private final Recorder recorder;
    private final Runnable catchUp;

    /** Where each name of the present file or input was declared. */
    private final Map<String, Span> fresh = new HashMap<>();

    public Definitions(
            Inclusions inclusions,
            Mode mode,
            SymbolGenerator symbolGenerator,
            UndoLog undoLog,
            ConstantEvaluator constants,
            Types types,
            Changes changes,
            Rebindings rebindings,
            Recorder recorder,
            Runnable catchUp) {
        this.inclusions = inclusions;
        this.mode = mode;
        this.symbolGenerator = symbolGenerator;
        this.undoLog = undoLog;
        this.constants = constants;
        this.types = types;
        this.changes = changes;
        this.rebindings = rebindings;
        this.recorder = recorder;
        this.catchUp = catchUp;
    }

    void beginInput() {
        fresh.clear();
    }

    /** Gives a name its meaning. In a session that may replace what an earlier input gave it, or a variable. */
    public void define(Namespace namespace, Name name, Symbol symbol) {
        String qualified = namespace.qualify(name.text());
        Symbol old = namespace.members.get(name.text());
        Span earlier = fresh.put(qualified, name.span());
        boolean variables = Symbol.isVariable(old) && Symbol.isVariable(symbol);
        if (earlier != null && !(mode.isSession() && variables && !namespace.library)) {
            throw alreadyDeclared(name, earlier);
        }
        keepOnePerFile(namespace, name);
        namespace.noteName(name);
        if (namespace.library) {
            namespace.members.put(name.text(), symbol);
        } else {
            inclusions.addDeclaration(namespace, name);
            changes.beforeDeclaring(namespace, name);
            replace(namespace, name, symbol);
        }
    }

    /** A file cannot declare a name both as private and not. If it is loaded again, a name may cease to be private. */
    private void keepOnePerFile(Namespace namespace, Name name) {
        Namespace own = namespace.privatePartFor(name);
        Namespace other = own != null ? own : namespace.publicPart();
        Span earlier = other == null ? null : fresh.get(other.qualify(name.text()));
        if (earlier != null && earlier.writtenIn() == name.span().writtenIn()) {
            throw alreadyDeclared(name, earlier);
        }
        if (own != null && own.members.containsKey(name.text())) {
            changes.restore(own, name, null);
        }
    }

    private static CompileError alreadyDeclared(Name name, Span earlier) {
        return new CompileError(new Diagnostic(name.span(), name.text() + " is already declared")
                .withNote(earlier, "it was first declared here"));
    }

    public void replace(Namespace namespace, Name name, Symbol symbol) {
        // An input may give a name to several variables in turn. Earlier code follows each before the next takes over.
        if (Symbol.isVariable(symbol) && rebindings.includes(namespace, name)) {
            catchUp.run();
        }
        Symbol old = namespace.members.get(name.text());
        undoLog.remove(namespace.members, name.text());
        undoLog.put(namespace.members, name.text(), symbol);
        if (mode.isSession()) {
            changes.defined(namespace, name, old, symbol);
        }
    }

    public Symbol.Function function(Decl.Function decl, Scope scope) {
        String name = decl.name().text();
        Scope own = recorder.recording(scope, new Dependent.Declaration(scope.namespace, name));
        return new Symbol.Function(decl, own, symbolGenerator.newSymbol(scope.namespace, name), null);
    }

    Symbol.Generic generic(Decl decl, Name name, List<Decl.TypeParameter> parameters, Scope scope) {
        return new Symbol.Generic(
                decl,
                name,
                parameters,
                recorder.recording(scope, new Dependent.Declaration(scope.namespace, name.text())),
                symbolGenerator.newSymbol(scope.namespace, name.text()));
    }

    /** One that is declared in a block. */
    public Symbol.Alias alias(Decl.Alias decl, Scope scope) {
        return new Symbol.Alias(decl, scope, new Lazy<>(decl.name(), () -> types.resolve(decl.type(), scope)));
    }

    Symbol.Alias topLevelAlias(Decl.Alias decl, Scope scope) {
        return alias(
                decl,
                recorder.recording(
                        scope,
                        new Dependent.Declaration(scope.namespace, decl.name().text())));
    }

    /** @param home null for one that is declared in a block */
    public Symbol.Constant constant(Scope outer, Decl.Const decl, @Nullable Namespace home) {
        Scope scope = recorder.recording(outer.memoising(), null);
        Symbol.Constant constant = new Symbol.Constant(
                decl,
                scope.namespace.qualify(decl.name().text()),
                new Lazy<>(decl.name(), () -> constants.evaluate(scope, decl.value(), decl.type())));
        Dependent dependent = Dependent.of(scope);
        if (dependent != null) {
            dependent.setSubject(new Dependent.Constant(constant, home));
        }
        return constant;
    }
}
