package weft.jit.check.declaration;

import java.util.ArrayList;
import java.util.List;
import weft.jit.check.error.Problems;
import weft.jit.check.expression.InitialValues;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.scope.ForwardReferences;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Methods;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.Global;

/** Enters a file's or an input's declarations into their namespaces, so that each is visible throughout it. */
public final class Declarations {
    /** A top-level statement and the scope in which it stands. */
    public record Placed(Stmt statement, Scope scope) {}

    /** What one file or input holds besides its names: the code to run, and what it declared. */
    public record Unit(List<Placed> statements, List<Symbol> declared, Scope last) {}

    private final ForwardReferences forwardReferences;
    private final Inclusions inclusions;
    private final Namespaces namespaces;
    private final Methods methods;
    private final InitialValues initialValues;
    private final Definitions definitions;
    private final Modifiers modifiers;

    public Declarations(
            ForwardReferences forwardReferences,
            Inclusions inclusions,
            Namespaces namespaces,
            Methods methods,
            InitialValues initialValues,
            Definitions definitions,
            Modifiers modifiers) {
        this.forwardReferences = forwardReferences;
        this.inclusions = inclusions;
        this.namespaces = namespaces;
        this.methods = methods;
        this.initialValues = initialValues;
        this.definitions = definitions;
        this.modifiers = modifiers;
    }

    public Unit hoist(List<Stmt> statements, Scope scope, Problems problems) {
        definitions.beginInput();
        problems.attempt(() -> openNamespaces(statements, scope.namespace));
        problems.throwIfAny();
        List<Placed> all = new ArrayList<>();
        Scope last = flatten(statements, scope, new FilePrivacy(inclusions, statements), all, problems);
        all.replaceAll(placed -> asMeant(placed, all));
        Unit unit = new Unit(new ArrayList<>(), new ArrayList<>(), last);
        // Functions go last: whether one replaces an earlier one depends on the types in its signature.
        for (boolean functions : new boolean[] {false, true}) {
            for (Placed placed : all) {
                if ((placed.statement() instanceof Decl.Function) == functions) {
                    problems.attempt(() -> declare(placed, unit));
                }
            }
        }
        forwardReferences.beginInput();
        for (Placed placed : unit.statements()) {
            for (Name name : placed.statement().variables()) {
                forwardReferences.expect(placed.scope().namespace, name);
            }
        }
        return unit;
    }

    /** {@code type x = y;} declares a variable if a type is called {@code type}, even further down in the file. */
    private static Placed asMeant(Placed placed, List<Placed> all) {
        if (!(placed.statement() instanceof Decl.Alias alias)) {
            return placed;
        }
        Stmt variable = alias.asVariable();
        if (variable == null) {
            return placed;
        }
        boolean isType = Symbol.isType(placed.scope().find(alias.keyword()));
        for (Placed other : all) {
            Name declared =
                    switch (other.statement()) {
                        case Decl.ClassDecl decl -> decl.name();
                        case Decl.EnumDecl decl -> decl.name();
                        default -> null;
                    };
            isType |= declared != null && declared.text().equals(alias.keyword().text());
        }
        return isType ? new Placed(variable, placed.scope()) : placed;
    }

    private void openNamespaces(List<Stmt> statements, Namespace outer) {
        for (Stmt statement : statements) {
            if (statement instanceof Decl.Namespace decl) {
                openNamespaces(decl.statements(), open(outer, decl.path()));
            } else if (statement instanceof Decl.Include include) {
                inclusions.addInclusion(include.span().source(), include.file());
                openNamespaces(include.statements(), root(outer));
            }
        }
    }

    private Namespace root(Namespace namespace) {
        return namespace.library ? namespaces.library() : namespaces.program();
    }

    private Namespace open(Namespace outer, List<Name> path) {
        Namespace namespace = outer;
        for (Name name : path) {
            Namespace inner = namespace.members.get(name.text()) instanceof Namespace known ? known : null;
            if (inner == null) {
                inner = new Namespace(namespace, name.text());
                definitions.define(namespace, name, inner);
            }
            inclusions.addDeclaration(namespace, name);
            namespace = inner;
        }
        return namespace;
    }

    private Scope flatten(
            List<Stmt> statements, Scope first, FilePrivacy privacy, List<Placed> into, Problems problems) {
        Scope scope = first;
        for (Stmt statement : statements) {
            try {
                switch (statement) {
                    case Stmt.Using using -> scope = using(scope, using);
                    case Decl.Include include ->
                        flatten(
                                include.statements(),
                                namespaces.fileScope(root(scope.namespace)),
                                privacy.of(include),
                                into,
                                problems);
                    case Decl.Namespace decl -> {
                        modifiers.ofProgram(decl, scope);
                        Scope inner = scope.inside(open(scope.namespace, decl.path()), null, decl.annotations());
                        flatten(decl.statements(), inner, privacy, into, problems);
                    }
                    default -> into.add(new Placed(statement, privacy.scopeOf(statement, scope)));
                }
            } catch (CompileError error) {
                problems.add(error);
            }
        }
        return scope;
    }

    public static Scope using(Scope scope, Stmt.Using using) {
        if (scope.findPath(using.path()) instanceof Namespace namespace) {
            return scope.using(namespace);
        }
        throw new CompileError(
                using.path().getLast().span(),
                "unknown namespace: " + using.path().getLast().text());
    }

    private void declare(Placed placed, Unit unit) {
        Scope scope = placed.scope();
        Namespace namespace = scope.namespace;
        switch (placed.statement()) {
            case Decl.Function decl -> {
                Symbol.Function function = definitions.function(decl, scope);
                add(unit, namespace, decl.name(), function);
                modifiers.ofProgram(decl, scope);
            }
            case Decl.ClassDecl decl -> {
                add(unit, namespace, decl.name(), definitions.generic(decl, decl.name(), decl.typeParameters(), scope));
                modifiers.ofProgram(decl, scope);
            }
            case Decl.EnumDecl decl -> {
                add(unit, namespace, decl.name(), definitions.generic(decl, decl.name(), decl.typeParameters(), scope));
                modifiers.ofProgram(decl, scope);
            }
            case Decl.Alias decl -> {
                add(unit, namespace, decl.name(), definitions.topLevelAlias(decl, scope));
                modifiers.ofProgram(decl, scope);
            }
            case Decl.Const decl -> add(unit, namespace, decl.name(), definitions.constant(scope, decl, namespace));
            case Decl.Opcode decl -> add(unit, namespace, decl.name(), new Symbol.Opcode(decl, scope));
            case Decl.Extend decl when namespace.library -> methods.extend(decl, scope);
            case Stmt.Variable decl
            when namespace.library -> add(unit, namespace, decl.name(), libraryGlobal(decl, scope));
            default -> unit.statements().add(placed);
        }
    }

    private void add(Unit unit, Namespace namespace, Name name, Symbol symbol) {
        definitions.define(namespace, name, symbol);
        unit.declared().add(symbol);
    }

    private Symbol.LibraryGlobal libraryGlobal(Stmt.Variable decl, Scope scope) {
        return new Symbol.LibraryGlobal(new Lazy<>(decl.name(), () -> {
            if (!(initialValues.initialValue(FunctionContext.ofExpression(scope, "constant"), decl)
                    instanceof Term.Constant value)) {
                throw new CompileError(decl.span(), "a global of the library must start as a constant number");
            }
            Global global = new Global(scope.namespace.qualify(decl.name().text()), value.type(), value.bits());
            global.requireCell();
            global.markReassigned();
            return global;
        }));
    }
}
