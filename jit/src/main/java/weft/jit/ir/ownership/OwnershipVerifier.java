package weft.jit.ir.ownership;

import java.util.function.Predicate;
import weft.jit.ir.Function;
import weft.jit.ir.Printer;

/**
 * Checks two things on every path through a function, unwinding included: that it gives up each count that it gets
 * exactly once ({@link Balance}), and that it uses a reference only while its object is sure to exist ({@link Uses}).
 * {@link Conventions} says which operations get and give up counts.
 */
public final class OwnershipVerifier {
    private OwnershipVerifier() {}

    /**
     * Throws {@link IllegalStateException}, with the function's text, at the first fault.
     *
     * @param function one that has passed {@link weft.jit.ir.Verifier}
     * @param stage what last changed the function, for the message
     * @param unwinds whether a call of the function with a symbol can end by unwinding
     */
    public static void verify(Function function, String stage, Predicate<String> unwinds) {
        Ledger empty = Ledger.emptyFor(function);
        if (!empty.hasReferences()) {
            return;
        }
        try {
            Edges edges = new Edges(unwinds);
            KnownNulls nulls = new KnownNulls(function, edges);
            Balance balance = Balance.check(function, empty, nulls, edges);
            Uses.check(function, balance, nulls);
        } catch (Miscount fault) {
            throw new IllegalStateException(
                    "after " + stage + ", " + fault.describe(Printer.namesIn(function)) + ":\n"
                            + Printer.print(function),
                    fault);
        }
    }
}
