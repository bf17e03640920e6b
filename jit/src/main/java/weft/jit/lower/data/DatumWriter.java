package weft.jit.lower.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.jit.code.Datum;
import weft.jit.code.Relocation;
import weft.jit.types.Type;

/** Lays out the bytes and addresses of one datum. */
final class DatumWriter {
    private final String symbol;
    private final List<Relocation> relocations = new ArrayList<>();
    private byte[] bytes = new byte[0];

    DatumWriter(String symbol) {
        this.symbol = symbol;
    }

    /** Adds zeroed room, rounded up to whole words, and answers its offset. */
    int reserve(int size) {
        int offset = bytes.length;
        bytes = Arrays.copyOf(bytes, offset + ((size + Type.WORD - 1) & -Type.WORD));
        return offset;
    }

    void number(int offset, int size, long value) {
        for (int i = 0; i < size; i++) {
            bytes[offset + i] = (byte) (value >> (Byte.SIZE * i));
        }
    }

    void bytes(int offset, byte[] content) {
        System.arraycopy(content, 0, bytes, offset, content.length);
    }

    void address(int offset, String target) {
        relocations.add(Relocation.address(offset, target, 0));
    }

    /** Stores the address of another part of this datum. */
    void link(int offset, int part) {
        relocations.add(Relocation.address(offset, symbol, part));
    }

    Datum constant() {
        return new Datum(symbol, bytes, Type.WORD, false, relocations, List.of());
    }

    Datum variable(List<Integer> references) {
        return new Datum(symbol, bytes, Type.WORD, true, relocations, references);
    }
}
