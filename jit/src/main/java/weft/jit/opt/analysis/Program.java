package weft.jit.opt.analysis;

import org.jspecify.annotations.Nullable;
import weft.jit.code.Datum;

/** What a pass may know about the symbols that its function names. */
public interface Program {
    /** What is known of a function. Inside a cycle of calls, that may be no more than its declaration says. */
    Summary summaryOf(String symbol);

    /** The datum with this symbol, if its contents are known and never change. */
    @Nullable
    Datum constant(String symbol);
}
