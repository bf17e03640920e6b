package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.ConstantArgument;
import weft.jit.types.EnumType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Resolves names and dotted paths in expressions. */
final class Names {
    /** Each function of a program that is entered from the top down lacks a name, so not all the others are compared. */
    private static final int NEWEST_SUGGESTED = 200;

    private Names() {}

    static Meaning meaning(Context cx, Expr expression, @Nullable Type wanted) {
        return switch (expression) {
            case Expr.Identifier(Name name) -> identifier(cx, name, wanted);
            case Expr.Member member -> Members.of(cx, member);
            case Expr.Instantiate instance -> instantiate(cx, instance);
            default -> new Meaning.Value(Expressions.value(cx, expression, null));
        };
    }

    private static Meaning identifier(Context cx, Name name, @Nullable Type wanted) {
        Symbol symbol = cx.scope.find(name);
        boolean variable = symbol instanceof Symbol.Variable || symbol instanceof Symbol.GlobalVariable;
        EnumType.Variant variant = variantOf(wanted, name);
        if (!variable && variant != null) {
            return new Meaning.Variant(variant);
        }
        if (symbol != null) {
            return of(cx, symbol, name);
        }
        Primitive primitive = cx.world.types.primitive(name.text());
        if (primitive != null) {
            return new Meaning.TypeName(primitive);
        }
        Meaning option = variantOf(cx.world.known("Option", Symbol.Generic.class), name);
        if (option == null) {
            throw new CompileError(unknown(cx, name, "unknown name: ", wanted));
        }
        return option;
    }

    /** Whether a bare name stands for anything here. */
    static boolean isKnown(Context cx, Name name, @Nullable Type wanted) {
        return cx.scope.find(name) != null
                || cx.world.types.primitive(name.text()) != null
                || variantOf(wanted, name) != null
                || variantOf(cx.world.known("Option", Symbol.Generic.class), name) != null;
    }

    static EnumType.@Nullable Variant variantOf(@Nullable Type type, Name name) {
        return type instanceof EnumType choice ? choice.variant(name.text()) : null;
    }

    static @Nullable Meaning variantOf(Symbol.Generic generic, Name name) {
        if (generic.decl() instanceof Decl.EnumDecl decl) {
            for (Decl.Case written : decl.cases()) {
                if (written.name().text().equals(name.text())) {
                    return new Meaning.GenericVariant(generic, written);
                }
            }
        }
        return null;
    }

    static CompileError unknownFunction(Context cx, Name name, @Nullable Type wanted) {
        return new CompileError(
                unknown(cx, name, "unknown function: ", wanted).withCause(new Diagnostic.UnknownFunction(name.text())));
    }

    private static Diagnostic unknown(Context cx, Name name, String prefix, @Nullable Type wanted) {
        String text = name.text();
        if (text.equals("self") || text.equals("base")) {
            String help = cx.scope.enclosingClass() == null ? null : "give the method a first parameter, self";
            return new Diagnostic(name.span(), "`" + text + "` can be used only in a method that takes self")
                    .withHelp(help);
        }
        Map<String, Symbol> visible =
                cx.scope.visible(cx.world.session && !cx.entry ? NEWEST_SUGGESTED : Integer.MAX_VALUE);
        List<String> known = new ArrayList<>(visible.keySet());
        if (wanted instanceof EnumType choice) {
            choice.variants().forEach(variant -> known.add(variant.name()));
        }
        String help = Suggestions.forValue(text, known);
        for (Symbol symbol : visible.values()) {
            if (symbol instanceof Symbol.Generic generic && variantOf(generic, name) != null) {
                help = "write " + generic.name().text() + "." + text;
            }
        }
        ClassType here = cx.scope.enclosingClass();
        Symbol.Function method = here == null ? null : cx.world.methods.find(here, text);
        if (here != null && here.field(text) != null) {
            help = "a field is reached through self: self." + text;
        } else if (here != null && method != null) {
            help = "write " + (method.decl().takesSelf() ? "self" : here.toString()) + "." + text + "(...)";
        }
        return new Diagnostic(name.span(), prefix + text).withHelp(help);
    }

