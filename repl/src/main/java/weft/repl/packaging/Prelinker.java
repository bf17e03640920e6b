package weft.repl.packaging;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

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
            Path rewritten = Path.of(jar + ".new");
            try (ZipFile in = new ZipFile(jar);
                    ZipOutputStream out =
                            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(rewritten)))) {
                for (ZipEntry entry : Collections.list(in.entries())) {
                    byte[] bytes = in.getInputStream(entry).readAllBytes();
                    store(out, entry, entry.getName().endsWith(".class") ? prelink(bytes) : bytes);
                }
            }
            Files.move(rewritten, Path.of(jar), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Without compression, for a quick start. A reader of streams then needs the size and the sum before the data. */
    private static void store(ZipOutputStream out, ZipEntry original, byte[] bytes) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        ZipEntry entry = new ZipEntry(original.getName());
        entry.setTime(original.getTime());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(sum.getValue());
        out.putNextEntry(entry);
        out.write(bytes);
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
