package weft.jit.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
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

/** Checks the bodies of declared functions, and writes those of the functions that the compiler makes. */
final class Functions {
    private Functions() {}

    static Name self(Name near) {
        return new Name("self", near.span(), near.library());
    }

    static void declared(Context cx, Decl.Function decl, Routine routine) {
        if (decl.body() == null) {
            throw new CompileError(decl.name().span(), decl.name().text() + " has no body");
        }
        List<FunctionType.Parameter> slots = routine.type().parameters();
        int next = 0;
        if (slots.size() > decl.parameters().size()) {
            cx.parameter(self(decl.name()), slots.get(next++));
        }
        for (Decl.Parameter parameter : decl.parameters()) {
            cx.parameter(parameter.name(), slots.get(next++));
        }
        body(cx, decl.body().get(), decl.name().text());
        if (routine.is(Routine.Trait.NAKED)) {
            cx.emitsWords = true;
        }
    }

    /** Checks a block that is a whole function, which must not reach its end if it answers something. */
    static void body(Context cx, Stmt.Block block, String name) {
        int failures = cx.problems.failures();
        cx.world.teachings.probeFunction(cx, block.span());
        Step.Block checked = cx.blockInSameScope(() -> Statements.all(cx, block.statements()));
        cx.add(cx.problems.failures() == failures ? cx.labels.resolve(checked) : checked);
        if (cx.result == null) {
            cx.result = Primitive.VOID;
        }
        if (cx.flow.reachable()
                && cx.result != Primitive.VOID
                && !cx.emitsWords
                && cx.problems.failures() == failures) {
            Span whole = block.span();
            throw new CompileError(
                    new Span(whole.source(), Math.max(whole.start(), whole.end() - 1), whole.end()),
                    name + " must answer " + cx.result + ", but can reach its end without a return");
        }
    }

    static void constructor(Context cx, Routine routine, @Nullable Routine init) {
        ClassType type = (ClassType) routine.type().result();
        Span span = routine.span();
        List<Term> arguments = forwarded(cx, routine.type(), span);
        Local object = new Local("self", type, false, span);
        cx.add(new Step.Declare(object, new Term.New(type, span), span));
        initialiseFields(cx, type, object);
        if (init != null) {
            arguments.addFirst(Conversions.convert(
                    cx, object.read(span), init.type().parameters().getFirst().type()));
            cx.add(new Step.Evaluate(new Term.Call(cx.use(init, span), arguments, span)));
        }
        cx.add(new Step.Return(object.read(span), span));

        Program.Behaviour behaviour = cx.world.behaviour(type);
        behaviour.virtuals().forEach(method -> cx.use(method, span));
        behaviour.interfaces().forEach(table -> table.forEach(method -> cx.use(method, span)));
        for (Routine special : Arrays.asList(behaviour.dispose(), behaviour.toStr())) {
            if (special != null) {
                cx.use(special, span);
            }
        }
    }

    private static void initialiseFields(Context cx, ClassType type, Local object) {
        if (type.base() != null) {
            initialiseFields(cx, type.base(), object);
        }
        ClassDefinition definition = ClassDefinition.of(type);
        cx.scope = definition.scope.noting(cx.scope.dependent());
        cx.scope.declare(self(definition.decl.name()), new Symbol.Variable(object, cx));
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            Stmt.Variable written = definition.decl.fields().get(i);
            if (written.value() != null || written.length() != null) {
                Place place = new Place.OfField(object.read(written.span()), field);
                // In a session, the type that is written there may have come to mean another.
                cx.problems.attempt(() -> cx.add(new Step.Assign(
                        place,
                        Conversions.convert(cx, Variables.initialValue(cx, written), field.type()),
                        written.span())));
            }
        }
    }

    static void forwarding(Context cx, Routine target) {
        Span span = target.span();
        Term call = new Term.Call(target, forwarded(cx, target.type(), span), span);
        cx.add(call.type() == Primitive.VOID ? new Step.Evaluate(call) : new Step.Return(call, span));
    }

    /** Declares parameters, and answers the arguments that pass them on. */
    static List<Term> forwarded(Context cx, FunctionType type, Span span) {
        List<Term> arguments = new ArrayList<>();
        for (FunctionType.Parameter slot : type.parameters()) {
            Local local = cx.parameter(new Name("argument" + arguments.size(), span, true), slot);
            arguments.add(slot.ref() ? new Term.Reference(new Place.OfLocal(local), span) : local.read(span));
        }
        return arguments;
    }
}
