package weft.jit.opt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.code.Datum;
import weft.jit.code.Relocation;
import weft.jit.ir.Function;
import weft.jit.ir.Verifier;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Summary;
import weft.jit.opt.inline.Summaries;
import weft.jit.opt.simplify.Simplification;

/** A program whose functions are given as they stand, with one constant: a table of 7 and the address of {@code g}. */
final class TextProgram implements Program {
    private final Map<String, Summary> summaries = new HashMap<>();

    TextProgram(List<Function> callees) {
        for (Function callee : callees) {
            summaries.put(callee.symbol(), Summaries.of(callee, this));
        }
    }

    @Override
    public Summary summaryOf(String symbol) {
        return summaries.getOrDefault(symbol, Summary.UNKNOWN);
    }

    @Override
    public @Nullable Datum constant(String symbol) {
        byte[] bytes = new byte[16];
        bytes[0] = 7;
        List<Relocation> relocations = List.of(Relocation.address(8, "g", 0));
        return symbol.equals("table") ? new Datum(symbol, bytes, 8, false, relocations, List.of()) : null;
    }

    /** Runs a pass as the driver does. */
    void apply(Pass pass, Function function) {
        if (pass.transform().run(function, this)) {
            function.tidy();
            Verifier.verify(function, pass.name());
            Simplification.run(function, this);
        }
        Verifier.verify(function, pass.name());
    }
}
