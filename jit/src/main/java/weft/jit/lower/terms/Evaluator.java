package weft.jit.lower.terms;

import java.util.List;
import weft.jit.ir.Instruction;
import weft.jit.lower.ownership.Operand;
import weft.jit.tree.Term;

/** How the parts of lowering evaluate the terms inside what they lower. */
public interface Evaluator {
    /** A term of any type, with what is known of its lifetime. */
    Operand evaluate(Term term);

    /** The term's leaves, which stay alive only until the next call, check or release, and so may need no counts. */
    List<Instruction> borrowLeaves(Term term);

    /** Likewise its first leaf: its only one, or an enum's tag. */
    default Instruction borrow(Term term) {
        return borrowLeaves(term).getFirst();
    }

    /** The term's one leaf, which stays alive until the end of the statement. */
    default Instruction value(Term term) {
        return evaluate(term).value();
    }

    /** @param usedAtOnce whether the value's last use comes before the next call, check or release */
    default Instruction operand(Term term, boolean usedAtOnce) {
        return usedAtOnce ? borrow(term) : value(term);
    }
}
