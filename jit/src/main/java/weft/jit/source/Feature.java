package weft.jit.source;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A part of the language that only the library has, and only in a file that asks for it with {@code #feature}. */
public enum Feature {
    /** {@code extend T { methods }}. */
    EXTEND,
    /** {@code catch (...)}. */
    CATCH_ALL,
    /** Code that a constant condition rules out is not checked. */
    STATIC_IF,
    /** Casts and addresses that lose track of a count, or that make an enum of a number. */
    RAW_CASTS,
    /** A name in parentheses before {@code (}, {@code &}, {@code -} or {@code ~} is a cast. */
    PREFIX_CASTS,
    /** Private members may be used outside their class. */
    PRIVATE_ACCESS;

    public static @Nullable Feature spelt(String word) {
        for (Feature feature : values()) {
            if (feature.toString().equals(word)) {
                return feature;
            }
        }
        return null;
    }

    /** What to tell a source that uses this feature and does not have it. */
    public String help(Source source) {
        return source.library()
                ? "ask for it at the top of the file: #feature " + this
                : "only the library may do this, with its feature " + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
