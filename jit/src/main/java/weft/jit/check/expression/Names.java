package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Builtin;
import weft.jit.check.scope.HidingVariants;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.ConstantArgument;
import weft.jit.types.EnumType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Resolves names and dotted paths in expressions. */
public final class Names {
    /**
     * How many of a session's names are compared for a suggestion. A program that is entered from the top down has an
     * unknown name in every function, and comparing all would take quadratic time.
     */
    private static final int NEWEST_SUGGESTED = 200;

    private final Mode mode;
    private final Namespaces namespaces;
    private final Methods methods;
    private final Types types;
    private final ExpressionChecker expressions;
    private final StatementChecker statements;
    private final Closures closures;
    private final Creations creations;
    private final HidingVariants hidingVariants;

    public Names(
            Mode mode,
            Namespaces namespaces,
            Methods methods,
            Types types,
            ExpressionChecker expressions,
            StatementChecker statements,
            Closures closures,
            Creations creations,
            HidingVariants hidingVariants) {
        this.mode = mode;
        this.namespaces = namespaces;
        this.methods = methods;
        this.types = types;
        this.expressions = expressions;
        this.statements = statements;
        this.closures = closures;
        this.creations = creations;
        this.hidingVariants = hidingVariants;
    }

    Meaning identifier(FunctionContext cx, Name name, @Nullable Type wanted) {
        Symbol symbol = cx.scope().find(name);
        boolean variable = symbol instanceof Symbol.Variable || symbol instanceof Symbol.GlobalVariable;
        EnumType.Variant variant = Meaning.variantOf(wanted, name);
        if (!variable && variant != null) {
            hidingVariants.note(cx.scope(), name);
            return new Meaning.Variant(variant);
        }
        if (symbol != null) {
            return of(cx, symbol, name);
        }
        Primitive primitive = types.primitive(name.text());
        if (primitive != null) {
            return new Meaning.TypeName(primitive);
        }
        Meaning common = commonVariant(name);
        if (common == null) {
            throw new CompileError(unknown(cx, name, "unknown name: ", wanted));
        }
        return common;
    }

    /** The variants of {@code Option} and {@code Result} can be written anywhere without their enum's name. */
    private @Nullable Meaning commonVariant(Name name) {
        Meaning option = Meaning.variantOf(namespaces.type(RuntimeClass.OPTION), name);
        return option != null ? option : Meaning.variantOf(namespaces.type(RuntimeClass.RESULT), name);
    }

    /** Whether a bare name stands for anything here. */
    boolean isKnown(FunctionContext cx, Name name, @Nullable Type wanted) {
        return cx.scope().find(name) != null
                || types.primitive(name.text()) != null
                || Meaning.variantOf(wanted, name) != null
                || commonVariant(name) != null;
    }

    CompileError unknownFunction(FunctionContext cx, Name name, @Nullable Type wanted) {
        return new CompileError(
                unknown(cx, name, "unknown function: ", wanted).withCause(new Diagnostic.UnknownFunction(name.text())));
    }

    private Diagnostic unknown(FunctionContext cx, Name name, String prefix, @Nullable Type wanted) {
        String text = name.text();
        if (text.equals("self") || text.equals("base")) {
            String help = cx.scope().enclosingType() == null ? null : "give the method a first parameter, self";
            return new Diagnostic(name.span(), "`" + text + "` can be used only in a method that takes self")
                    .withHelp(help);
        }
        Map<String, Symbol> visible =
                cx.scope().visible(mode.isSession() && !cx.isEntry() ? NEWEST_SUGGESTED : Integer.MAX_VALUE);
        visible.putAll(cx.scope().privateBeside(name));
        List<String> known = new ArrayList<>(visible.keySet());
        if (wanted instanceof EnumType choice) {
            choice.variants().forEach(variant -> known.add(variant.name()));
        }
        String privacy = cx.scope().privacyOf(name);
        String help = privacy != null ? privacy : Suggestions.forValue(text, known);
        for (Symbol symbol : visible.values()) {
            if (symbol instanceof Symbol.Generic generic && Meaning.variantOf(generic, name) != null) {
                help = "write " + generic.name().text() + "." + text;
            }
        }
        if (text.equals("try")) {
            help = "`try` stands before a word or a literal, with no parentheses: `try r` or `try parse(text)`";
        } else if (cx.wasBoundByIs(text)) {
            help =
                    "a name that `is` binds is visible only in the rest of its `&&` chain and in the body of its `if` or "
                            + "loop; for a value, use `match`";
        }
        Type here = cx.scope().enclosingType();
        Symbol.Function method = here == null ? null : methods.find(here, text);
        if ((here instanceof ClassType object && object.field(text) != null)
                || (here instanceof StructType struct && struct.part(text) != null)) {
            help = here instanceof StructType && cx.defaultDepth() > 0
                    ? "an initialiser or a default value cannot see the fields: work it out in a static method"
                    : "a field is reached through self: self." + text;
        } else if (here != null && method != null) {
            help = "write " + (method.decl().takesSelf() ? "self" : here.toString()) + "." + text + "(...)";
        }
        return new Diagnostic(name.span(), prefix + text).withHelp(help);
    }

