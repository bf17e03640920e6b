package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Position;
import weft.jit.types.Symbols;
import weft.runtime.host.Memory;
import weft.runtime.link.Program;

/** Reads return addresses, and the runtime's {@code Unwinding} records, as places in the program's source. */
final class Backtraces {
    private static final int CANCELLATION_AT = 8;
    private static final int MESSAGE_AT = 16;
    private static final int DEPTH_AT = 32;

    private final Program program;

    Backtraces(Program program) {
        this.program = program;
    }

    static boolean isCancellation(long unwinding) {
        return Memory.ALL.get(JAVA_BOOLEAN, unwinding + CANCELLATION_AT);
    }

    Panic panic(long unwinding) {
        String message = Memory.string(Memory.ALL.get(JAVA_LONG, unwinding + MESSAGE_AT));
        return new Panic(message, frames(unwinding + DEPTH_AT));
    }

    /** At {@code address} is a count, and after it that many return addresses. The library's frames are left out. */
    List<Panic.Frame> frames(long address) {
        long depth = Memory.ALL.get(JAVA_LONG, address);
        long[] returns =
                Memory.ALL.asSlice(address + Long.BYTES, depth * Long.BYTES).toArray(JAVA_LONG);
        List<Panic.Frame> frames = new ArrayList<>();
        for (Position call : program.backtrace(returns)) {
            if (!call.library()) {
                frames.add(new Panic.Frame(Symbols.display(call.function()), call.file(), call.line()));
            }
        }
        return frames;
    }
}
