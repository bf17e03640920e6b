package weft.jit.check;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import weft.jit.escape.Escapes;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/**
 * The routines that a session puts between a call and a free function, so that code which is running can follow a new
 * definition. One calls the function by its name with the arguments that an entry has, and so supplies the defaults
 * and conversions of the day. Another computes one default value.
 */
final class Forwarders {
    /** A name as it was defined. */
    record Definition(Namespace namespace, Name name, Symbol symbol) {
        boolean isCurrent() {
            return namespace.members.get(name.text()) == symbol;
        }
    }

    private record Made(Symbol symbol, Routine routine) {}

    private record Value(Routine target, Namespace from) {}

    private final World world;
    private final Redefinitions redefinitions;
    private final Map<Entries.Key, Made> made = new HashMap<>();
    private final Map<Routine, Definition> definitions = new HashMap<>();
    private final Map<Value, Routine> values = new HashMap<>();

    Forwarders(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
    }

    /** False for the first version of a forwarder that was made for an earlier definition. */
    boolean isCurrent(Routine routine) {
        Definition definition = definitions.get(routine);
        return definition == null || definition.isCurrent();
    }

    /** Whether a call leaves out arguments that {@link #call} is to supply. An annotation may name a parameter. */
    boolean suppliesDefaults(Context cx, Symbol.Function function, int given) {
        List<Decl.Parameter> parameters = function.decl().parameters();
        return given < parameters.size()
                && cx.defaultDepth == 0
                && redefinitions.canRedirect(function)
                && function.decl().annotations().stream()
                        .allMatch(annotation -> annotation.arguments().isEmpty())
                && parameters.stream().skip(given).noneMatch(Decl.Parameter::ref);
    }

    /**
     * The defaults are left to a forwarder, unless that could be seen: an object must last to the end of the caller's
     * statement, and a call that is made later has its arguments computed now.
     */
    Term call(Context cx, Symbol.Function function, Routine routine, List<Term> given, Span span) {
        Entries.Key key = redefinitions.entries.keyOf(routine);
        Definition definition =
                new Definition(function.scope().namespace, function.decl().name(), function);
        List<FunctionType.Parameter> slots = routine.type().parameters();
        List<Term> arguments = new ArrayList<>(given);
        boolean plain = slots.stream().skip(given.size()).noneMatch(slot -> Escapes.canEscape(slot.type()));
        if ((plain && !span.equals(cx.givenToModule)) || areConstant(cx, function, routine, given.size())) {
            FunctionType shorter =
                    new FunctionType(slots.subList(0, given.size()), key.type().result());
            Routine forwarder =
                    of(definition, new Entries.Key(key.name(), key.typeArguments(), shorter, key.fallback()));
            return new Term.Call(cx.use(forwarder, span), arguments, span);
        }
        for (int i = given.size(); i < slots.size(); i++) {
            FunctionType type = new FunctionType(List.of(), slots.get(i).type());
            Routine fallback = of(definition, new Entries.Key(key.name(), key.typeArguments(), type, i));
            arguments.add(new Term.Call(cx.use(fallback, span), List.of(), span));
        }
        return new Term.Call(cx.use(routine, span), arguments, span);
    }

    private boolean areConstant(Context caller, Symbol.Function function, Routine routine, int first) {
        Scope scope = world.routines.origin(routine).scope().noting(redefinitions.reliances.dependent(null));
        Context cx = new Context(world, scope, "constant");
        for (int i = first; i < function.decl().parameters().size(); i++) {
            Type type = routine.type().parameters().get(i).type();
            if (world.defaults.mustWait(caller, routine, written(function, i), type)) {
                return false;
            }
            Term value = fallback(cx, function, i, type);
            if (!(value instanceof Term.Constant || value instanceof Term.Text)) {
                return false;
            }
        }
        return true;
    }

    /** The routine that does for a definition what calls with this key ask; a compile error if there can be none. */
    Routine of(Definition definition, Entries.Key key) {
        Made known = made.get(key);
        if (known != null && known.symbol() == definition.symbol()) {
            return known.routine();
        }
        Span span = definition.name().span();
        if (definition.symbol() instanceof Symbol.Function function
                && redefinitions.canRedirect(function)
                && function.decl().typeParameters().size()
                        == key.typeArguments().size()) {
            Routine instance = world.routines.instance(function, key.typeArguments(), span);
            if (redefinitions.entries.keyOf(instance).equals(key)) {
                return instance;
            }
            if (key.fallback() != Entries.Key.CALL) {
                Type type = key.type().result();
                return make(definition, key, world.routines.origin(instance).scope(), cx -> {
                    cx.add(new Step.Return(fallback(cx, function, key.fallback(), type), span));
                });
            }
        }
        if (key.fallback() != Entries.Key.CALL) {
            throw new CompileError(span, definition.name().text() + " has no default values");
        }
        return make(
                definition,
                key,
                inside(definition.namespace()),
                cx -> forward(cx, definition.name(), key.typeArguments(), key.type()));
    }

