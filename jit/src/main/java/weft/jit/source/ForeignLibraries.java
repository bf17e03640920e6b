package weft.jit.source;

import org.jspecify.annotations.Nullable;

/** Knows which C functions an {@code extern} can bind. The compiler opens no library of its own. */
public interface ForeignLibraries {
    /** Takes every function on trust, and leaves the question to the linker. */
    ForeignLibraries TRUSTED = new ForeignLibraries() {
        @Override
        public @Nullable String whyMissing(String library, String function) {
            return null;
        }
    };

    /**
     * Null if the function exists; else the reason, in a user's words.
     *
     * @param library empty for the C and maths libraries
     */
    @Nullable
    String whyMissing(String library, String function);
}
