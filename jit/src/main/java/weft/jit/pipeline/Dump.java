package weft.jit.pipeline;

import weft.jit.ir.Function;
import weft.jit.ir.Printer;
import weft.jit.ir.Remarks;

/** Keeps the text of one function after one step, under that step's remarks. */
final class Dump implements PassListener {
    private final String symbol;
    private final String wanted;
    private String text = "";

    Dump(String symbol, String wanted) {
        this.symbol = symbol;
        this.wanted = wanted;
    }

    String text() {
        return text;
    }

    @Override
    public boolean wantsRemarks(String step, Function function) {
        return step.equals(wanted) && function.symbol().equals(symbol);
    }

    @Override
    public void after(String step, Function function, long nanoseconds) {
        if (wantsRemarks(step, function)) {
            Remarks remarks = function.remarks();
            text = (remarks == null ? "" : remarks.asComments()) + Printer.print(function);
        }
    }
}
