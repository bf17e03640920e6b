package weft.jit.code;

/** A field at {@code offset} that the linker fills in from the address of {@code symbol} plus {@code addend}. */
public record Relocation(int offset, Kind kind, String symbol, long addend) {
    /** A word of data that holds the address of {@code symbol} plus {@code addend}. */
    public static Relocation address(int offset, String symbol, long addend) {
        return new Relocation(offset, Kind.ADDRESS, symbol, addend);
    }

    /** The field to fill in. {@link #ADDRESS} is used in data only, and the others in code only. */
    public enum Kind {
        /** A whole little-endian 64-bit word. */
        ADDRESS,
        /** The target of a {@code b} or {@code bl}, within 128 MiB. */
        BRANCH,
        /** The 4 KiB page of an {@code adrp}, within 4 GiB. The symbol may name a function. */
        PAGE,
        /** The offset within that page, in an {@code add} or in a load or store, which scales it by its size. */
        PAGE_OFFSET;

        /**
         * Answers the instruction {@code word}, which runs at {@code place}, made to refer to {@code target}.
         *
         * @throws IllegalArgumentException if the instruction cannot reach the target
         */
        public int patch(int word, long place, long target) {
            return switch (this) {
                case ADDRESS -> throw new IllegalArgumentException("an address is not an instruction field");
                case BRANCH -> word | signedField((target - place) >> 2, 26);
                case PAGE -> {
                    int pages = signedField((target >> 12) - (place >> 12), 21);
                    yield word | (pages & 3) << 29 | (pages >>> 2) << 5;
                }
                case PAGE_OFFSET -> {
                    boolean accessesMemory = (word & 0x3b000000) == 0x39000000;
                    int scale = accessesMemory ? word >>> 30 : 0;
                    if (Long.numberOfTrailingZeros(target) < scale) {
                        throw new IllegalArgumentException("a load or store of a symbol is misaligned");
                    }
                    yield word | ((int) (target & 0xfff) >> scale) << 10;
                }
            };
        }

        private static int signedField(long value, int bits) {
            if (value >> (bits - 1) != value >> 63) {
                throw new IllegalArgumentException("a symbol is out of its instruction's reach");
            }
            return (int) value & ((1 << bits) - 1);
        }
    }
}
