package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.call.ArgumentInference;
import weft.jit.check.call.ArgumentMatcher;
import weft.jit.check.call.Arguments;
import weft.jit.check.call.CallTargets;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Inference;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules for making objects, arrays and variants. */
public final class Creations {

    private final Types types;
    private final Routines routines;
    private final ExpressionChecker expressions;
    private final ArgumentInference argumentInference;
    private final ArgumentMatcher argumentMatcher;
    private final CallTargets callTargets;

    public Creations(
            Types types,
            Routines routines,
            ExpressionChecker expressions,
            ArgumentInference argumentInference,
            ArgumentMatcher argumentMatcher,
            CallTargets callTargets) {
        this.types = types;
        this.routines = routines;
        this.expressions = expressions;
        this.argumentInference = argumentInference;
        this.argumentMatcher = argumentMatcher;
        this.callTargets = callTargets;
    }

    Term object(FunctionContext cx, Expr.New creation, @Nullable Type wanted) {
        Span span = creation.span();
        List<Expr> arguments = creation.arguments();
        if (creation.type() instanceof TypeExpr.Named named
                && types.primitive(named.path().getFirst().text()) == null
                && cx.scope().findPath(named.path()) instanceof Symbol.Generic generic
                && generic.isStruct()) {
            throw new CompileError(
                    span,
                    "`new` needs a class, and " + generic.name().text() + " is a struct",
                    "leave out `new`: " + generic.name().text() + "(...)");
        }
        Type type;
        if (creation.type() instanceof TypeExpr.Named named
                && named.arguments().isEmpty()
                && cx.scope().findPath(named.path()) instanceof Symbol.Generic generic
                && generic.decl() instanceof Decl.ClassDecl decl
                && !generic.parameters().isEmpty()) {
            Inference inference = inferenceFor(generic, wanted);
            arguments = learn(cx, inference, generic, decl, arguments, span);
            type = types.instance(
                    generic, inference.finish(null, null, generic.name().text(), span), span);
        } else {
            type = types.resolve(creation.type(), cx.scope());
        }
        if (!(type instanceof ClassType made) || made.kind() != ClassType.Kind.CLASS) {
            String help = type instanceof EnumType choice
                    ? "write a variant, such as " + type + "."
                            + choice.variants().getFirst().name()
                    : null;
            throw new CompileError(creation.type().span(), "`new` needs a class, and " + type + " is not one", help);
        }
        boolean inLibrary = span.source().library()
                || (creation.type() instanceof TypeExpr.Named named
                        && named.path().getFirst().library());
        return construct(cx, made, arguments, new Name("init", span, inLibrary));
    }

    /** Infers a generic class's type arguments from those of its {@code init}, or else from its fields' values. */
    private List<Expr> learn(
            FunctionContext cx,
            Inference inference,
            Symbol.Generic generic,
            Decl.ClassDecl decl,
            List<Expr> given,
            Span span) {
        String callee = "new " + decl.name().text();
        for (Decl.Function method : decl.methods()) {
            if (method.name().text().equals("init")) {
                Arguments arguments = Arguments.of(callee, method, given, span);
                return argumentInference
                        .learn(cx, inference, ArgumentInference.slots(method), arguments)
                        .written();
            }
        }
        if (given.isEmpty() || decl.fields().isEmpty() || hasBase(decl, generic.scope())) {
            return given;
        }
        List<TypeExpr> slots = new ArrayList<>();
        for (Stmt.Variable field : decl.fields()) {
            boolean tells = field.type() != null && field.length() == null;
            slots.add(tells ? field.type() : new Resolved(Primitive.VOID, span));
        }
        return argumentInference
                .learn(cx, inference, slots, fieldArguments(callee, decl, given, span))
                .written();
    }

    private static boolean hasBase(Decl.ClassDecl decl, Scope scope) {
        return decl.bases().stream()
                .anyMatch(base -> !(base instanceof TypeExpr.Named named
                        && scope.findPath(named.path()) instanceof Symbol.Generic parent
                        && parent.decl() instanceof Decl.ClassDecl written
                        && Annotation.has(written.annotations(), "interface")));
    }

    Term construct(FunctionContext cx, ClassType type, List<Expr> given, Name init) {
        Span span = init.span();
        Symbol.Function method = ClassDefinition.of(type).method(init.text());
        Routine routine = routines.init(type);
        if (method == null || routine == null) {
            return given.isEmpty()
                    ? new Term.Call(callTargets.use(cx, routines.constructor(type), span), List.of(), span)
                    : fromFields(cx, type, given, init);
        }
        Methods.requireAccess(cx.scope(), init, method.decl().annotations(), method.self());
        Arguments arguments = Arguments.of("new " + type, method.decl(), given, span);
        List<Term> terms = argumentMatcher.of(cx, routine, method.decl(), arguments, span);
        argumentMatcher.hideConstants(cx, routine, terms);
        Routine constructor = callTargets.use(cx, routines.constructor(type), span);
        return arguments.evaluated(terms, ready -> new Term.Call(constructor, ready, span));
    }

