package weft.repl.packaging;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.reflect.AccessFlag;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * javac leaves a switch on types, and a record's equals and hashCode, to be generated at their first use. The AOT cache
 * cannot keep that work, and it is a quarter of the time to compile a first script. This does it once, at build time:
 * each such call site becomes a call of a static method that means the same.
 */
public final class Prelinker {
    private static final int HIDDEN = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;

    private Prelinker() {}

    /** Rewrites each jar in place. The classes that they use must be on the class path. */
    public static void main(String[] jars) throws IOException {
        for (String jar : jars) {
            try (FileSystem contents = FileSystems.newFileSystem(Path.of(jar), Map.of("compressionMethod", "STORED"));
                    Stream<Path> files = Files.walk(contents.getPath("/"))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".class")).toList()) {
                    Files.write(file, prelink(Files.readAllBytes(file)));
                }
            }
        }
    }

    static byte[] prelink(byte[] classFile) {
        ClassModel model = ClassFile.of().parse(classFile);
        List<InvokeDynamicInstruction> sites = new ArrayList<>();
        CodeTransform redirect = (code, element) -> {
            if (element instanceof InvokeDynamicInstruction site && CallSites.isKnown(site)) {
                code.invokestatic(
                        model.thisClass().asSymbol(),
                        name(sites.size()),
                        site.typeSymbol(),
                        model.flags().has(AccessFlag.INTERFACE));
                sites.add(site);
            } else {
                code.with(element);
            }
        };
        ClassTransform define = ClassTransform.endHandler(type -> {
            for (int i = 0; i < sites.size(); i++) {
                InvokeDynamicInstruction site = sites.get(i);
                type.withMethodBody(name(i), site.typeSymbol(), HIDDEN, code -> CallSites.write(site, code));
            }
        });
        byte[] rewritten = ClassFile.of()
                .transformClass(
                        model, ClassTransform.transformingMethodBodies(redirect).andThen(define));
        return sites.isEmpty() ? classFile : rewritten;
    }

    private static String name(int site) {
        return "prelinked$" + site;
    }
}
