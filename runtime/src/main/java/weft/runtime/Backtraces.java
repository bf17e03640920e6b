package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.ir.Position;
import weft.jit.types.Symbols;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedClass;
import weft.runtime.link.ExportedField;
import weft.runtime.link.Layout;
import weft.runtime.link.LoadedFunction;
import weft.runtime.link.Program;

/** Reads return addresses, and the runtime's {@code Unwinding} records, as places in the program's source. */
final class Backtraces {
    private final Program program;
    private final Layout layout;

    Backtraces(Program program) {
        this.program = program;
        layout = program.layout();
    }

    boolean isCancellation(long unwinding) {
        return Memory.ALL.get(JAVA_BOOLEAN, unwinding + layout.offset(ExportedField.UNWINDING_CANCELLATION));
    }

    Panic panic(long unwinding) {
        String message = Memory.string(layout.word(unwinding, ExportedField.UNWINDING_MESSAGE));
        long depth = layout.word(unwinding, ExportedField.UNWINDING_DEPTH);
        String detail = Memory.string(layout.word(unwinding, ExportedField.UNWINDING_DETAIL));
        return new Panic(message, detail, frames(unwinding + layout.size(ExportedClass.UNWINDING), depth));
    }

    /** The buffer's first word is the room after it. That becomes the text's length, and the text follows if it fits. */
    void write(long address, long depth, long buffer) {
        byte[] text = Panic.render(frames(address, depth)).getBytes(StandardCharsets.UTF_8);
        if (text.length <= Memory.ALL.get(JAVA_LONG, buffer)) {
            Memory.ALL.asSlice(buffer + Long.BYTES, text.length).copyFrom(MemorySegment.ofArray(text));
        }
        Memory.ALL.set(JAVA_LONG, buffer, text.length);
    }

    /** At {@code address} are {@code depth} return addresses. The library's frames are left out. */
    List<Panic.Frame> frames(long address, long depth) {
        List<Panic.Frame> frames = new ArrayList<>();
        for (Position call : program.backtrace(returns(address, depth))) {
            if (!call.library()) {
                frames.add(new Panic.Frame(Symbols.display(call.function()), call.file(), call.line()));
            }
        }
        return frames;
    }

    /** The symbols of the compiled functions that those return addresses lie in. */
    Set<String> symbols(long address, long depth) {
        Set<String> symbols = new HashSet<>();
        for (long each : returns(address, depth)) {
            LoadedFunction function = program.functionAt(each - 1);
            if (function != null) {
                symbols.add(function.code().symbol());
            }
        }
        return symbols;
    }

    private static long[] returns(long address, long depth) {
        return Memory.ALL.asSlice(address, depth * Long.BYTES).toArray(JAVA_LONG);
    }
}
