package weft.runtime.link;

import weft.jit.abi.LibraryName;

/** The runtime's constants that Java reads, apart from those that an enum of choices mirrors. */
public enum ExportedConstant implements LibraryName.OfConstant, LibraryName.Exported {
    BLANK_CONTEXT_BYTES("rt.BLANK_CONTEXT_BYTES"),
    DEADLOCK_TEXT("rt.DEADLOCK_TEXT"),
    REPORT_FRAMES("rt.REPORT_FRAMES");

    private final String symbol;

    ExportedConstant(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
