package weft.jit.pipeline;

import weft.jit.code.Datum;
import weft.jit.code.Import;
import weft.jit.ir.Function;

/** What a symbol stands for. */
public sealed interface Definition {
    record Code(Function function) implements Definition {}

    record Data(Datum datum) implements Definition {}

    record Imported(Import imported) implements Definition {}
}
