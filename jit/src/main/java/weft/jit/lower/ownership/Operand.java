package weft.jit.lower.ownership;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Instruction;

/**
 * A term's value, as one word for each of {@linkplain weft.jit.lower.layout.Scalars#leaves its leaves}. Its references
 * stay alive at least until the end of the statement.
 *
 * @param guaranteed whether they stay alive until the end of the current block, with no counts of their own
 */
public record Operand(List<Word> words, boolean guaranteed) {
    /** @param owned the temporary that keeps it alive, which its last user may consume; null if it is borrowed */
    public record Word(Instruction value, @Nullable OwnedReference owned) {}

    /**
     * A number, a constant, or a reference that is borrowed from an owner which cannot change and outlives the block.
     */
    public static Operand guaranteed(Instruction value) {
        return new Operand(List.of(new Word(value, null)), true);
    }

    /** A value that has no counts of its own. */
    public static Operand borrowed(List<Instruction> values, boolean guaranteed) {
        List<Word> words = new ArrayList<>(values.size());
        for (Instruction value : values) {
            words.add(new Word(value, null));
        }
        return new Operand(words, guaranteed);
    }

    /** Of a value that has one leaf. */
    public Word word() {
        if (words.size() != 1) {
            throw new IllegalStateException("expected one leaf, found " + words.size());
        }
        return words.getFirst();
    }

    /** Of a value that has one leaf. */
    public Instruction value() {
        return word().value();
    }

    public List<Instruction> values() {
        List<Instruction> values = new ArrayList<>(words.size());
        for (Word word : words) {
            values.add(word.value());
        }
        return values;
    }

    /** The counts that it has, in the order of its leaves. */
    public List<OwnedReference> owned() {
        List<OwnedReference> owned = new ArrayList<>(words.size());
        for (Word word : words) {
            if (word.owned() != null) {
                owned.add(word.owned());
            }
        }
        return owned;
    }
}
