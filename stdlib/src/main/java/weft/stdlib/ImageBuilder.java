package weft.stdlib;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import weft.jit.source.CompileError;

/** The build step that compiles the runtime and the library. Its argument is the folder of classes to add the image to. */
public final class ImageBuilder {
    private ImageBuilder() {}

    public static void main(String[] arguments) throws IOException {
        Path image = Path.of(arguments[0], "weft", "stdlib", StandardLibrary.IMAGE);
        Files.deleteIfExists(image);
        Path partial = image.resolveSibling(StandardLibrary.IMAGE + ".partial");
        try {
            Files.write(partial, StandardLibrary.compileImage());
        } catch (CompileError error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
        Files.move(partial, image, StandardCopyOption.ATOMIC_MOVE);
    }
}
