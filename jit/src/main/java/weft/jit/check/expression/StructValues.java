package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.ArgumentInference;
import weft.jit.check.call.ArgumentMatcher;
import weft.jit.check.call.Arguments;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Inference;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The rules for building structs and tuples. */
public final class StructValues {

    private final Types types;
    private final Routines routines;
    private final ClassTables classTables;
    private final ExpressionChecker expressions;
    private final ArgumentInference argumentInference;
    private final ArgumentMatcher argumentMatcher;
    private final Conversions conversions;

    public StructValues(
            Types types,
            Routines routines,
            ClassTables classTables,
            ExpressionChecker expressions,
            ArgumentInference argumentInference,
            ArgumentMatcher argumentMatcher,
            Conversions conversions) {
        this.types = types;
        this.routines = routines;
        this.classTables = classTables;
        this.expressions = expressions;
        this.argumentInference = argumentInference;
        this.argumentMatcher = argumentMatcher;
        this.conversions = conversions;
    }

    /** {@code Pair(7, "seven")}, whose type arguments come from the target or from the fields. */
    Term generic(FunctionContext cx, Symbol.Generic generic, List<Expr> given, @Nullable Type wanted, Span span) {
        Decl.Function outline = StructDefinition.outline((Decl.ClassDecl) generic.decl());
        String name = generic.name().text();
        Arguments matched = Arguments.of(name, outline, given, span);
        Inference inference = new Inference(types, generic.parameters(), generic.scope());
        if (wanted != null && Types.genericOf(wanted) == generic) {
            inference.give(Types.argumentsOf(wanted));
        }
        List<Expr> arguments = argumentInference
                .learn(cx, inference, ArgumentInference.slots(outline), matched)
                .written();
        Type type = types.instance(generic, inference.finish(null, null, name, span), span);
        return struct(cx, (StructType) type, arguments, span);
    }

    Term struct(FunctionContext cx, StructType type, List<Expr> given, Span span) {
        StructDefinition definition = StructDefinition.of(type);
        classTables.requireMethods(definition);
        Symbol.Function builder = definition.builder();
        Arguments arguments = Arguments.of(type.toString(), builder.decl(), given, span);
        for (int i = 0; i < given.size(); i++) {
            Stmt.Variable field = definition.decl.fields().get(arguments.parameter(i));
            Name name = new Name(
                    field.name().text(), given.get(i).span(), span.source().library());
            Methods.requireAccess(cx.scope(), name, field.annotations(), type);
        }
        Routine routine = routines.instance(builder, List.of(), span);
        List<Term> parts = argumentMatcher.of(cx, routine, builder.decl(), arguments, span);
        return arguments.evaluated(parts, ready -> new Term.MakeStruct(type, ready, span));
    }

    Term tuple(FunctionContext cx, Expr.Tuple tuple, @Nullable Type wanted) {
        if (tuple.parts().isEmpty()) {
            return Units.value(tuple.span());
        }
        List<Type> targets = Types.partsOfTuple(wanted, tuple.parts().size());
        List<Term> parts = new ArrayList<>();
        List<Type> found = new ArrayList<>();
        for (Expr written : tuple.parts()) {
            Type target = targets == null ? null : targets.get(parts.size());
            Term part = expressions.value(cx, written, target);
            Term converted =
                    target == null || couldLoseBits(part, target) ? null : conversions.tryConvert(cx, part, target);
            parts.add(converted == null ? part : converted);
            found.add(InitialValues.inferred(parts.getLast(), written.span()));
        }
        return new Term.MakeStruct(Types.tuple(found, tuple.span()), parts, tuple.span());
    }

    /**
     * The wanted type may be just that of the other side of an {@code ==} or a {@code ?:}, so a part is not truncated to
     * it. Storing, passing or returning the tuple does that. A tuple within has had the wanted type already.
     */
    private static boolean couldLoseBits(Term part, Type target) {
        if (!TypeRelations.isIntegral(target) || !TypeRelations.isIntegral(part.type())) {
            return part instanceof Term.MakeStruct;
        }
        return target.size() < part.type().size()
                && switch (Coercions.change(part, target)) {
                    case Term.Constant narrow -> part instanceof Term.Constant wide && narrow.bits() != wide.bits();
                    case Term.Convert narrow -> narrow.operand() == part;
                    default -> false;
                };
    }
}