    private Routine make(Definition definition, Entries.Key key, Scope scope, Consumer<Context> fill) {
        Set<Routine.Trait> traits = EnumSet.of(Routine.Trait.PATCHABLE);
        if (key.fallback() == Entries.Key.CALL) {
            traits.add(Routine.Trait.FORWARDS);
        }
        Name name = definition.name();
        String symbol = Symbols.instance(world.newSymbol(definition.namespace(), name.text()), key.typeArguments());
        Routine routine =
                new Routine(symbol, name.text(), key.type(), key.typeArguments(), traits, List.of(), name.span());
        world.routines.register(routine, new Routines.Origin(null, scope, false, fill));
        redefinitions.entries.setKey(routine, key);
        world.journal.put(made, key, new Made(definition.symbol(), routine));
        world.journal.put(definitions, routine, definition);
        return routine;
    }

    /** The body of the closure that a named function becomes. In a session it follows the name, the library's too. */
    Routine asValue(Context cx, Symbol.Function function, Routine target, Span span) {
        Namespace home = function.scope().namespace;
        Name name = new Name(function.decl().name().text(), span, false);
        Namespace from = home == world.library ? cx.scope.namespace : home;
        if (!world.session
                || function.self() != null
                || from.library
                || (home.library && !function.equals(inside(from).find(name)))
                || (home.library && world.inclusions.passesOver(from, name))) {
            return world.routines.asValue(redefinitions.revisions.calledForGood(target));
        }
        Value value = new Value(world.routines.instance(function, target.typeArguments(), span), from);
        Routine routine = values.get(value);
        if (routine == null || !redefinitions.closures.has(routine)) {
            Set<Routine.Trait> traits =
                    EnumSet.of(Routine.Trait.CLOSURE, Routine.Trait.LIBRARY, Routine.Trait.PATCHABLE);
            String symbol = Symbols.instance(world.newSymbol(from, name.text()), target.typeArguments()) + ".value";
            Name called = home.library ? name : function.decl().name();
            routine = new Routine(symbol, name.text(), target.type(), List.of(), traits, List.of(), called.span());
            Consumer<Context> fill = inner -> forward(inner, called, target.typeArguments(), target.type());
            world.routines.register(routine, new Routines.Origin(null, inside(from), false, fill));
            world.journal.put(values, value, routine);
        }
        redefinitions.closures.named(cx.scope, routine);
        return routine;
    }

    private Scope inside(Namespace namespace) {
        return new Scope(world.program, world).inside(namespace, null, List.of());
    }

    private static Term fallback(Context cx, Symbol.Function function, int index, Type type) {
        return Defaults.value(cx, written(function, index), type);
    }

    private static Expr written(Symbol.Function function, int index) {
        List<Decl.Parameter> parameters = function.decl().parameters();
        Expr written = index < parameters.size() ? parameters.get(index).fallback() : null;
        if (written == null) {
            throw new CompileError(function.decl().name().span(), function + " has no such default value");
        }
        return written;
    }

    private static void forward(Context cx, Name name, List<Type> typeArguments, FunctionType type) {
        Span span = name.span();
        Expr callee = new Expr.Identifier(name);
        if (!typeArguments.isEmpty()
                && cx.scope.find(name) instanceof Symbol.Function function
                && function.decl().typeParameters().size() == typeArguments.size()) {
            List<TypeExpr> written = new ArrayList<>();
            typeArguments.forEach(argument -> written.add(new Resolved(argument, span)));
            callee = new Expr.Instantiate(callee, written, span);
        }
        List<Expr> arguments = new ArrayList<>();
        Functions.forwarded(cx, type, span).forEach(argument -> arguments.add(new Typed(argument)));
        Expr call = new Expr.Call(callee, arguments, span);
        // The defaults are this routine's own business.
        cx.defaultDepth = 1;
        cx.add(
                type.result() == Primitive.VOID
                        ? new Step.Evaluate(Expressions.dropped(cx, call))
                        : new Step.Return(Expressions.as(cx, call, type.result()), span));
    }
}
