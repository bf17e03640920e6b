package weft.stdlib;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.jit.pipeline.Catalog;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Source;

/** The library's build refuses lx that differs from what Java expects. */
class LibraryNamesTest {
    @Test
    void theLibraryAsItIsPasses() {
        assertThat(errors(text -> text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fn panic_null(         | fn null_panic(         | the library lacks rt.panic_null, a function fn()
            fn retain(uptr         | fn retain(i64          | rt.retain is a function fn(i64), but must be a function fn(uptr)
            fn append_to(ref str   | fn append_to(str       | rt.append_to is a function fn(str, str, str), but must be a function fn(ref str, str, str)
            fn zero<T>() -> T      | fn zero<T>() -> T[]    | rt.zero is a function fn<T>() -> T[], but must be a function fn<T>() -> T
            @intrinsic fn fence    | extern fn fence        | rt.fence must be an intrinsic
            @intrinsic fn fence    | @intrinsic fn halt(); @intrinsic fn fence | unknown intrinsic: rt.halt
            const KIND_CELL        | const KIND_BOX         | the library lacks rt.KIND_CELL, a constant
            const ACQ_REL          | i64 ACQ_REL            | rt.ACQ_REL is a global of type i64, but must be a constant
            class Maker            | class Creator          | the library lacks rt.Maker, a class or an enum
            i64 heap_limit         | u32 heap_limit         | rt.heap_limit is a global of type u32, but must be a global of type i64
            i64 balance;           | i32 balance;           | rt.TypeBalance.balance is a field of type i32, but must be a field of type i64
            @export i64 heap_limit | i64 heap_limit         | rt.heap_limit must be exported
            const WAIT_SELECT      | const WAIT_CHOICE      | the library lacks rt.WAIT_SELECT, a constant
            fn leave_lock<L>       | fn exit_lock<L>        | the library lacks rt.leave_lock, a function fn<L>(L)
            fn races_found()       | fn races_found(i64 n)  | rt.races_found is a function fn(i64) -> i64, but must be a function fn() -> i64
            fn observe_creation    | fn observe_making      | the library lacks rt.observe_creation, a function fn(uptr)
            """)
    void aDifferenceIsRefused(String original, String changed, String error) {
        assertThat(errors(text -> text.replace(original, changed))).containsExactly(error);
    }

    /** What the build of the observed library, which has every table, says of its files after an edit. */
    private static List<String> errors(UnaryOperator<String> edit) {
        LibrarySources.Shelf shelf = name ->
                new Source(name, edit.apply(LibrarySources.fromClassPath(name).text()), true);
        LibrarySources sources = new LibrarySources(shelf, (_, path) -> {
            throw new IOException("no such file: " + path);
        });
        try {
            StandardLibrary.compiler(
                            sources,
                            ObservedLibrary.RECIPE.modules(shelf),
                            new Catalog(),
                            StandardLibrary.options(true))
                    .checkLibrary(ObservedLibrary.RECIPE.names());
            return List.of();
        } catch (CompileError error) {
            return error.diagnostics().stream().map(Diagnostic::message).toList();
        }
    }
}
