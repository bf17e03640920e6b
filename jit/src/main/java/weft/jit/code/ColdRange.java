package weft.jit.code;

/** Code from {@code start} up to {@code end} that seldom runs, and is laid out after the rest. */
public record ColdRange(int start, int end, Purpose purpose) {
    /** Why the code is there. */
    public enum Purpose {
        STACK_CHECK("stack check"),
        LOOP_CHECK("loop check"),
        BOUNDS("bounds"),
        NULL("null reference"),
        DIVISION("division by zero"),
        PANIC("panic"),
        ALLOCATION("allocation"),
        COUNTING("reference count"),
        CLEAN_UP("clean-up"),
        UNLIKELY("unlikely");

        private final String label;

        Purpose(String label) {
            this.label = label;
        }

        /** The words that a listing shows above the code. */
        public String label() {
            return label;
        }
    }
}
