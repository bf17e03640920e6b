package weft.jit.arm64.isa;

import java.util.Optional;

/** Immediates. Each exists only if it encodes: {@code of} answers empty where a constructor would throw. */
public sealed interface Imm extends Operand {
    /** Which 16 bits of a register a wide move sets. */
    record U2(int bits) implements Imm {
        public U2 {
            Form.require(bits >>> 2 == 0, "2 unsigned bits");
        }
    }

    /** The left shift of an extended register. */
    record U3(int bits) implements Imm {
        public U3 {
            Form.require(bits >>> 3 == 0, "3 unsigned bits");
        }
    }

    /** The flags N, Z, C and V. */
    record U4(int bits) implements Imm {
        public U4 {
            Form.require(bits >>> 4 == 0, "4 unsigned bits");
        }
    }

    /** The operand of a conditional comparison. */
    record U5(int bits) implements Imm {
        public U5 {
            Form.require(bits >>> 5 == 0, "5 unsigned bits");
        }

        public static Optional<U5> of(long value) {
            return value >>> 5 == 0 ? Optional.of(new U5((int) value)) : Optional.empty();
        }
    }

    /** A bit position or a shift amount. */
    record U6(int bits) implements Imm {
        public U6 {
            Form.require(bits >>> 6 == 0, "6 unsigned bits");
        }
    }

    /** The payload of a wide move or a trap. */
    record U16(int bits) implements Imm {
        public U16 {
            Form.require(bits >>> 16 == 0, "16 unsigned bits");
        }
    }

    /** The operand of an addition: twelve bits, perhaps shifted left by twelve. */
    record Arithmetic(int bits) implements Imm {
        public Arithmetic {
            Form.require(bits >>> 13 == 0, "12 bits and a shift");
        }

        public static Optional<Arithmetic> of(long value) {
            if (value >>> 12 == 0) {
                return Optional.of(new Arithmetic((int) value));
            }
            return (value & ~0xfff000L) == 0
                    ? Optional.of(new Arithmetic(0x1000 | (int) (value >> 12)))
                    : Optional.empty();
        }

        public boolean isShifted() {
            return bits >= 0x1000;
        }

        public int value() {
            return isShifted() ? (bits & 0xfff) << 12 : bits;
        }
    }

    /** The operand of a logical operation: a rotated run of ones, repeated every 2, 4, 8, 16, 32 or 64 bits. */
    record Bitmask(long pattern) implements Imm {
        public Bitmask {
            Form.require(encode(pattern) >= 0, "a repeated, rotated run of ones");
        }

        /** For 32 bits, the upper half of {@code value} is ignored. */
        public static Optional<Bitmask> of(long value, Width width) {
            long pattern = width == Width.W64 ? value : value << 32 | (value & 0xffffffffL);
            return encode(pattern) < 0 ? Optional.empty() : Optional.of(new Bitmask(pattern));
        }

        public long value(Width width) {
            return width == Width.W64 ? pattern : pattern >>> 32;
        }

        boolean fits(Width width) {
            return width == Width.W64 || pattern == Long.rotateLeft(pattern, 32);
        }

        @Override
        public int bits() {
            return encode(pattern);
        }

        /** Answers N:immr:imms, or -1. */
        private static int encode(long pattern) {
            if (pattern == 0 || pattern == -1) {
                return -1;
            }
            // Rotate a run down to bit 0; the run and the gap above it then make one period.
            int rotation = Long.numberOfTrailingZeros(pattern & (pattern + 1)) & 63;
            long aligned = Long.rotateRight(pattern, rotation);
            int ones = Long.numberOfTrailingZeros(~aligned);
            int period = ones + Long.numberOfLeadingZeros(aligned);
            if (Long.rotateRight(pattern, period) != pattern) {
                return -1;
            }
            return (period >> 6) << 12 | (-rotation & (period - 1)) << 6 | ((-period << 1 | (ones - 1)) & 63);
        }

        static Bitmask decode(int bits) {
            int period = Integer.highestOneBit((bits >> 12) << 6 | (~bits & 63));
            int rotation = (bits >> 6) & 63;
            Form.require(period >= 2 && rotation < period, "a rotation within the period");
            long pattern = -1L >>> (63 - (bits & (period - 1)));
            for (int filled = period; filled < Long.SIZE; filled *= 2) {
                pattern |= pattern << filled;
            }
            return new Bitmask(Long.rotateRight(pattern, rotation));
        }
    }

    /** A double with a sign, three bits of exponent and four of fraction. Zero is not one. */
    record Float8(int bits) implements Imm {
        public Float8 {
            Form.require(bits >>> 8 == 0, "8 unsigned bits");
        }

        public static Optional<Float8> of(double value) {
            long raw = Double.doubleToRawLongBits(value);
            Float8 nearest = new Float8((int) ((raw >>> 63) << 7 | ((raw >> 48) & 0x7f)));
            return Double.doubleToRawLongBits(nearest.value()) == raw ? Optional.of(nearest) : Optional.empty();
        }

