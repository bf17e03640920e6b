package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Inference;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Makes the call of a declared function or method, whether a program writes it or the language implies it. */
public final class Invocations {

    private final Namespaces namespaces;
    private final Types types;
    private final Methods methods;
    private final ClassTables classTables;
    private final Routines routines;
    private final Recorder recorder;
    private final ArgumentInference argumentInference;
    private final ArgumentMatcher argumentMatcher;
    private final CallTargets callTargets;
    private final ForwardedCalls forwardedCalls;
    private final MemberLookup memberLookup;

    public Invocations(
            Namespaces namespaces,
            Types types,
            Methods methods,
            ClassTables classTables,
            Routines routines,
            Recorder recorder,
            ArgumentInference argumentInference,
            ArgumentMatcher argumentMatcher,
            CallTargets callTargets,
            ForwardedCalls forwardedCalls,
            MemberLookup memberLookup) {
        this.namespaces = namespaces;
        this.types = types;
        this.methods = methods;
        this.classTables = classTables;
        this.routines = routines;
        this.recorder = recorder;
        this.argumentInference = argumentInference;
        this.argumentMatcher = argumentMatcher;
        this.callTargets = callTargets;
        this.forwardedCalls = forwardedCalls;
        this.memberLookup = memberLookup;
    }

    public Term invoke(
            FunctionContext cx, Meaning.Callable callable, List<Expr> given, @Nullable Type wanted, Span span) {
        Symbol.Function function = callable.function();
        Decl.Function decl = function.decl();
        Arguments arguments = Arguments.of(decl.name().text(), decl, given, span);
        if (arguments.hasNames() && function.self() == null) {
            String qualified = function.scope().namespace.qualify(decl.name().text());
            Dependent.relyOn(cx.scope(), new Fact.ParameterNames(qualified));
        }
        List<Type> typeArguments = callable.typeArguments();
        if (typeArguments.size() < decl.typeParameters().size()) {
            Inference inference = new Inference(types, decl.typeParameters(), function.scope());
            inference.give(typeArguments.isEmpty() ? literalType(function, arguments) : typeArguments);
            if (Attribute.KEEPS_WIDTH.isIn(decl.annotations())) {
                arguments = argumentInference.withDeclaredWidth(cx, arguments);
            }
            inference.wantEarly(decl.result(), wanted);
            arguments = argumentInference.learn(cx, inference, ArgumentInference.slots(decl), arguments);
            typeArguments = inference.finish(decl.result(), wanted, decl.name().text(), span);
        }
        if (typeArguments.contains(Primitive.VOID)
                && Attribute.INTRINSIC.isIn(function.scope().annotationsWith(decl.annotations()))) {
            typeArguments = Units.held(typeArguments);
        }
        Routine routine = routines.instance(function, typeArguments, span);

        boolean forwarded = forwardedCalls.suppliesDefaults(cx, function, arguments);
        List<Term> terms = forwarded
                ? argumentMatcher.of(cx, routine.type().parameters(), arguments)
                : argumentMatcher.of(cx, routine, decl, arguments, span);
        argumentMatcher.hideConstants(cx, routine, terms);
        recorder.passed(routine, terms);
        if (routine.is(Routine.Trait.NORETURN)) {
            cx.flow().markUnreachable();
        }
        if (forwarded) {
            return forwardedCalls.call(cx, function, routine, arguments, terms, span);
        }
        Term receiver = callable.receiver();
        Type self = function.self();
        if (receiver == null || self == null) {
            Routine callee = callTargets.routine(cx, function, typeArguments, span);
            return arguments.evaluated(terms, ready -> new Term.Call(callee, ready, span));
        }
        if (decl.takesRefSelf()) {
            return changing(cx, receiver, callTargets.use(cx, routine, span), arguments, terms, span);
        }
        boolean nullable = TypeRelations.isReference(self) && self.counted();
        terms.addFirst(Coercions.change(nullable ? new Term.NonNull(receiver, span) : receiver, self));
        if (self instanceof ClassType owner && owner.counted() && !callable.direct()) {
            int slot = classTables.slotOf(owner, decl.name().text());
            if (slot >= 0) {
                return arguments.evaluated(
                        1, terms, ready -> new Term.Dispatch(owner, slot, routine.type(), ready, span));
            }
        }
        Routine callee = callTargets.use(cx, routine, span);
        return arguments.evaluated(1, terms, ready -> new Term.Call(callee, ready, span));
    }

