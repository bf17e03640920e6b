package weft.jit.lower;

import weft.jit.ir.Function;
import weft.jit.lower.layout.Scalars;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.types.Routine;

/** Makes the empty IR function for a routine, with its signature and its flags. */
final class Prototypes {
    private Prototypes() {}

    static Function of(Routine routine) {
        Function function = new Function(
                routine.symbol(),
                Scalars.parameterTypes(routine),
                Scalars.resultTypes(routine.type().result()));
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
}
