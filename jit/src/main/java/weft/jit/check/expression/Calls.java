package weft.jit.check.expression;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.ArgumentMatcher;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Methods;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The rules of calls. */
public final class Calls {

    private final Methods methods;
    private final ExpressionChecker expressions;
    private final ArgumentMatcher argumentMatcher;
    private final Invocations invocations;
    private final Builtins builtins;
    private final Creations creations;
    private final StructValues structValues;
    private final Names names;
    private final Panics panics;

    public Calls(
            Methods methods,
            ExpressionChecker expressions,
            ArgumentMatcher argumentMatcher,
            Invocations invocations,
            Builtins builtins,
            Creations creations,
            StructValues structValues,
            Names names,
            Panics panics) {
        this.methods = methods;
        this.expressions = expressions;
        this.argumentMatcher = argumentMatcher;
        this.invocations = invocations;
        this.builtins = builtins;
        this.creations = creations;
        this.structValues = structValues;
        this.names = names;
        this.panics = panics;
    }

    Term check(FunctionContext cx, Expr.Call call, @Nullable Type wanted, boolean dropped) {
        Span span = call.span();
        List<Expr> arguments = call.arguments();
        if (call.callee() instanceof Expr.Identifier(Name name) && !names.isKnown(cx, name, wanted)) {
            throw names.unknownFunction(cx, name, wanted);
        }
        Meaning callee = expressions.meaning(cx, call.callee(), wanted);
        return switch (callee) {
            case Meaning.Callable callable -> {
                Term expanded = panics.call(cx, callable, arguments, span);
                yield expanded != null
                        ? expanded
                        : invocations.invoke(cx, dropped ? asStatement(callable) : callable, arguments, wanted, span);
            }
            case Meaning.GenericMethod method -> invocations.staticOfGeneric(cx, method, arguments, wanted, span);
            case Meaning.Variant _, Meaning.GenericVariant _ -> creations.variant(cx, callee, arguments, wanted, span);
            case Meaning.BuiltIn builtIn -> builtins.call(cx, builtIn, arguments, span);
            case Meaning.Instruction(Symbol.Opcode opcode) -> builtins.instruction(cx, opcode, arguments, span);
            case Meaning.Value(Term value)
            when value.type() instanceof FunctionType type -> {
                int count = type.parameters().size();
                ArgumentMatcher.requireCount("this " + type, count, arguments.size(), span);
                yield new Term.CallValue(
                        value, argumentMatcher.of(cx, type.parameters(), arguments), type.result(), span);
            }
            case Meaning.Value(Term value) ->
                throw new CompileError(call.callee().span(), "expected a function, found " + value.type());
            case Meaning.TypeName(Primitive type) ->
                throw new CompileError(
                        span,
                        type + " is a type, not a function",
                        type == Primitive.STR
                                ? "f\"{x}\" makes a str of any value"
                                : "a cast is written (" + type + ") x");
            case Meaning.TypeName(StructType type)
            when type.isTuple() ->
                throw new CompileError(
                        span, call.callee().span().text() + " is a tuple's type, not a function", "write just (a, b)");
            case Meaning.TypeName(StructType type) -> structValues.struct(cx, type, arguments, span);
            case Meaning.GenericName(Symbol.Generic generic)
            when generic.isStruct() -> structValues.generic(cx, generic, arguments, wanted, span);
            case Meaning.TypeName _, Meaning.GenericName _ ->
                throw new CompileError(
                        span,
                        call.callee().span().text() + " is a type, not a function",
                        "an object is made with `new`");
            case Meaning.NamespaceName _ ->
                throw new CompileError(span, call.callee().span().text() + " is a namespace, not a function");
        };
    }

    /** What {@code @as_statement} names in place of a function whose result is dropped. */
    private Meaning.Callable asStatement(Meaning.Callable callable) {
        Symbol.Function function = callable.function();
        Annotation annotation = Attribute.AS_STATEMENT.in(function.decl().annotations());
        if (annotation == null) {
            return callable;
        }
        Name name = ((Expr.Identifier) annotation.arguments().getFirst()).name();
        Symbol other =
                function.self() == null ? function.scope().find(name) : methods.find(function.self(), name.text());
        return new Meaning.Callable(
                (Symbol.Function) Objects.requireNonNull(other),
                callable.receiver(),
                callable.typeArguments(),
                callable.direct());
    }
}
