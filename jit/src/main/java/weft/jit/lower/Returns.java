package weft.jit.lower;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers the ways in which a routine answers. Those that have duties to do share one path out. */
final class Returns {
    private final BodyLowering body;
    private final Builder code;
    private final Type type;
    private final Variable result;
    private Scopes.@Nullable Exit exit;

    Returns(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
        type = body.routine.type().result();
        result = new Variable(Layouts.valueType(type));
    }

    void lower(Step.Return step) {
        Term term = step.value();
        body.at(step.span());
        if (term == null) {
            answer(code.constant(0));
            return;
        }
        Operand operand = body.terms.evaluate(term);
        body.at(step.span());
        Count own = countOfVariable(term);
        if (own == null || !body.scopes.leaveWith(own, () -> answer(operand.value()))) {
            answer(body.terms.take(operand, type));
        }
    }

    /** A variable that is returned is about to be released, so its count can go to the caller instead. */
    private @Nullable Count countOfVariable(Term term) {
        Local local = type.counted() ? Terms.localNamedBy(term) : null;
        if (local == null) {
            return null;
        }
        return switch (body.locals.locate(local)) {
            case Location.Fixed fixed -> fixed.count();
            case Location.Register register -> register.count();
            case Location.Memory _ -> null;
        };
    }

    /** Ends the body, all of whose duties have been done. */
    void finish() {
        if (type == Primitive.VOID) {
            answer(code.constant(0));
        } else if (body.routine.is(Routine.Trait.WORDS)) {
            answer(body.words.answer());
        } else {
            code.unreachable();
        }
        if (exit != null) {
            code.switchTo(exit.destination());
            emitReturn(code.read(result));
        }
    }

    private void answer(Instruction value) {
        if (body.scopes.depth() == 0) {
            emitReturn(value);
            return;
        }
        if (exit == null) {
            exit = new Scopes.Exit(0, code.newBlock(), type.counted() ? Count.inVariable(code, type, result) : null);
        }
        code.write(result, value);
        body.scopes.leave(exit);
    }

    private void emitReturn(Instruction value) {
        if (type == Primitive.VOID) {
            code.returnVoid();
        } else {
            code.returnValue(value);
        }
    }
}