    static Meaning of(Context cx, Symbol symbol, Name name) {
        Span span = name.span();
        return switch (symbol) {
            case Symbol.Variable variable -> {
                if (variable.owner() != cx && !isInside(cx, variable.owner())) {
                    throw new CompileError(span, "expected a constant", name.text() + " is a variable");
                }
                yield new Meaning.Value(cx.reach(variable).read(span));
            }
            case Symbol.GlobalVariable variable -> new Meaning.Value(global(cx, variable.global(), span));
            case Symbol.LibraryGlobal variable ->
                new Meaning.Value(global(cx, variable.global().get(), span));
            case Symbol.Constant constant ->
                new Meaning.Value(Constants.moved(constant.value().get(), span));
            case Symbol.TypeArgument(ConstantArgument constant) ->
                new Meaning.Value(Constants.of(constant.value(), span));
            case Symbol.TypeArgument(Type type) -> new Meaning.TypeName(type);
            case Symbol.Generic generic ->
                generic.parameters().isEmpty()
                        ? new Meaning.TypeName(cx.world.types.instance(generic, List.of(), span))
                        : new Meaning.GenericName(generic);
            case Symbol.Function function -> new Meaning.Callable(function, null);
            case Symbol.Opcode opcode -> new Meaning.Instruction(opcode);
            case Symbol.Taught taught -> meaning(cx, taught.binding().use(new HookSite(cx, span), name), null);
            case Namespace namespace -> new Meaning.Space(namespace);
            case Builtin builtin -> new Meaning.BuiltIn(builtin, List.of());
            case Symbol.Broken _ -> throw CompileError.alreadyReported();
        };
    }

    private static boolean isInside(Context inner, Context outer) {
        return inner.outer != null && (inner.outer == outer || isInside(inner.outer, outer));
    }

    private static Term global(Context cx, Global global, Span span) {
        if (!cx.entry) {
            global.requireCell();
        }
        return new Term.Read(new Place.OfGlobal(global), span);
    }

    private static Meaning instantiate(Context cx, Expr.Instantiate instance) {
        Meaning target = meaning(cx, instance.target(), null);
        List<Type> arguments = cx.world.types.arguments(instance.arguments(), cx.scope);
        return switch (target) {
            case Meaning.GenericName(Symbol.Generic generic) ->
                new Meaning.TypeName(cx.world.types.instance(generic, arguments, instance.span()));
            case Meaning.Callable callable
            when arguments.size() <= callable.function().decl().typeParameters().size() ->
                new Meaning.Callable(callable.function(), callable.receiver(), arguments, callable.direct());
            case Meaning.Callable(Symbol.Function function, Term _, List<Type> _, boolean _) ->
                throw new CompileError(
                        instance.span(),
                        function + " takes "
                                + Plural.of(function.decl().typeParameters().size(), "type argument") + ", found "
                                + arguments.size());
            case Meaning.BuiltIn builtIn -> new Meaning.BuiltIn(builtIn.builtin(), arguments);
            default ->
                throw new CompileError(instance.span(), instance.target().span().text() + " takes no type arguments");
        };
    }

    static Term value(Context cx, Meaning meaning, @Nullable Type wanted, Span span) {
        return switch (meaning) {
            case Meaning.Value(Term term) -> term;
            case Meaning.Variant _, Meaning.GenericVariant _ -> Creation.variant(cx, meaning, List.of(), wanted, span);
            case Meaning.Callable callable
            when callable.receiver() == null -> Closures.named(cx, callable, wanted, span);
            case Meaning.Callable _, Meaning.GenericMethod _, Meaning.BuiltIn _, Meaning.Instruction _ ->
                throw new CompileError(
                        span,
                        span.text() + " can only be called",
                        "write " + span.text() + "(...), or wrap the call in a closure");
            case Meaning.Space _ -> throw new CompileError(span, span.text() + " is a namespace, not a value");
            case Meaning.TypeName _, Meaning.GenericName _ ->
                throw new CompileError(span, span.text() + " is a type, not a value");
        };
    }
}
