package weft.stdlib.debugging;

import weft.jit.abi.LibraryName;

/** What a probe says that the program does to memory. */
enum Access implements LibraryName.OfConstant {
    READ("rt.ACCESS_READ"),
    WRITE("rt.ACCESS_WRITE"),
    /** It passes the place by {@code ref}. */
    LEND("rt.ACCESS_LEND");

    private final String symbol;

    Access(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
