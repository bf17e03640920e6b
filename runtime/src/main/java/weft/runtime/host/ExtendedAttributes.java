package weft.runtime.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A file's extended attributes, its ACL among them. The JDK shows only those in the namespace {@code user}. */
final class ExtendedAttributes {
    private static final int XATTR_SIZE_MAX = 65536;

    private ExtendedAttributes() {}

    /** Answers whether {@code to} now has just those of {@code from}. It may have inherited an ACL from its folder. */
    static boolean copy(Path from, Path to) {
        try (Arena arena = Arena.ofConfined()) {
            long target = name(arena, to);
            Optional<Map<String, String>> wanted = read(arena, name(arena, from));
            if (wanted.isEmpty()) {
                return false;
            }
            for (String name : read(arena, target).orElse(Map.of()).keySet()) {
                NativeCall.libc("removexattr", target, bytes(arena, name));
            }
            wanted.get()
                    .forEach((name, value) -> NativeCall.libc(
                            "setxattr", target, bytes(arena, name), bytes(arena, value), value.length(), 0));
            return read(arena, target).equals(wanted);
        }
    }

    /** Names and values have a character for each byte. A file system that cannot list them has none. */
    private static Optional<Map<String, String>> read(Arena arena, long path) {
        MemorySegment buffer = arena.allocate(XATTR_SIZE_MAX);
        Map<String, String> attributes = new HashMap<>();
        long length = NativeCall.libc("listxattr", path, buffer.address(), XATTR_SIZE_MAX);
        for (String name : length <= 0 ? new String[0] : text(buffer, length).split("\0")) {
            length = NativeCall.libc("getxattr", path, bytes(arena, name), buffer.address(), XATTR_SIZE_MAX);
            if (length < 0) {
                return Optional.empty();
            }
            attributes.put(name, text(buffer, length));
        }
        return Optional.of(attributes);
    }

    private static long name(Arena arena, Path path) {
        byte[] encoded = path.toString().getBytes(Charset.forName(System.getProperty("native.encoding")));
        return bytes(arena, new String(encoded, ISO_8859_1));
    }

    private static long bytes(Arena arena, String text) {
        return arena.allocateFrom(text, ISO_8859_1).address();
    }

    private static String text(MemorySegment buffer, long length) {
        return new String(buffer.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE), ISO_8859_1);
    }
}
