package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers operators and conversions between numbers. */
final class Arithmetic {
    private final BodyLowering body;
    private final Builder code;

    Arithmetic(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Instruction unary(Term.Unary term) {
        Instruction value = body.terms.value(term.operand());
        body.at(term.span());
        return switch (term.operator()) {
            case NEGATE -> narrow(code.pure(term.type() == Primitive.F64 ? Op.FNEG : Op.NEG, value), term.type());
            case COMPLEMENT -> narrow(code.pure(Op.NOT, value), term.type());
            case NOT -> code.pure(Op.EQ, value, code.constant(0));
            case ADDRESS -> throw new IllegalStateException("an address is a term of its own");
        };
    }

    Instruction binary(Term.Binary term) {
        List<Term.Binary> chain = new ArrayList<>();
        Term first = term;
        while (first instanceof Term.Binary link) {
            chain.add(link);
            first = link.left();
        }
        // A reference that died while the other side ran could be equal to a new object at its address.
        boolean atOnce = first.type().counted() && Quiet.is(chain.getLast().right());
        Instruction value = body.places.container(first, atOnce);
        for (int i = chain.size() - 1; i >= 0; i--) {
            Term.Binary link = chain.get(i);
            Instruction right = body.terms.glimpse(link.right());
            body.at(link.span());
            Type type = link.left().type();
            value = type == Primitive.F64
                    ? floating(link.operator(), value, right)
                    : integer(link.operator(), Layouts.isUnsignedWord(type), value, right);
            value = narrow(value, link.type());
        }
        return value;
    }

    private Instruction integer(Operator operator, boolean unsigned, Instruction a, Instruction b) {
        if (operator == Operator.DIVIDE || operator == Operator.REMAINDER) {
            body.checks.divisor(b);
        }
        Op op =
                switch (operator) {
                    case ADD -> Op.ADD;
                    case SUBTRACT -> Op.SUB;
                    case MULTIPLY -> Op.MUL;
                    case DIVIDE -> unsigned ? Op.UDIV : Op.DIV;
                    case REMAINDER -> unsigned ? Op.UREM : Op.REM;
                    case SHIFT_LEFT -> Op.SHL;
                    case SHIFT_RIGHT -> unsigned ? Op.SHR : Op.SAR;
                    case BIT_AND -> Op.AND;
                    case BIT_OR -> Op.OR;
                    case BIT_XOR -> Op.XOR;
                    case EQUAL -> Op.EQ;
                    case NOT_EQUAL -> Op.NE;
                    case LESS, GREATER -> unsigned ? Op.ULT : Op.LT;
                    case LESS_EQUAL, GREATER_EQUAL -> unsigned ? Op.ULE : Op.LE;
                    case AND, OR -> throw new IllegalStateException(operator + " is a term of its own");
                };
        return apply(op, operator, a, b);
    }

    private Instruction floating(Operator operator, Instruction a, Instruction b) {
        Op op =
                switch (operator) {
                    case ADD -> Op.FADD;
                    case SUBTRACT -> Op.FSUB;
                    case MULTIPLY -> Op.FMUL;
                    case DIVIDE -> Op.FDIV;
                    case EQUAL -> Op.FEQ;
                    case NOT_EQUAL -> Op.FNE;
                    case LESS, GREATER -> Op.FLT;
                    case LESS_EQUAL, GREATER_EQUAL -> Op.FLE;
                    default -> throw new IllegalStateException("no instruction does " + operator + " on f64");
                };
        return apply(op, operator, a, b);
    }

    private Instruction apply(Op op, Operator operator, Instruction a, Instruction b) {
        boolean swapped = operator == Operator.GREATER || operator == Operator.GREATER_EQUAL;
        return swapped ? code.pure(op, b, a) : code.pure(op, a, b);
    }

    Instruction convert(Instruction value, Type from, Type to) {
        if (from == to) {
            return value;
        }
        if (to == Primitive.BOOL) {
            return code.pure(from == Primitive.F64 ? Op.FNE : Op.NE, value, body.terms.constant(from, 0));
        }
        if (to == Primitive.F64) {
            return code.pure(Layouts.isUnsignedWord(from) ? Op.UNSIGNED_TO_FLOAT : Op.SIGNED_TO_FLOAT, value);
        }
        if (from == Primitive.F64) {
            return saturate(value, to);
        }
        boolean fits = from.size() < to.size() && (Primitive.isSigned(to) || !Primitive.isSigned(from));
        return fits ? value : narrow(value, to);
    }

    private Instruction saturate(Instruction value, Type to) {
        boolean signed = Primitive.isSigned(to);
        Instruction whole = code.pure(signed ? Op.FLOAT_TO_SIGNED : Op.FLOAT_TO_UNSIGNED, value);
        int bits = Layouts.width(to).bytes() * Byte.SIZE;
        if (bits == Long.SIZE) {
            return whole;
        }
        Instruction most = code.constant((1L << (signed ? bits - 1 : bits)) - 1);
        whole = code.pure(Op.SELECT, code.pure(signed ? Op.LT : Op.ULT, most, whole), most, whole);
        if (!signed) {
            return whole;
        }
        Instruction least = code.constant(-1L << (bits - 1));
        return code.pure(Op.SELECT, code.pure(Op.LT, whole, least), least, whole);
    }

    private Instruction narrow(Instruction value, Type type) {
        return Primitive.isInteger(type) ? code.extend(value, Layouts.width(type)) : value;
    }

    /** Makes a proper value of a register in which code that is not ours has set only the type's own bits. */
    static Instruction fromForeign(Builder code, Instruction value, Type type) {
        Instruction extended = code.extend(value, Layouts.width(type));
        return type == Primitive.BOOL ? code.pure(Op.NE, extended, code.constant(0)) : extended;
    }
}
