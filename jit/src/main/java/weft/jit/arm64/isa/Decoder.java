package weft.jit.arm64.isa;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns words back into records, by reading each record's {@link Form} the other way. */
public final class Decoder {
    private static final List<Kind> KINDS = findKinds();

    private Decoder() {}

    /** Empty if the word is not an instruction that this package describes. */
    public static Optional<Insn> decode(int word) {
        for (Kind kind : KINDS) {
            Insn insn = kind.form().matches(word) ? kind.read(word) : null;
            if (insn != null) {
                return Optional.of(insn);
            }
        }
        return Optional.empty();
    }

    static List<Kind> kinds() {
        return KINDS;
    }

    private static List<Kind> findKinds() {
        List<Kind> kinds = new ArrayList<>();
        for (Class<?> family : Insn.class.getPermittedSubclasses()) {
            for (Class<?> type : family.getPermittedSubclasses()) {
                try {
                    kinds.add(new Kind((Form) type.getDeclaredField("FORM").get(null), type.getConstructors()[0]));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(type + " has no FORM", e);
                }
            }
        }
        return List.copyOf(kinds);
    }

    /** One record type and its layout. */
    record Kind(Form form, Constructor<?> constructor) {
        /** Null if an operand, or the combination of them, is reserved. */
        @Nullable
        Insn read(int word) {
            Class<?>[] types = constructor.getParameterTypes();
            Object[] operands = new Object[types.length];
            try {
                for (int i = 0; i < types.length; i++) {
                    operands[i] = operand(types[i], word, form.field(i));
                }
                return (Insn) constructor.newInstance(operands);
            } catch (IllegalArgumentException | InvocationTargetException reserved) {
                return null;
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot construct " + constructor, e);
            }
        }
    }

    private static Operand operand(Class<?> type, int word, int field) {
        int bits = Integer.compress(word, field);
        if (type == Transferred.class) {
            // Bit 26 tells the two register files apart in every load and store.
            return operand((word & 1 << 26) == 0 ? GprOrZr.class : V.class, word, field);
        } else if (type == GprOrSp.class) {
            return bits == Sp.SP.bits() ? Sp.SP : X.of(bits);
        } else if (type == GprOrZr.class) {
            return bits == Zr.ZR.bits() ? Zr.ZR : X.of(bits);
        } else if (!type.isEnum()) {
            return immediate(type.getSimpleName(), bits);
        }
        for (Object constant : type.getEnumConstants()) {
            if (constant instanceof Operand operand && Integer.expand(operand.bits(), field) == (word & field)) {
                return operand;
            }
        }
        throw new IllegalArgumentException("reserved");
    }

    private static Imm immediate(String type, int bits) {
        return switch (type) {
            case "U2" -> new Imm.U2(bits);
            case "U3" -> new Imm.U3(bits);
            case "U4" -> new Imm.U4(bits);
            case "U5" -> new Imm.U5(bits);
            case "U6" -> new Imm.U6(bits);
            case "U16" -> new Imm.U16(bits);
            case "Arithmetic" -> new Imm.Arithmetic(bits);
            case "Bitmask" -> Imm.Bitmask.decode(bits);
            case "Float8" -> new Imm.Float8(bits);
            case "Scaled" -> new Imm.Scaled(bits);
            case "PairOffset" -> Imm.PairOffset.decode(bits);
            case "Unscaled" -> Imm.Unscaled.decode(bits);
            case "Offset14" -> Imm.Offset14.decode(bits);
            case "Offset19" -> Imm.Offset19.decode(bits);
            case "Offset21" -> Imm.Offset21.decode(bits);
            case "Offset26" -> Imm.Offset26.decode(bits);
            default -> throw new LinkageError("no decoder for the immediate " + type);
        };
    }
}
