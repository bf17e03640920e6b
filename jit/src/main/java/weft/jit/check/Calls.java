package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules of calls. */
final class Calls {
    private Calls() {}

    static Term check(Context cx, Expr.Call call, @Nullable Type wanted, boolean dropped) {
        Span span = call.span();
        List<Expr> arguments = call.arguments();
        if (call.callee() instanceof Expr.Identifier(Name name) && !Names.isKnown(cx, name, wanted)) {
            throw Names.unknownFunction(cx, name, wanted);
        }
        Meaning callee = Names.meaning(cx, call.callee(), wanted);
        return switch (callee) {
            case Meaning.Callable callable ->
                invoke(cx, dropped ? asStatement(cx, callable) : callable, arguments, wanted, span);
            case Meaning.GenericMethod method -> staticOfGeneric(cx, method, arguments, wanted, span);
            case Meaning.Variant _, Meaning.GenericVariant _ -> Creation.variant(cx, callee, arguments, wanted, span);
            case Meaning.BuiltIn builtIn -> Builtins.call(cx, builtIn, arguments, span);
            case Meaning.Instruction(Symbol.Opcode opcode) -> Builtins.instruction(cx, opcode, arguments, span);
            case Meaning.Value(Term value)
            when value.type() instanceof FunctionType type -> {
                int count = type.parameters().size();
                Arguments.requireCount("this " + type, count, arguments.size(), span);
                yield new Term.CallValue(value, Arguments.of(cx, type.parameters(), arguments), type.result(), span);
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
            case Meaning.TypeName _, Meaning.GenericName _ ->
                throw new CompileError(
                        span,
                        call.callee().span().text() + " is a type, not a function",
                        "an object is made with `new`");
            case Meaning.Space _ ->
                throw new CompileError(span, call.callee().span().text() + " is a namespace, not a function");
        };
    }

    /** What {@code @as_statement} names in place of a function whose result is dropped. */
    private static Meaning.Callable asStatement(Context cx, Meaning.Callable callable) {
        Symbol.Function function = callable.function();
        Annotation annotation = Annotation.find(function.decl().annotations(), "as_statement");
        if (annotation == null) {
            return callable;
        }
        Name name = ((Expr.Identifier) annotation.arguments().getFirst()).name();
        Symbol other = function.self() == null
                ? function.scope().find(name)
                : cx.world.methods.find(function.self(), name.text());
        return new Meaning.Callable(
                (Symbol.Function) Objects.requireNonNull(other),
                callable.receiver(),
                callable.typeArguments(),
                callable.direct());
    }

    /** A call of a library function that the compiler knows by name. */
    static Term library(Context cx, LibraryName.OfFunction name, Span span, Term... arguments) {
        List<Expr> typed = new ArrayList<>();
        for (Term argument : arguments) {
            typed.add(new Typed(argument));
        }
        return invoke(cx, new Meaning.Callable(cx.world.function(name), null), typed, null, span);
    }

    /** A call of a method that the language knows by name, private or not. */
    static Term method(Context cx, Term receiver, String name, Span span, List<Expr> arguments) {
        if (Members.ofValue(cx, receiver, new Name(name, span, true), span) instanceof Meaning.Callable callable) {
            return invoke(cx, callable, arguments, null, span);
        }
        throw new CompileError(span, name + " must be a method of " + receiver.type());
    }

    private static Term staticOfGeneric(
            Context cx, Meaning.GenericMethod callee, List<Expr> arguments, @Nullable Type wanted, Span span) {
        Symbol.Generic generic = callee.generic();
        Decl.Function decl = callee.method();
        Arguments.requireCount(decl.name().text(), decl, arguments.size(), span);
        List<Decl.TypeParameter> parameters = new ArrayList<>(generic.parameters());
        parameters.addAll(decl.typeParameters());
        Inference inference = new Inference(cx.world, parameters, generic.scope());
        inference.wantEarly(decl.result(), wanted);
        List<Expr> checked = inference.learn(cx, slots(decl), arguments);
        List<Type> all = inference.finish(decl.result(), wanted, generic.name().text(), span);
        Type owner = cx.world.types.instance(
                generic, all.subList(0, generic.parameters().size()), span);
        return invoke(cx, (Meaning.Callable) Members.ofType(cx, owner, callee.name()), checked, wanted, span);
    }

    static List<TypeExpr> slots(Decl.Function decl) {
        List<TypeExpr> slots = new ArrayList<>();
        for (Decl.Parameter parameter : decl.parameters()) {
            slots.add(parameter.type());
        }
        return slots;
    }

    private static Term invoke(
            Context cx, Meaning.Callable callable, List<Expr> given, @Nullable Type wanted, Span span) {
        Symbol.Function function = callable.function();
        Decl.Function decl = function.decl();
        Arguments.requireCount(decl.name().text(), decl, given.size(), span);
        List<Expr> arguments = given;
        List<Type> typeArguments = callable.typeArguments();
        if (typeArguments.size() < decl.typeParameters().size()) {
            Inference inference = new Inference(cx.world, decl.typeParameters(), function.scope());
            inference.give(typeArguments);
            inference.wantEarly(decl.result(), wanted);
            arguments = inference.learn(cx, slots(decl), given);
            typeArguments = inference.finish(decl.result(), wanted, decl.name().text(), span);
        }
        Routine routine = cx.world.routines.instance(function, typeArguments, span);
        Forwarders forwarders = cx.world.redefinitions.forwarders;
        boolean forwarded = forwarders.suppliesDefaults(cx, function, arguments.size());
        List<Term> terms = forwarded
                ? Arguments.of(cx, routine.type().parameters(), arguments)
                : Arguments.of(cx, routine, decl, arguments, span);
        Benchmarks.hideConstants(cx, routine, terms);
        cx.world.redefinitions.passed(routine, terms);
        if (routine.is(Routine.Trait.NORETURN)) {
            cx.flow = Flow.DEAD;
        }
        if (forwarded) {
            return forwarders.call(cx, function, routine, terms, span);
        }
        Term receiver = callable.receiver();
        Type self = function.self();
        if (receiver == null || self == null) {
            return new Term.Call(routine(cx, function, typeArguments, span), terms, span);
        }
        boolean nullable = Conversions.isReference(self) && self.counted();
        terms.addFirst(Conversions.change(nullable ? new Term.NonNull(receiver, span) : receiver, self));
        if (self instanceof ClassType owner && owner.counted() && !callable.direct()) {
            int slot = ClassDefinition.of(owner).tables.slotOf(decl.name().text());
            if (slot >= 0) {
                return new Term.Dispatch(owner, slot, routine.type(), terms, span);
            }
        }
        return new Term.Call(cx.use(routine, span), terms, span);
    }

    /** The routine that a call of a free function or a static method goes to. */
    static Routine routine(Context cx, Symbol.Function function, List<Type> typeArguments, Span span) {
        return cx.use(cx.world.routines.instance(function, typeArguments, span), span);
    }
}
