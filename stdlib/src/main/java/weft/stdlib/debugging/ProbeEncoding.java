package weft.stdlib.debugging;

import weft.jit.abi.LibraryName;

/** How an {@link Access}, its size and its site are packed into one argument of a probe. */
enum ProbeEncoding implements LibraryName.OfConstant {
    ACCESS_SIZE_SHIFT("rt.ACCESS_SIZE_SHIFT"),
    ACCESS_SITE_SHIFT("rt.ACCESS_SITE_SHIFT"),
    SITE_WIDTH("rt.SITE_WIDTH");

    private final String symbol;

    ProbeEncoding(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
