package weft.jit.lower.terms;

import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;

/** Lowers conversions, checked casts, and the tests of a class or for null. */
public final class Casts {
    private final Builder code;
    private final SymbolTable symbols;
    private final Positions positions;
    private final CallEmitter emitter;
    private final Checks checks;
    private final EnumForms forms;
    private final Evaluator terms;
    private final Arithmetic arithmetic;

    public Casts(
            Builder code,
            SymbolTable symbols,
            Positions positions,
            CallEmitter emitter,
            Checks checks,
            EnumForms forms,
            Evaluator terms,
            Arithmetic arithmetic) {
        this.code = code;
        this.symbols = symbols;
        this.positions = positions;
        this.emitter = emitter;
        this.checks = checks;
        this.forms = forms;
        this.terms = terms;
        this.arithmetic = arithmetic;
    }

    Operand convert(Term.Convert convert) {
        Term operand = convert.operand();
        if (convert.type().counted()) {
            return terms.evaluate(operand);
        }
        Instruction value = convert.type() == Primitive.BOOL
                ? terms.borrow(operand)
                : forms.pack(terms.evaluate(operand), operand.type()).value();
        value = convert.type() == Primitive.BOOL ? value : code.bits(value);
        return Operand.guaranteed(arithmetic.convert(value, operand.type(), convert.type()));
    }

    Operand downcast(Term.Downcast cast) {
        Operand operand = terms.evaluate(cast.operand());
        callWithClass(RuntimeFunction.CAST, operand.value(), cast.type(), cast);
        return operand;
    }

    Instruction isInstance(Term.IsInstance test) {
        return callWithClass(RuntimeFunction.IS_INSTANCE, terms.value(test.operand()), test.target(), test);
    }

    private Instruction callWithClass(RuntimeFunction function, Instruction object, ClassType type, Term term) {
        positions.at(term.span());
        return emitter.runtime(function, object, code.address(symbols.type(type)));
    }

    Operand nonNull(Term.NonNull term) {
        Operand operand = terms.evaluate(term.operand());
        checkNotNull(operand.values(), term);
        return operand;
    }

    List<Instruction> borrow(Term.NonNull term) {
        return checkNotNull(terms.borrowLeaves(term.operand()), term);
    }

    /** The first leaf is the reference, or the tag of an enum, which is zero if the enum is null. */
    private List<Instruction> checkNotNull(List<Instruction> leaves, Term.NonNull term) {
        positions.at(term.span());
        checks.notNull(leaves.getFirst());
        return leaves;
    }
}
