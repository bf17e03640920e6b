package weft.jit.arm64.isa;

import java.util.Locale;

/** How mnemonics and operands are spelt. */
final class Syntax {
    private Syntax() {}

    static String line(String mnemonic, String... operands) {
        StringBuilder text = new StringBuilder(mnemonic);
        String separator = " ";
        for (String operand : operands) {
            if (!operand.isEmpty()) {
                text.append(separator).append(operand);
                separator = ", ";
            }
        }
        return text.toString();
    }

    static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String register(Width width, Gpr register) {
        String prefix = width == Width.W64 ? "x" : "w";
        return switch (register) {
            case X numbered -> prefix + numbered.bits();
            case Zr _ -> prefix + "zr";
            case Sp _ -> width == Width.W64 ? "sp" : "wsp";
        };
    }

    static String x(Gpr register) {
        return register(Width.W64, register);
    }

    static String w(Gpr register) {
        return register(Width.W32, register);
    }

    static String d(V register) {
        return "d" + register.bits();
    }

    /** Decimal while it is likely to be a quantity, hexadecimal beyond. */
    static String number(long value) {
        return value > -65536 && value < 65536 ? "#" + value : hex(value);
    }

    static String number(Imm imm) {
        return number(imm.bits());
    }

    static String hex(long value) {
        return "#0x" + Long.toHexString(value);
    }
}
