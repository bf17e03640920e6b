package weft.jit.ir;

/** Which way a branch is expected to go. The other way is a cold path. */
public enum Hint {
    NONE,
    LIKELY,
    UNLIKELY;

    public Hint inverted() {
        return switch (this) {
            case NONE -> NONE;
            case LIKELY -> UNLIKELY;
            case UNLIKELY -> LIKELY;
        };
    }
}
