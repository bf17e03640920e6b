package weft.jit.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.Global;

/** Enters a file's or an input's declarations into their namespaces, so that each is visible throughout it. */
final class Declarations {
    /** A top-level statement and the scope in which it stands. */
    record Placed(Stmt statement, Scope scope) {}

    /** What one file or input holds besides its names: the code to run, and what it declared. */
    record Unit(List<Placed> statements, List<Symbol> declared, Scope last) {}

    private final World world;
    /** Where each name of the present file or input was declared. */
    private final Map<String, Span> fresh = new HashMap<>();

    Declarations(World world) {
        this.world = world;
    }

    Unit hoist(List<Stmt> statements, Scope scope, Problems problems) {
        fresh.clear();
        problems.attempt(() -> openNamespaces(statements, scope.namespace));
        problems.throwIfAny();
        List<Placed> all = new ArrayList<>();
        Scope last = flatten(statements, scope, all, problems);
        Unit unit = new Unit(new ArrayList<>(), new ArrayList<>(), last);
        // Functions go last: whether one replaces an earlier one depends on the types in its signature.
        for (boolean functions : new boolean[] {false, true}) {
            for (Placed placed : all) {
                if ((placed.statement() instanceof Decl.Function) == functions) {
                    problems.attempt(() -> declare(placed, unit));
                }
            }
        }
        world.defaults.beginInput(unit);
        return unit;
    }

    private void openNamespaces(List<Stmt> statements, Namespace outer) {
        for (Stmt statement : statements) {
            if (statement instanceof Decl.Namespace decl) {
                openNamespaces(decl.statements(), open(outer, decl.path()));
            } else if (statement instanceof Decl.Include include) {
                world.inclusions.addInclusion(include.span().source(), include.file());
                openNamespaces(include.statements(), root(outer));
            }
        }
    }

    private Namespace root(Namespace namespace) {
        return namespace.library ? world.library : world.program;
    }

    private Namespace open(Namespace outer, List<Name> path) {
        Namespace namespace = outer;
        for (Name name : path) {
            Namespace inner = namespace.members.get(name.text()) instanceof Namespace known ? known : null;
            if (inner == null) {
                inner = new Namespace(namespace, name.text());
                define(namespace, name, inner);
            }
            world.inclusions.addDeclaration(namespace, name);
            namespace = inner;
        }
        return namespace;
    }

    private Scope flatten(List<Stmt> statements, Scope first, List<Placed> into, Problems problems) {
        Scope scope = first;
        for (Stmt statement : statements) {
            try {
                switch (statement) {
                    case Stmt.Using using -> scope = using(scope, using);
                    case Decl.Include include ->
                        flatten(include.statements(), new Scope(root(scope.namespace), world), into, problems);
                    case Decl.Namespace decl -> {
                        Modifiers.ofNamespace(world, decl);
                        Scope inner = scope.inside(open(scope.namespace, decl.path()), null, decl.annotations());
                        flatten(decl.statements(), inner, into, problems);
                    }
                    default -> into.add(new Placed(statement, scope));
                }
            } catch (CompileError error) {
                problems.add(error);
            }
        }
        return scope;
    }

    static Scope using(Scope scope, Stmt.Using using) {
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
                Symbol.Function function = world.redefinitions.functions.written(decl, scope);
                add(unit, namespace, decl.name(), function);
                Modifiers.ofFunction(world, decl);
            }
            case Decl.ClassDecl decl -> {
                add(unit, namespace, decl.name(), generic(decl, decl.name(), decl.typeParameters(), scope));
                Modifiers.ofClass(world, decl);
            }
            case Decl.EnumDecl decl -> {
                add(unit, namespace, decl.name(), generic(decl, decl.name(), decl.typeParameters(), scope));
                Modifiers.ofEnum(world, decl);
            }
            case Decl.Const decl -> add(unit, namespace, decl.name(), constant(world, scope, decl, namespace));
            case Decl.Opcode decl -> add(unit, namespace, decl.name(), new Symbol.Opcode(decl, scope));
            case Decl.Extend decl when namespace.library -> world.methods.extend(decl, scope);
            case Stmt.Variable decl
            when namespace.library -> add(unit, namespace, decl.name(), libraryGlobal(decl, scope));
            default -> unit.statements().add(placed);
        }
    }

    private void add(Unit unit, Namespace namespace, Name name, Symbol symbol) {
        define(namespace, name, symbol);
        unit.declared().add(symbol);
    }

    /** Gives a name its meaning. In a session that may replace what an earlier input gave it, or a variable. */
    void define(Namespace namespace, Name name, Symbol symbol) {
        String qualified = namespace.qualify(name.text());
        Symbol old = namespace.members.get(name.text());
        Span earlier = fresh.put(qualified, name.span());
        boolean variables = isVariable(old) && isVariable(symbol);
        if (earlier != null && !(world.session && variables && !namespace.library)) {
            throw new CompileError(new Diagnostic(name.span(), name.text() + " is already declared")
                    .withNote(earlier, "it was first declared here"));
        }
        if (namespace.library) {
            namespace.members.put(name.text(), symbol);
        } else {
            world.inclusions.addDeclaration(namespace, name);
            world.redefinitions.beforeDeclaring(namespace, name);
            replace(namespace, name, symbol);
        }
    }

    void replace(Namespace namespace, Name name, Symbol symbol) {
        if (isVariable(symbol)) {
            world.redefinitions.beforeDefining(namespace, name);
        }
        Symbol old = namespace.members.get(name.text());
        world.journal.remove(namespace.members, name.text());
        world.journal.put(namespace.members, name.text(), symbol);
        if (world.session) {
            world.redefinitions.defined(namespace, name, old, symbol);
        }
    }

    static boolean isVariable(@Nullable Symbol symbol) {
        return symbol instanceof Symbol.GlobalVariable || symbol instanceof Symbol.Taught;
    }

    private Symbol.Generic generic(Decl decl, Name name, List<Decl.TypeParameter> parameters, Scope scope) {
        return new Symbol.Generic(
                decl,
                name,
                parameters,
                world.redefinitions.noting(scope, new Dependent.Declaration(scope.namespace, name.text())),
                world.newSymbol(scope.namespace, name.text()));
    }

    /** @param home null for one that is declared in a block */
    static Symbol.Constant constant(World world, Scope outer, Decl.Const decl, @Nullable Namespace home) {
        Scope scope = world.redefinitions.noting(outer.remembering(), null);
        Symbol.Constant constant = new Symbol.Constant(
                decl,
                scope.namespace.qualify(decl.name().text()),
                new Lazy<>(decl.name(), () -> Constants.evaluate(world, scope, decl.value(), decl.type())));
        Dependent dependent = scope.dependent();
        if (dependent != null) {
            dependent.subject = new Dependent.Constant(constant, home);
        }
        return constant;
    }

    private Symbol.LibraryGlobal libraryGlobal(Stmt.Variable decl, Scope scope) {
        return new Symbol.LibraryGlobal(new Lazy<>(decl.name(), () -> {
            if (!(Variables.initialValue(new Context(world, scope, "constant"), decl) instanceof Term.Constant value)) {
                throw new CompileError(decl.span(), "a global of the library must start as a constant number");
            }
            Global global = new Global(scope.namespace.qualify(decl.name().text()), value.type(), value.bits());
            global.requireCell();
            global.markReassigned();
            return global;
        }));
    }
}