    /** A call of a method that takes {@code ref self}. */
    private Term changing(
            FunctionContext cx, Term receiver, Routine method, Arguments written, List<Term> arguments, Span span) {
        InPlaceChange change = change(cx, "changed by " + method.name());
        Term named = receiver;
        if (change.isInCollection(receiver) && !arguments.isEmpty()) {
            // An argument may change the collection, so the element is found after them.
            named = change.pinned(receiver);
            for (int i : written.order(0, arguments.size())) {
                arguments.set(i, EvaluationOrder.hold(arguments.get(i), change.before()));
            }
        }
        arguments.addFirst(new Term.Reference(change.receiver(named), receiver.span()));
        return change.around(written.evaluated(1, arguments, ready -> new Term.Call(method, ready, span)));
    }

    /** @param use what is done to the value, as in "cannot be assigned" */
    public InPlaceChange change(FunctionContext cx, String use) {
        return new InPlaceChange(methods, this, cx, use);
    }

    /** {@code container[key]}, of a type that has the method {@code at}. */
    public Term element(FunctionContext cx, Term container, Expr key, Span span) {
        Term call = method(cx, container, "at", span, List.of(key));
        if (call instanceof Term.Call || call instanceof Term.Dispatch) {
            cx.indexings().add(call, container, Walk.operands(call).get(1));
        }
        return call;
    }

    /** An array literal that is passed to a {@code @takes_elements} method has the receiver's type of element. */
    private static List<Type> literalType(Symbol.Function function, Arguments arguments) {
        Type self = function.self();
        if (self == null
                || !Attribute.TAKES_ELEMENTS.isIn(function.decl().annotations())
                || !(arguments.value(0) instanceof Expr.ArrayLiteral)) {
            return List.of();
        }
        return List.of(
                self instanceof ArrayType
                        ? self
                        : new ArrayType(Types.argumentsOf(self).getFirst()));
    }

    /** A call of a library function that the compiler knows by name. */
    public Term library(FunctionContext cx, LibraryName.OfFunction name, Span span, Term... arguments) {
        List<Expr> typed = new ArrayList<>();
        for (Term argument : arguments) {
            typed.add(new Typed(argument));
        }
        return invoke(cx, new Meaning.Callable(namespaces.function(name), null), typed, null, span);
    }

    /** A call of a method that the language knows by name, private or not. */
    public Term method(FunctionContext cx, Term receiver, String name, Span span, List<Expr> arguments) {
        if (memberLookup.ofValue(cx.scope(), receiver, new Name(name, span, true), span)
                instanceof Meaning.Callable callable) {
            return invoke(cx, callable, arguments, null, span);
        }
        throw new CompileError(span, name + " must be a method of " + receiver.type());
    }

    public Term staticOfGeneric(
            FunctionContext cx, Meaning.GenericMethod callee, List<Expr> arguments, @Nullable Type wanted, Span span) {
        Symbol.Generic generic = callee.generic();
        Decl.Function decl = callee.method();
        Arguments given = Arguments.of(decl.name().text(), decl, arguments, span);
        List<Decl.TypeParameter> parameters = new ArrayList<>(generic.parameters());
        parameters.addAll(decl.typeParameters());
        Inference inference = new Inference(types, parameters, generic.scope());
        inference.wantEarly(decl.result(), wanted);
        List<Expr> checked = argumentInference
                .learn(cx, inference, ArgumentInference.slots(decl), given)
                .written();
        List<Type> all = inference.finish(decl.result(), wanted, generic.name().text(), span);
        Type owner = types.instance(generic, all.subList(0, generic.parameters().size()), span);
        return invoke(
                cx, (Meaning.Callable) memberLookup.ofType(cx.scope(), owner, callee.name()), checked, wanted, span);
    }
}
