package weft.repl.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
    /** Every kind of site that is rewritten. */
    public record Sample(boolean flag, byte small, char letter, long whole, double real, Object any) {
        public static List<Object> observations() {
            List<Sample> samples = List.of(
                    new Sample(true, (byte) -1, 'a', 1L << 40, 0.0, "x"),
                    new Sample(true, (byte) -1, 'a', 1L << 40, -0.0, "x"),
                    new Sample(false, (byte) 0, 'b', 0, Double.NaN, null),
                    new Sample(false, (byte) 0, 'b', 0, Double.NaN, null),
                    new Sample(false, (byte) 0, 'b', 0, Double.NaN, 1));
            List<Object> seen = new ArrayList<>();
            for (Sample sample : samples) {
                seen.add(sample.hashCode());
                for (Object other : Arrays.asList(null, "x")) {
                    seen.add(sample.equals(other));
                }
                samples.forEach(other -> seen.add(sample.equals(other)));
            }
            for (Object value : Arrays.asList(
                    null, "", "x", CharBuffer.allocate(0), new int[0], 1, samples.getFirst(), samples.getLast())) {
                seen.add(classify(value));
            }
            for (Thread.State state :
                    Arrays.asList(null, Thread.State.NEW, Thread.State.BLOCKED, Thread.State.WAITING)) {
                seen.add(
                        switch (state) {
                            case BLOCKED -> "blocked";
                            case NEW -> "new";
                            case null, default -> "other";
                        });
            }
            return seen;
        }

        private static String classify(Object value) {
            return switch (value) {
                case null -> "null";
                case String text when text.isEmpty() -> "empty";
                case CharSequence _ -> "text";
                case int[] _ -> "array";
                case Sample(var _, var _, var _, var _, var _, String _) -> "named sample";
                default -> "other";
            };
        }
    }

    @TempDir
    Path folder;

    @Test
    void aPrelinkedJarBehavesAsItDidAndLinksNeitherKindOfSite() throws Exception {
        String entry = Sample.class.getName().replace('.', '/') + ".class";
        Path jar = folder.resolve("sample.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream in = Sample.class.getResourceAsStream("/" + entry)) {
            out.putNextEntry(new ZipEntry(entry));
            in.transferTo(out);
        }
        // The second time changes nothing, since an incremental build may meet a jar again.
        Prelinker.main(new String[] {jar.toString(), jar.toString()});
        try (ZipInputStream stream = new ZipInputStream(Files.newInputStream(jar))) {
            assertThat(stream.getNextEntry().getMethod()).isEqualTo(ZipEntry.STORED);
            assertThat(stream.getNextEntry()).isNull();
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
                InputStream in = loader.getResourceAsStream(entry)) {
            assertThat(loader.loadClass(Sample.class.getName())
                            .getMethod("observations")
                            .invoke(null))
                    .isEqualTo(Sample.observations());
            assertThat(dynamicCalls(in.readAllBytes()))
                    .contains("toString")
                    .doesNotContain("typeSwitch", "enumSwitch", "equals", "hashCode");
        }
    }

    private static List<String> dynamicCalls(byte[] classFile) {
        List<String> names = new ArrayList<>();
        for (MethodModel method : ClassFile.of().parse(classFile).methods()) {
            method.code().orElseThrow().forEach(element -> {
                if (element instanceof InvokeDynamicInstruction site) {
                    names.add(site.name().stringValue());
                }
            });
        }
        return names;
    }
}
