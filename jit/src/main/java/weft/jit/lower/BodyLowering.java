package weft.jit.lower;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Position;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;

/** The lowering of one routine. Statements, terms and places nest in each other, so their parts meet here. */
final class BodyLowering {
    final Program program;
    final Registry registry;
    final Routine routine;
    final Interruptions interruptions;
    final Scopes scopes;
    final Locals locals;
    final Globals globals;
    final Places places;
    final Checks checks;
    final Terms terms;
    final Arithmetic arithmetic;
    final Conditions conditions;
    final Calls calls;
    final Creations creations;
    final Intrinsics intrinsics;
    final Words words;
    final Steps steps;
    final Returns returns;
    private final Builder code;
    private @Nullable Span lastSpan;
    private Position lastPosition = Position.NONE;

    private BodyLowering(Program program, Registry registry, Routine routine) {
        this.program = program;
        this.registry = registry;
        this.routine = routine;
        code = new Builder(declare(routine));
        interruptions = new Interruptions(routine);
        scopes = new Scopes(this, code);
        locals = new Locals(this, code);
        globals = new Globals(this, code);
        places = new Places(this, code);
        checks = new Checks(this, code, routine);
        terms = new Terms(this, code);
        arithmetic = new Arithmetic(this, code);
        conditions = new Conditions(this, code);
        calls = new Calls(this, code);
        creations = new Creations(this, code);
        intrinsics = new Intrinsics(this, code);
        words = new Words(this, code);
        steps = new Steps(this, code);
        returns = new Returns(this, code);
    }

    static Function lower(Program program, Registry registry, Body body) {
        return new BodyLowering(program, registry, body.routine()).lower(body);
    }

    private Function lower(Body body) {
        code.setPosition(positionOf(routine.span()));
        code.function().setPosition(code.position());
        if (routine.is(Routine.Trait.NAKED)) {
            words.emitNaked(body.block());
            return code.finish();
        }
        if (hasReceiver(body)) {
            checks.assumeNotNull(code.parameter(0));
        }
        locals.bindParameters(body);
        steps.block(body.block());
        scopes.popTo(0);
        returns.finish();
        return code.finish();
    }

    /** Callers check the receiver of a class's or an array's method. A null string or enum is a value like another. */
    private static boolean hasReceiver(Body body) {
        if (body.parameters().isEmpty() || body.routine().is(Routine.Trait.CLOSURE)) {
            return false;
        }
        Local first = body.parameters().getFirst();
        return first.name().equals("self") && (first.type() instanceof ClassType || first.type() instanceof ArrayType);
    }

    private static Function declare(Routine routine) {
        Function function = new Function(
                routine.symbol(),
                Layouts.parameterTypes(routine),
                Layouts.resultType(routine.type().result()));
        for (Function.Flag flag : Function.Flag.values()) {
            if (has(routine, flag)) {
                function.flags().add(flag);
            }
        }
        Annotation naked = routine.annotation(Attribute.NAKED);
        if (naked != null && !naked.arguments().isEmpty()) {
            if (!(naked.arguments().getFirst() instanceof Expr.Int bytes)) {
                throw new CompileError(naked.arguments().getFirst().span(), "expected a number of bytes");
            }
            function.setNakedStackBytes(Math.toIntExact(bytes.value()));
        }
        return function;
    }

    private static boolean has(Routine routine, Function.Flag flag) {
        return switch (flag) {
            case UNCHECKED -> routine.is(Routine.Trait.UNCHECKED) || routine.is(Routine.Trait.NAKED);
            case INLINE -> routine.is(Routine.Trait.INLINE) && !has(routine, Function.Flag.NOINLINE);
            case NOINLINE ->
                routine.is(Routine.Trait.NOINLINE)
                        || routine.is(Routine.Trait.WORDS)
                        || routine.is(Routine.Trait.NAKED);
            case COLD -> routine.is(Routine.Trait.COLD);
            case RUNS_ONCE -> routine.is(Routine.Trait.ENTRY);
            case NORETURN -> routine.is(Routine.Trait.NORETURN);
            case NAKED -> routine.is(Routine.Trait.NAKED);
            case PATCHABLE -> routine.is(Routine.Trait.PATCHABLE);
        };
    }

    boolean inLibrary() {
        return routine.is(Routine.Trait.LIBRARY);
    }

    /** The builder, made ready for an allocation. */
    Builder guarded() {
        return scopes.guarded(interruptions.ofRuntimeCall());
    }

    /** Credits the instructions that follow to a place in the source. */
    void at(Span span) {
        // A default argument from the library is credited to the program's call, which is what the user can see.
        if (span.source().library() && !routine.span().source().library()) {
            return;
        }
        code.setPosition(positionOf(span));
    }

    private Position positionOf(Span span) {
        int line = span.line();
        if (lastSpan == null || lastSpan.source() != span.source() || lastPosition.line() != line) {
            lastSpan = span;
            boolean hidden = inLibrary() || routine.is(Routine.Trait.FORWARDS);
            lastPosition = new Position(span.source().name(), line, routine.shownSymbol(), hidden, null);
        }
        return lastPosition;
    }
}
