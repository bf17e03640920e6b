package weft.jit.arm64.isa;

/** The layout of one kind of instruction: which bits are fixed, and where each operand goes. */
final class Form {
    private final int fixedMask;
    private final int fixedBits;
    private final int[] fields;

    /**
     * @param pattern the word from bit 31 down: 0 and 1 are fixed, a letter marks a bit of an operand, spaces are ignored
     * @param operands the letter of each component of the record, in order
     */
    Form(String pattern, String operands) {
        fields = new int[operands.length()];
        int mask = 0;
        int bits = 0;
        int position = Integer.SIZE;
        for (int i = 0; i < pattern.length(); i++) {
            char symbol = pattern.charAt(i);
            if (symbol == '0' || symbol == '1') {
                mask |= 1 << --position;
                bits |= (symbol - '0') << position;
            } else if (symbol != ' ') {
                fields[operands.indexOf(symbol)] |= 1 << --position;
            }
        }
        require(position == 0, "a pattern has 32 bits");
        fixedMask = mask;
        fixedBits = bits;
    }

    int pack(Operand... operands) {
        int word = fixedBits;
        for (int i = 0; i < fields.length; i++) {
            word |= scatter(operands[i].bits(), fields[i]);
        }
        return word;
    }

    /** Most fields are one run of bits, where a shift is far cheaper in a cold JVM than the general case. */
    private static int scatter(int bits, int field) {
        int lowest = field & -field;
        return ((field + lowest) & field) == 0 ? (bits * lowest) & field : Integer.expand(bits, field);
    }

    boolean matches(int word) {
        return (word & fixedMask) == fixedBits;
    }

    int operandCount() {
        return fields.length;
    }

    /** The bits of the word that an operand occupies. */
    int field(int operand) {
        return fields[operand];
    }

    int fixedBits() {
        return fixedBits;
    }

    static void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException("not encodable: " + rule);
        }
    }
}
