package weft.jit.code;

/**
 * A C function. The linker defines {@code symbol} as an aligned word of data that holds the function's address.
 *
 * @param library the shared object to look in, or empty for the C and maths libraries
 * @param name the function's name in that library
 * @param answersFloat whether the result comes back in d0
 */
public record Import(String symbol, String library, String name, boolean answersFloat) {}