    Meaning of(FunctionContext cx, Symbol symbol, Name name) {
        Span span = name.span();
        return switch (symbol) {
            case Symbol.Variable variable -> {
                if (!cx.frame().canReach(variable)) {
                    throw new CompileError(span, "expected a constant", name.text() + " is a variable");
                }
                yield new Meaning.Value(cx.frame().reach(variable).read(span));
            }
            case Symbol.GlobalVariable variable -> new Meaning.Value(global(cx, variable.global(), span));
            case Symbol.LibraryGlobal variable ->
                new Meaning.Value(global(cx, variable.global().get(), span));
            case Symbol.Constant constant ->
                new Meaning.Value(Constants.withSpan(constant.value().get(), span));
            case Symbol.TypeArgument(ConstantArgument constant) ->
                new Meaning.Value(Constants.of(constant.value(), span));
            case Symbol.TypeArgument(Type type) -> new Meaning.TypeName(type);
            case Symbol.Generic generic ->
                generic.parameters().isEmpty()
                        ? new Meaning.TypeName(types.instance(generic, List.of(), span))
                        : new Meaning.GenericName(generic);
            case Symbol.Alias alias -> new Meaning.TypeName(alias.type().get());
            case Symbol.Function function -> new Meaning.Callable(function, null);
            case Symbol.Opcode opcode -> new Meaning.Instruction(opcode);
            case Symbol.ModuleBinding bound ->
                expressions.meaning(cx, bound.binding().use(statements.site(cx, span), name), null);
            case Namespace namespace -> new Meaning.NamespaceName(namespace);
            case Builtin builtin -> new Meaning.BuiltIn(builtin, List.of());
            case Symbol.Erroneous _ -> throw CompileError.alreadyReported();
        };
    }

    private static Term global(FunctionContext cx, Global global, Span span) {
        if (!cx.isEntry()) {
            global.requireCell();
        }
        return new Term.Read(new Place.OfGlobal(global), span);
    }

    Meaning instantiate(FunctionContext cx, Expr.Instantiate instance) {
        Meaning target = expressions.meaning(cx, instance.target(), null);
        List<Type> arguments = types.arguments(instance.arguments(), cx.scope());
        return switch (target) {
            case Meaning.GenericName(Symbol.Generic generic) ->
                new Meaning.TypeName(types.instance(generic, arguments, instance.span()));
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

    Term value(FunctionContext cx, Meaning meaning, @Nullable Type wanted, Span span) {
        return switch (meaning) {
            case Meaning.Value(Term term) -> term;
            case Meaning.Variant _, Meaning.GenericVariant _ -> creations.variant(cx, meaning, List.of(), wanted, span);
            case Meaning.Callable callable
            when callable.receiver() == null -> closures.named(cx, callable, wanted, span);
            case Meaning.Callable _, Meaning.GenericMethod _, Meaning.BuiltIn _, Meaning.Instruction _ ->
                throw new CompileError(
                        span,
                        span.text() + " can only be called",
                        "write " + span.text() + "(...), or wrap the call in a closure");
            case Meaning.NamespaceName _ -> throw new CompileError(span, span.text() + " is a namespace, not a value");
            case Meaning.TypeName _, Meaning.GenericName _ ->
                throw new CompileError(span, span.text() + " is a type, not a value");
        };
    }
}
