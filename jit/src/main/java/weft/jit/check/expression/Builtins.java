package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.ArgumentMatcher;
import weft.jit.check.call.CallTargets;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Labels;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Builtin;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Comparability;
import weft.jit.check.typing.ConstantEvaluator;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Units;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.ConstantArgument;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules for calls of a {@link Builtin}, and for instructions defined by {@code #opcode}. */
public final class Builtins {
    private static final int BRANCH = 0x14000000;
    private static final int BRANCH_AND_LINK = 0x94000000;

    private final ConstantEvaluator constants;
    private final ExpressionChecker expressions;
    private final ArgumentMatcher argumentMatcher;
    private final CallTargets callTargets;
    private final Printing printing;
    private final Comparability comparability;
    private final DerivedOperators derived;

    public Builtins(
            ConstantEvaluator constants,
            ExpressionChecker expressions,
            ArgumentMatcher argumentMatcher,
            CallTargets callTargets,
            Printing printing,
            Comparability comparability,
            Operators operators) {
        this.constants = constants;
        this.expressions = expressions;
        this.argumentMatcher = argumentMatcher;
        this.callTargets = callTargets;
        this.printing = printing;
        this.comparability = comparability;
        this.derived = operators.derived();
    }

    Term call(FunctionContext cx, Meaning.BuiltIn callee, List<Expr> arguments, Span span) {
        Builtin builtin = callee.builtin();
        List<Type> typeArguments = Units.held(callee.typeArguments());
        return switch (builtin) {
            case PRINT -> printing.line(cx, RuntimeFunction.PRINT_LINE, arguments, span);
            case EPRINT -> printing.line(cx, RuntimeFunction.EPRINT_LINE, arguments, span);
            case CALLP -> callAddress(cx, arguments, true, Primitive.I64, span);
            case CALL_CODE ->
                callAddress(
                        cx,
                        arguments,
                        false,
                        typeArguments.isEmpty() ? Primitive.VOID : Units.argument(typeArguments.getFirst()),
                        span);
            case EMIT -> word(cx, Constants.integer(only(cx, builtin, arguments, span), span), null, span);
            case EMIT_CALL -> word(cx, BRANCH_AND_LINK, named(cx, arguments, span), span);
            case EMIT_JUMP -> word(cx, BRANCH, named(cx, arguments, span), span);
            case CODE_OF -> new Term.Entry(named(cx, arguments, span), false, span);
            case IS_DECLARED -> {
                Name name = new Name(((Term.Text) only(cx, builtin, arguments, span)).value(), span, true);
                yield Constants.of(cx.scope().find(name) != null, span);
            }
            case SAME_TYPE -> Constants.of(typeArguments.get(0).equals(typeArguments.get(1)), span);
            case IS_COUNTED ->
                Constants.of(
                        typeArguments.getFirst().counted()
                                || typeArguments.getFirst().isInline(),
                        span);
            case HOLDS_REFERENCES -> Constants.of(held(callee).holdsReferences(), span);
            case IS_STRUCT -> Constants.of(held(callee).isInline(), span);
            case IS_ORDERED -> Constants.of(comparability.unorderedPart(held(callee)) == null, span);
            case HAS_METHOD -> {
                String name = ((Term.Text) only(cx, builtin, arguments, span)).value();
                yield Constants.of(comparability.defines(held(callee), name), span);
            }
            case HAS_OWN_HASH -> Constants.of(comparability.hasOwnHash(held(callee), span), span);
            case COMPARES_AS_WORDS -> Constants.of(comparability.comparesAsWords(held(callee)), span);
            case COMPARES_BY_PARTS -> Constants.of(comparability.comparesByParts(held(callee)), span);
            case PARTS_EQUAL ->
                derived.variantsEqual(
                        cx,
                        expressions.value(cx, arguments.get(0), null),
                        expressions.value(cx, arguments.get(1), null),
                        span);
            case HASH_PARTS -> derived.hash(cx, only(cx, builtin, arguments, span), span);
            case IS_OBJECT -> Constants.of(typeArguments.getFirst() instanceof ClassType type && type.counted(), span);
            case IS_ENUM -> Constants.of(typeArguments.getFirst() instanceof EnumType, span);
            case IS_INTEGER -> Constants.of(Primitive.isInteger(typeArguments.getFirst()), span);
            case IS_SIGNED -> Constants.of(Primitive.isSigned(typeArguments.getFirst()), span);
            case SIZE_OF -> Constants.of(typeArguments.getFirst().size(), span);
            case STRUCT_SIZE -> Constants.of(((ClassType) typeArguments.getFirst()).instanceSize(), span);
            case OFFSET_OF -> {
                String name = ((Term.Text) only(cx, builtin, arguments, span)).value();
                Field field = ((ClassType) typeArguments.getFirst()).field(name);
                if (field == null) {
                    throw new CompileError(span, typeArguments.getFirst() + " has no field " + name);
                }
                yield Constants.of(field.offset(), span);
            }
            case ABI -> Constants.of(Abi.valueOf(((Term.Text) only(cx, builtin, arguments, span)).value()).bytes, span);
            case COMPILE_ERROR ->
                throw new CompileError(span, ((Term.Text) only(cx, builtin, arguments, span)).value());
            case WIDENED, OPTION_OR_BOOL ->
                throw new CompileError(span, builtin.spelling + " is a type, not a function");
        };
    }

    private static Type held(Meaning.BuiltIn question) {
        return Units.held(question.typeArguments().getFirst());
    }

    private Term only(FunctionContext cx, Builtin builtin, List<Expr> arguments, Span span) {
        ArgumentMatcher.requireCount(builtin.spelling, 1, arguments.size(), span);
        return expressions.value(cx, arguments.getFirst(), null);
    }

    private Routine named(FunctionContext cx, List<Expr> arguments, Span span) {
        if (arguments.size() == 1
                && expressions.meaning(cx, arguments.getFirst(), null) instanceof Meaning.Callable callable) {
            return callTargets.routine(cx, callable.function(), callable.typeArguments(), span);
        }
        throw new CompileError(span, "expected the name of a function");
    }

    private Term callAddress(FunctionContext cx, List<Expr> arguments, boolean foreign, Type result, Span span) {
        if (arguments.isEmpty()) {
            throw new CompileError(span, "expected an address to call");
        }
        Term address = expressions.as(cx, arguments.getFirst(), Primitive.UPTR);
        List<Term> terms = new ArrayList<>();
        for (Expr argument : arguments.subList(1, arguments.size())) {
            terms.add(foreign ? argumentMatcher.foreign(cx, argument) : expressions.value(cx, argument, null));
        }
        return new Term.CallAddress(address, terms, foreign, result, span);
    }

    Term instruction(FunctionContext cx, Symbol.Opcode opcode, List<Expr> arguments, Span span) {
        Decl.Opcode decl = opcode.decl();
        int count = decl.parameters().size();
        ArgumentMatcher.requireCount(decl.name().text(), count, arguments.size(), span);
        long[] operands = new long[count];
        boolean usesLabel = false;
        for (int i = 0; i < count; i++) {
            Expr argument = arguments.get(i);
            if (argument instanceof Expr.Label) {
                usesLabel = true;
            } else {
                operands[i] = Constants.integer(expressions.value(cx, argument, null), argument.span());
            }
        }
        Scope scope = opcode.scope().reportingTo(cx.scope().listener());
        Labels.Encoder encoder = distances -> {
            for (int i = 0; i < count; i++) {
                long value = arguments.get(i) instanceof Expr.Label label
                        ? distances.applyAsLong(label.name())
                        : operands[i];
                scope.declare(decl.parameters().get(i), new Symbol.TypeArgument(new ConstantArgument(value)));
            }
            return word(cx, constants.integer(scope, decl.word()), null, span);
        };
        if (!usesLabel) {
            return encoder.apply(_ -> 0);
        }
        noteWord(cx, span);
        return cx.labels().use(encoder, span);
    }

    public static void label(FunctionContext cx, Stmt.Label label) {
        requireNamedFunction(cx, "a label can stand", label.span());
        cx.add(cx.labels().define(label.name()));
    }

    private static Term word(FunctionContext cx, long word, @Nullable Routine target, Span span) {
        if (word != (int) word && word >>> Integer.SIZE != 0) {
            throw new CompileError(span, "an instruction has 32 bits, and 0x" + Long.toHexString(word) + " has more");
        }
        noteWord(cx, span);
        return new Term.Word((int) word, target, span);
    }

    private static void noteWord(FunctionContext cx, Span span) {
        requireNamedFunction(cx, "instructions can be emitted", span);
        cx.markEmitsWords();
    }

    private static void requireNamedFunction(FunctionContext cx, String what, Span span) {
        if (!cx.isNamedFunction()) {
            throw new CompileError(span, what + " only in a named function");
        }
    }
}
