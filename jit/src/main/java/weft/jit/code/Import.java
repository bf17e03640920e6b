package weft.jit.code;

/**
 * A C function. The linker defines {@code symbol} as an aligned word of data that holds the function's address.
 *
 * @param library the shared object to look in, or empty for the C and maths libraries
 * @param name the function's name in that library
 * @param answersFloat whether the result comes back in d0
 * @param floatArguments where a call passes more doubles than there are registers for, bit n is set if argument n is
 *     one; otherwise 0. Another processor's convention needs this to put the stack in order.
 */
public record Import(String symbol, String library, String name, boolean answersFloat, long floatArguments) {
    public Import(String symbol, String library, String name, boolean answersFloat) {
        this(symbol, library, name, answersFloat, 0);
    }
}
