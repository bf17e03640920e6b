package weft.stdlib;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.jit.Compiler;
import weft.jit.abi.Abi;
import weft.jit.code.LayoutTable;
import weft.jit.code.ObjectCode;
import weft.jit.image.Image;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.types.Type;

class ImageTest {
    private static final SourceLoader NO_FILES = (_, path) -> {
        throw new IOException("no such file: " + path);
    };
    private static final Catalog CATALOG = new Catalog();
    private static final Compiler FRESH = StandardLibrary.compiler(
            new LibrarySources(LibrarySources::fromClassPath, NO_FILES),
            List.of(StandardLibrary.concurrency()),
            CATALOG,
            new Pipeline.Options(true, true));
    private static final ObjectCode CODE = FRESH.compileLibrary();
    private static final byte[] BYTES = Image.write(CODE, CATALOG, List.of(new Source("é.lx", "// ü", true)));

    @Test
    void theCodeComesBackAsItWasWritten() {
        ObjectCode read = new Image(BYTES).code();
        assertThat(read.imports()).isEqualTo(CODE.imports());
        assertThat(contents(read)).isEqualTo(contents(CODE));
    }

    @Test
    void theImageThatTheBuildMadeIsThatOfTheseSources() {
        assertThat(contents(StandardLibrary.code())).isEqualTo(contents(CODE));
    }

    @Test
    void aProgramCompilesAlikeAgainstTheImageAndAgainstTheLibraryItself() {
        Source program =
                new Source("a.lx", "var c = new Chan<str>(1); spawn c.send(f\"{[1.5]}\"); print(c.receive());", false);
        assertThat(contents(StandardLibrary.compiler(NO_FILES)
                        .compileScript(program)
                        .code()))
                .isEqualTo(contents(FRESH.compileScript(program).code()));
    }

    @Test
    void theRuntimePutsItsFieldsWhereCompiledCodeLooksForThem() {
        assertThat(LayoutTable.read(CODE))
                .containsEntry("rt.WORD", (long) Type.WORD)
                .containsEntry("rt.Header.type", 0L)
                .containsEntry("rt.Header.count", 8L)
                .containsEntry("rt.Header", (long) Abi.FIRST_FIELD.bytes)
                .containsEntry("rt.ArrayHeader.length", 16L)
                .containsEntry("rt.ArrayHeader", (long) Abi.ARRAY_ELEMENTS.bytes)
                .containsEntry("rt.ARRAY_DATA", (long) Abi.ARRAY_ELEMENTS.bytes)
                .containsEntry("rt.Context.limit", 0L);
    }

    @Test
    void noImageIsBuiltOfCodeOnTheWrongStack() {
        assertThatThrownBy(() -> compileWith("fn added() { rt.pop_segment(); }"))
                .hasMessageContaining("rt.pop_segment needs the system stack");
        assertThatThrownBy(() -> compileWith("@system_stack @unchecked fn added() { rt.poll(); }"))
                .hasMessageContaining("rt.leave_fiber needs a fiber's stack");
        assertThatThrownBy(() -> compileWith("@system_stack @unchecked fn added() { panic(\"no\"); }"))
                .hasMessageContaining("rt.unwind needs a fiber's stack");
    }

    private static void compileWith(String text) {
        Edition.compile(shelf ->
                List.of(StandardLibrary.concurrency(shelf), hooks -> hooks.library(new Source("a.lx", text, true))));
    }

    @Test
    void sourcesComeBackByName() {
        assertThat(new Image(BYTES).source("é.lx").orElseThrow().text()).isEqualTo("// ü");
        assertThat(new Image(BYTES).source("other.lx")).isEmpty();
    }

    /** The records compare their arrays by identity. */
    private static List<Object> contents(ObjectCode code) {
        List<Object> parts = new ArrayList<>();
        code.functions()
                .forEach(f -> parts.add(List.of(
                        f.symbol(),
                        Arrays.toString(f.words()),
                        f.relocations(),
                        f.frame(),
                        f.sites(),
                        f.lines(),
                        f.coldRanges(),
                        f.stackNeed(),
                        f.patchable())));
        code.data()
                .forEach(d -> parts.add(List.of(
                        d.symbol(),
                        Arrays.toString(d.bytes()),
                        d.alignment(),
                        d.writable(),
                        d.relocations(),
                        d.references())));
        return parts;
    }
}