    /** {@code new Point(1, y: 2)}, of a class that has no {@code init}. */
    private Term fromFields(FunctionContext cx, ClassType type, List<Expr> given, Name init) {
        Span span = init.span();
        Decl.ClassDecl decl = ClassDefinition.of(type).decl;
        if (type.base() != null || decl.fields().isEmpty() || (type.library() && !init.library())) {
            String help = type.base() == null
                    ? "give the class"
                    : "a class with a base gets no init from its fields; give it";
            throw new CompileError(
                    span,
                    "new " + type + " takes no arguments",
                    type.library() ? null : help + " a method: fn init(self, ...)");
        }
        Arguments arguments = fieldArguments("new " + type, decl, given, span);
        List<Field> fields = new ArrayList<>();
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Field field = type.fields().get(arguments.parameter(i));
            Name name = new Name(field.name(), given.get(i).span(), init.library());
            Methods.requireAccess(
                    cx.scope(), name, decl.fields().get(arguments.parameter(i)).annotations(), type);
            fields.add(field);
            terms.add(expressions.as(cx, arguments.value(i), field.type()));
        }
        Routine constructor = routines.constructor(type, fields);
        argumentMatcher.hideConstants(cx, constructor, terms);
        return new Term.Call(callTargets.use(cx, constructor, span), terms, span);
    }

    private static Arguments fieldArguments(String callee, Decl.ClassDecl decl, List<Expr> given, Span span) {
        List<Stmt.Variable> fields = decl.fields();
        List<String> names = fields.stream().map(field -> field.name().text()).toList();
        return Arguments.of(
                callee,
                names,
                i -> fields.get(i).value() != null || fields.get(i).length() != null,
                given,
                span);
    }

    /** An inference of a generic type's arguments that already knows what the target says of them. */
    private Inference inferenceFor(Symbol.Generic generic, @Nullable Type wanted) {
        Inference inference = new Inference(types, generic.parameters(), generic.scope());
        if (wanted != null && Types.genericOf(wanted) == generic) {
            inference.give(Types.argumentsOf(wanted));
        } else if (wanted != null && generic.decl() instanceof Decl.ClassDecl decl) {
            decl.bases().forEach(base -> inference.wantEarly(base, wanted));
        }
        return inference;
    }

    Term variant(FunctionContext cx, Meaning meaning, List<Expr> given, @Nullable Type wanted, Span span) {
        List<Expr> arguments = given;
        EnumType.Variant variant;
        if (meaning instanceof Meaning.GenericVariant(Symbol.Generic generic, Decl.Case written)) {
            String name = written.name().text();
            Arguments matched = Arguments.of(name, written.partNames(), given, span);
            Inference inference = inferenceFor(generic, wanted);
            arguments = argumentInference
                    .learn(cx, inference, written.payload(), matched)
                    .written();
            Type error = cx.pendingReturns().result().error();
            if (error != null && cx.result() == null && generic.symbol().equals(RuntimeClass.RESULT.symbol())) {
                // An `Ok` in a closure whose result type is still open has the errors that the closure returns.
                inference.fallBackOn(1, error);
            }
            Type type = types.instance(
                    generic, inference.finish(null, null, generic.name().text(), span), span);
            variant = Objects.requireNonNull(((EnumType) type).variant(name));
        } else {
            variant = ((Meaning.Variant) meaning).variant();
        }
        Arguments matched = Arguments.of(variant.name(), variant.partNames(), arguments, span);
        if (!variant.owner().hasPayloads()) {
            return new Term.Constant(variant.index(), variant.owner(), span);
        }
        List<Term> payload = new ArrayList<>(Collections.nCopies(matched.size(), Constants.of(0, span)));
        for (int i = 0; i < matched.size(); i++) {
            int part = matched.parameter(i);
            payload.set(
                    part, expressions.as(cx, matched.value(i), variant.payload().get(part)));
        }
        return matched.evaluated(payload, ready -> new Term.MakeVariant(variant, ready, span));
    }

    Term array(FunctionContext cx, Type element, Expr length, Span span) {
        return new Term.NewArray(new ArrayType(element), expressions.as(cx, length, Primitive.I64), span);
    }

    Term literal(FunctionContext cx, Expr.ArrayLiteral literal, @Nullable Type wanted) {
        Type element = null;
        if (wanted instanceof ArrayType array) {
            element = array.element();
        } else if (wanted != null && wanted.isInstanceOf(RuntimeClass.LIST)) {
            element = Units.held(Types.argumentsOf(wanted).getFirst());
        }
        List<Expr> elements = new ArrayList<>(literal.elements());
        if (element == null) {
            element = commonElement(cx, elements, literal.span());
        }
        List<Term> terms = new ArrayList<>();
        for (Expr each : elements) {
            terms.add(expressions.as(cx, each, element));
        }
        return new Term.ArrayOf(new ArrayType(element), terms, literal.span());
    }

    /** Checks, in place, those elements that have a type of their own, and returns the one that they all convert to. */
    private Type commonElement(FunctionContext cx, List<Expr> elements, Span span) {
        Type common = null;
        for (int i = 0; i < elements.size(); i++) {
            Expr element = elements.get(i);
            boolean waits = TargetTyping.needsTarget(cx.scope(), element);
            if (waits && (common != null || !TargetTyping.mayStandAlone(cx.scope(), element))) {
                continue;
            }
            Term term = expressions.value(cx, element, common instanceof EnumType ? common : null);
            Type joined = common == null ? term.type() : types.common(common, term.type());
            if (joined == null) {
                throw new CompileError(
                        element.span(), "expected " + common + " like the elements before it, found " + term.type());
            }
            common = joined;
            elements.set(i, new Typed(term));
        }
        if (common == null) {
            elements.forEach(element -> expressions.value(cx, element, null));
            throw new CompileError(
                    span, "cannot tell what this array holds", "give its variable a type, as in i64[] a = [];");
        }
        return common;
    }
}
