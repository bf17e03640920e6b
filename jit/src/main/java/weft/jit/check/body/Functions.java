package weft.jit.check.body;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.CallTargets;
import weft.jit.check.call.Defaults;
import weft.jit.check.expression.Conversions;
import weft.jit.check.expression.Expressions;
import weft.jit.check.expression.InitialValues;
import weft.jit.check.expression.Members;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.routine.BodySource;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Field;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Checks the bodies of declared functions, and writes those of the functions that the compiler makes. */
public final class Functions {

    private final ClassTables classTables;
    private final Expressions expressions;
    private final StatementChecker statements;
    private final CallTargets callTargets;
    private final Defaults defaults;
    private final Conversions conversions;
    private final InitialValues initialValues;

    public Functions(
            ClassTables classTables,
            Expressions expressions,
            StatementChecker statements,
            CallTargets callTargets,
            Defaults defaults,
            Conversions conversions,
            InitialValues initialValues) {
        this.classTables = classTables;
        this.expressions = expressions;
        this.statements = statements;
        this.callTargets = callTargets;
        this.defaults = defaults;
        this.conversions = conversions;
        this.initialValues = initialValues;
    }

    void write(FunctionContext cx, Routine routine, BodySource source) {
        switch (source) {
            case BodySource.Declared declared ->
                declared(cx, declared.function().decl(), routine);
            case BodySource.Constructor constructor ->
                constructor(cx, routine, constructor.given(), constructor.init());
            case BodySource.CallOf call -> forwarding(cx, call.target());
            case BodySource.CallByName call -> callByName(cx, call.name(), call.typeArguments(), routine.type());
            case BodySource.DefaultValue value -> {
                Expr written = value.function().defaultValue(value.index());
                cx.add(new Step.Return(
                        defaults.value(cx, written, routine.type().result()), value.span()));
            }
        }
    }

    private void declared(FunctionContext cx, Decl.Function decl, Routine routine) {
        if (decl.body() == null) {
            throw new CompileError(decl.name().span(), decl.name().text() + " has no body");
        }
        List<FunctionType.Parameter> slots = routine.type().parameters();
        int next = 0;
        if (slots.size() > decl.parameters().size()) {
            cx.parameter(Members.self(decl.name()), slots.get(next++));
        }
        for (Decl.Parameter parameter : decl.parameters()) {
            cx.parameter(parameter.name(), slots.get(next++));
        }
        statements.functionBody(cx, decl.body().get(), decl.name().text());
        if (routine.is(Routine.Trait.NAKED)) {
            cx.markEmitsWords();
        }
    }

    private void constructor(FunctionContext cx, Routine routine, List<Field> given, @Nullable Routine init) {
        ClassType type = (ClassType) routine.type().result();
        Span span = routine.span();
        List<Term> arguments = forwarded(cx, routine.type(), span);
        Local object = new Local("self", type, false, span);
        cx.add(new Step.Declare(object, new Term.New(type, span), span));
        for (int i = 0; i < given.size(); i++) {
            cx.add(new Step.Assign(new Place.OfField(object.read(span), given.get(i)), arguments.get(i), span));
        }
        initialiseFields(cx, type, object, given);
        if (init != null) {
            arguments.addFirst(conversions.convert(
                    cx, object.read(span), init.type().parameters().getFirst().type()));
            cx.add(new Step.Evaluate(new Term.Call(callTargets.use(cx, init, span), arguments, span)));
        }
        cx.add(new Step.Return(object.read(span), span));

        Program.VirtualTables virtualTables = classTables.virtualTables(type);
        virtualTables.virtuals().forEach(method -> callTargets.use(cx, method, span));
        virtualTables.interfaces().forEach(table -> table.forEach(method -> callTargets.use(cx, method, span)));
        for (Routine special : Arrays.asList(virtualTables.dispose(), virtualTables.toStr())) {
            if (special != null) {
                callTargets.use(cx, special, span);
            }
        }
    }

    private void initialiseFields(FunctionContext cx, ClassType type, Local object, List<Field> given) {
        if (type.base() != null) {
            initialiseFields(cx, type.base(), object, given);
        }
        ClassDefinition definition = ClassDefinition.of(type);
        cx.setScope(definition.scope.reportingTo(cx.scope().listener()));
        cx.bind(Members.self(definition.decl.name()), object);
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            Stmt.Variable written = definition.decl.fields().get(i);
            if ((written.value() != null || written.length() != null) && !given.contains(field)) {
                Place place = new Place.OfField(object.read(written.span()), field);
                // In a session, the type that is written there may have come to mean another.
                cx.problems()
                        .attempt(() -> cx.add(new Step.Assign(
                                place,
                                conversions.convert(
                                        cx,
                                        cx.inFieldInitialiser(() -> initialValues.initialValue(cx, written)),
                                        field.type()),
                                written.span())));
            }
        }
    }

    private static void forwarding(FunctionContext cx, Routine target) {
        Span span = target.span();
        Term call = new Term.Call(target, forwarded(cx, target.type(), span), span);
        cx.add(call.type() == Primitive.VOID ? new Step.Evaluate(call) : new Step.Return(call, span));
    }

    /** Declares parameters, and returns the arguments that pass them on. */
    private static List<Term> forwarded(FunctionContext cx, FunctionType type, Span span) {
        List<Term> arguments = new ArrayList<>();
        for (FunctionType.Parameter slot : type.parameters()) {
            Local local = cx.parameter(new Name("argument" + arguments.size(), span, true), slot);
            arguments.add(slot.ref() ? new Term.Reference(new Place.OfLocal(local), span) : local.read(span));
        }
        return arguments;
    }

    private void callByName(FunctionContext cx, Name name, List<Type> typeArguments, FunctionType type) {
        Span span = name.span();
        Expr callee = new Expr.Identifier(name);
        if (!typeArguments.isEmpty()
                && cx.scope().find(name) instanceof Symbol.Function function
                && function.decl().typeParameters().size() == typeArguments.size()) {
            List<TypeExpr> written = new ArrayList<>();
            typeArguments.forEach(argument -> written.add(new Resolved(argument, span)));
            callee = new Expr.Instantiate(callee, written, span);
        }
        List<Expr> arguments = new ArrayList<>();
        forwarded(cx, type, span).forEach(argument -> arguments.add(new Typed(argument)));
        Expr call = new Expr.Call(callee, arguments, span);
        // This routine is the forwarder, so it computes the default values itself.
        boolean drops = type.result() == Primitive.VOID;
        Term result = cx.inDefaultValue(
                cx.scope(), () -> drops ? expressions.dropped(cx, call) : expressions.as(cx, call, type.result()));
        cx.add(drops ? new Step.Evaluate(result) : new Step.Return(result, span));
    }
}
