package weft.stdlib;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import weft.jit.source.CompileError;

/**
 * The build step that compiles the runtime and the library. Its first argument is the folder of classes to add the image
 * to. With a second, it builds the observed library instead.
 */
public final class ImageBuilder {
    private ImageBuilder() {}

    public static void main(String[] arguments) throws IOException {
        boolean observed = arguments.length > 1;
        Path image = Path.of(arguments[0], "weft", "stdlib", observed ? ObservedLibrary.IMAGE : StandardLibrary.IMAGE);
        Files.deleteIfExists(image);
        Path partial = image.resolveSibling(image.getFileName() + ".partial");
        try {
            Files.write(partial, Edition.compile(observed ? ObservedLibrary.RECIPE : StandardLibrary.RECIPE));
        } catch (CompileError error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
        Files.move(partial, image, StandardCopyOption.ATOMIC_MOVE);
    }
}