        public double value() {
            long exponent = (bits & 0x40) == 0 ? 0x4000 : 0x3fc0;
            return Double.longBitsToDouble((long) (bits >> 7) << 63 | (exponent | (bits & 0x3f)) << 48);
        }
    }

    /** An offset of 0 to 4095 times the size of the access. */
    record Scaled(int bits) implements Imm {
        public Scaled {
            Form.require(bits >>> 12 == 0, "12 unsigned bits");
        }

        public static Optional<Scaled> of(long bytes, Access access) {
            return (bytes & ~(0xfffL << access.scale())) == 0
                    ? Optional.of(new Scaled((int) bytes >> access.scale()))
                    : Optional.empty();
        }

        public int bytes(Access access) {
            return bits << access.scale();
        }
    }

    /** An offset of -64 to 63 times the size of one register of a pair. */
    record PairOffset(int bits) implements Imm {
        public PairOffset {
            Form.require(isSigned(bits, 7, 0), "7 signed bits");
        }

        public static Optional<PairOffset> of(long bytes, PairAccess access) {
            int scale = access.each().scale();
            return isSigned(bytes, 7, scale) ? Optional.of(new PairOffset((int) bytes >> scale)) : Optional.empty();
        }

        static PairOffset decode(int bits) {
            return new PairOffset(signExtend(bits, 7));
        }

        public int bytes(PairAccess access) {
            return bits << access.each().scale();
        }
    }

    /** An offset of -256 to 255 bytes. */
    record Unscaled(int bytes) implements Imm {
        public Unscaled {
            Form.require(fits(bytes), "an offset of 9 bits");
        }

        public static boolean fits(long bytes) {
            return isSigned(bytes, 9, 0);
        }

        public static Optional<Unscaled> of(long bytes) {
            return fits(bytes) ? Optional.of(new Unscaled((int) bytes)) : Optional.empty();
        }

        static Unscaled decode(int bits) {
            return new Unscaled(signExtend(bits, 9));
        }

        @Override
        public int bits() {
            return bytes;
        }
    }

    /** The reach of a test of one bit: 32 KiB each way. */
    record Offset14(int bytes) implements Imm {
        public Offset14 {
            Form.require(fits(bytes), "an offset of 14 bits");
        }

        public static boolean fits(long bytes) {
            return isSigned(bytes, 14, 2);
        }

        public static Optional<Offset14> of(long bytes) {
            return fits(bytes) ? Optional.of(new Offset14((int) bytes)) : Optional.empty();
        }

        static Offset14 decode(int bits) {
            return new Offset14(signExtend(bits, 14) << 2);
        }

        @Override
        public int bits() {
            return bytes >> 2;
        }
    }

    /** The reach of a conditional branch or a literal load: 1 MiB each way. */
    record Offset19(int bytes) implements Imm {
        public Offset19 {
            Form.require(fits(bytes), "an offset of 19 bits");
        }

        public static boolean fits(long bytes) {
            return isSigned(bytes, 19, 2);
        }

        public static Optional<Offset19> of(long bytes) {
            return fits(bytes) ? Optional.of(new Offset19((int) bytes)) : Optional.empty();
        }

        static Offset19 decode(int bits) {
            return new Offset19(signExtend(bits, 19) << 2);
        }

        @Override
        public int bits() {
            return bytes >> 2;
        }
    }

    /** The reach of a jump or a call: 128 MiB each way. */
    record Offset26(int bytes) implements Imm {
        public Offset26 {
            Form.require(fits(bytes), "an offset of 26 bits");
        }

        public static boolean fits(long bytes) {
            return isSigned(bytes, 26, 2);
        }

        public static Optional<Offset26> of(long bytes) {
            return fits(bytes) ? Optional.of(new Offset26((int) bytes)) : Optional.empty();
        }

        static Offset26 decode(int bits) {
            return new Offset26(signExtend(bits, 26) << 2);
        }

        @Override
        public int bits() {
            return bytes >> 2;
        }
    }

    /** The distance in bytes of adr, or in 4 KiB pages of adrp. Its two lowest bits are stored above the rest. */
    record Offset21(int units) implements Imm {
        public Offset21 {
            Form.require(isSigned(units, 21, 0), "an offset of 21 bits");
        }

        public static Optional<Offset21> of(long units) {
            return isSigned(units, 21, 0) ? Optional.of(new Offset21((int) units)) : Optional.empty();
        }

        static Offset21 decode(int bits) {
            return new Offset21(signExtend(bits, 19) << 2 | bits >> 19);
        }

        @Override
        public int bits() {
            return (units & 3) << 19 | ((units >> 2) & 0x7ffff);
        }
    }

    private static boolean isSigned(long value, int size, int scale) {
        long limit = 1L << (size + scale - 1);
        return value >= -limit && value < limit && (value & ((1L << scale) - 1)) == 0;
    }

    private static int signExtend(int bits, int size) {
        return bits << -size >> -size;
    }
}
