package weft.repl.session;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.Compilation;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Line;
import weft.jit.code.ObjectCode;
import weft.jit.ir.Position;
import weft.repl.listing.Listing;
import weft.repl.text.Palette;
import weft.runtime.Machine;
import weft.stdlib.StandardLibrary;

/** Chooses the functions of a compilation that its author wrote, and lists them. */
final class Disassembly {
    /** An entry with nothing to do sets its status and returns. */
    private static final int IDLE_ENTRY_WORDS = 2;

    private final SourceFiles files;
    private final NavigableMap<String, CompiledFunction> loaded = new TreeMap<>();
    private @Nullable Compilation last;

    Disassembly(SourceFiles files) {
        this.files = files;
    }

    void add(ObjectCode code) {
        for (CompiledFunction function : code.functions()) {
            loaded.put(function.symbol(), function);
        }
    }

    /** For the last input's code, when it is unloaded. */
    void remove(ObjectCode code) {
        for (CompiledFunction function : code.functions()) {
            loaded.remove(function.symbol());
        }
        last = null;
    }

    String named(List<String> symbols, Machine machine, Palette palette) {
        if (!loaded.keySet().containsAll(symbols)) {
            add(StandardLibrary.code());
        }
        List<CompiledFunction> found = new ArrayList<>();
        for (String symbol : symbols) {
            // Its closures have symbols that go on from its own, after a dot.
            found.addAll(loaded.subMap(symbol, true, symbol, true).values());
            found.addAll(loaded.subMap(symbol + ".", symbol + "/").values());
        }
        return functions(found, machine, palette);
    }

    void remember(Compilation compilation) {
        last = compilation;
    }

    String last(Machine machine, Palette palette) {
        return last == null ? "" : linked(last, machine, palette);
    }

    String linked(Compilation compilation, Machine machine, Palette palette) {
        return functions(written(compilation), machine, palette);
    }

    String unlinked(Compilation compilation) {
        return list(written(compilation), CompiledFunction::words, Palette.PLAIN);
    }

    private String functions(List<CompiledFunction> functions, Machine machine, Palette palette) {
        return list(functions, function -> machine.readCode(function.symbol()), palette);
    }

    private String list(List<CompiledFunction> functions, Function<CompiledFunction, int[]> words, Palette palette) {
        StringJoiner text = new StringJoiner("\n");
        for (CompiledFunction function : functions) {
            text.add(Listing.of(function, words.apply(function), files::find, palette));
        }
        return text.toString();
    }

    /** The program's own functions, and last its top-level code, unless it only declared things. */
    private static List<CompiledFunction> written(Compilation compilation) {
        List<CompiledFunction> found = new ArrayList<>();
        CompiledFunction entry = null;
        for (CompiledFunction function : compilation.code().functions()) {
            if (function.symbol().equals(compilation.entry())) {
                entry = function;
            } else if (isProgramCode(function)) {
                found.add(function);
            }
        }
        if (entry != null && (found.isEmpty() || entry.words().length > IDLE_ENTRY_WORDS)) {
            found.add(entry);
        }
        return found;
    }

    private static boolean isProgramCode(CompiledFunction function) {
        for (Line line : function.lines()) {
            Position outermost = line.position();
            while (outermost.inlinedAt() != null) {
                outermost = outermost.inlinedAt();
            }
            if (!outermost.library()) {
                return true;
            }
        }
        return false;
    }
}
