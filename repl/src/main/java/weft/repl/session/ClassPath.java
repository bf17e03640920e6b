package weft.repl.session;

/** Weft's own jars. The JVM opens each when it first needs it, and gives up on it for good if that fails. */
public final class ClassPath {
    private ClassPath() {}

    /** Opens them all now, so that a session still finds its classes once a program has used up the descriptors. */
    public static void open() {
        // Looking for a resource that no jar has makes the class loader open every one.
        var _ = ClassLoader.getSystemResource("in no jar");
    }
}
