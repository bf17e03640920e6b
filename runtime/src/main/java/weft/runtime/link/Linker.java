package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.Import;
import weft.jit.code.LayoutTable;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.jit.code.Relocation;
import weft.runtime.host.Libraries;
import weft.runtime.host.Memory;
import weft.runtime.host.Processor;

/**
 * Places units in a processor's region and binds their symbols. All code is within one {@code bl} of all other code,
 * and all data within one {@code adrp} of it. A symbol that a later unit defines again means the later definition from
 * then on. One thread at a time may use it.
 */
final class Linker {
    static final long CODE_BYTES = 128L << 20;
    private static final long CONSTANT_BYTES = 256L << 20;
    private static final long VARIABLE_BYTES = 64L << 20;
    static final long DATA_BYTES = CONSTANT_BYTES + VARIABLE_BYTES + UnwindTables.bytesFor(CODE_BYTES);

    private static final int CACHE_LINE = 64;
    private static final int BRANCH = 0x14000000;

    private final Processor processor;
    private final Libraries libraries = new Libraries();
    private final Map<String, Long> symbols = new HashMap<>();
    private final CodeMap codeMap = new CodeMap();
    private final List<Root> roots = new ArrayList<>();
    private final UnwindTables tables;
    private Layout layout = new Layout(Map.of());
    private Area code;

    /** Kept apart from the variables, so that no store disturbs the cache line of a descriptor or a literal. */
    private Area constants;

    private Area variables;

    /** The oldest first. */
    private final List<Placed> placed = new ArrayList<>();

    /** A linked unit, and the areas as they were before it. */
    private record Placed(ObjectCode unit, List<LoadedFunction> functions, Area code, Area constants) {}

    Linker(Processor processor) {
        this.processor = processor;
        long codeStart = processor.region().codeStart();
        long dataStart = processor.region().dataStart();
        code = new Area("code", codeStart, CODE_BYTES);
        constants = new Area("constants", dataStart, CONSTANT_BYTES);
        variables = new Area("globals", dataStart + CONSTANT_BYTES, VARIABLE_BYTES);
        tables = new UnwindTables(codeStart, CODE_BYTES, dataStart + CONSTANT_BYTES + VARIABLE_BYTES);
    }

    /** Answers the unit's functions as they were placed. */
    List<LoadedFunction> link(ObjectCode unit) {
        Plan plan = new Plan(unit);
        if (placed.isEmpty()) {
            layout = new Layout(LayoutTable.read(unit));
        }
        placed.add(new Placed(unit, plan.functions, code, constants));
        plan.commit();
        return plan.functions;
    }

    /** The start and end of the code of some units, of their constants, and of all variables. */
    record Extent(long code, long codeEnd, long constants, long constantsEnd, long globals, long globalsEnd) {}

    int units() {
        return placed.size();
    }

    Extent extentOfLast(int units) {
        Placed first = units == 0 ? null : placed.get(placed.size() - units);
        return new Extent(
                (first == null ? code : first.code()).next(),
                code.next(),
                (first == null ? constants : first.constants()).next(),
                constants.next(),
                processor.region().dataStart() + CONSTANT_BYTES,
                variables.next());
    }

    /** How many of the newest units, up to {@code most}, lie wholly above both addresses. */
    int unitsAbove(long codeAddress, long constantAddress, int most) {
        int units = 0;
        while (units < most) {
            Placed next = placed.get(placed.size() - 1 - units);
            if (next.code().next() <= codeAddress || next.constants().next() <= constantAddress) {
                break;
            }
            units++;
        }
        return units;
    }

    /** Frees the room of the newest unit. It has no variables and no imports, and nothing refers to it. */
    void unlinkLast() {
        Placed last = placed.removeLast();
        for (Datum datum : last.unit().data()) {
            symbols.remove(datum.symbol());
        }
        for (LoadedFunction function : last.functions()) {
            symbols.remove(function.code().symbol());
            codeMap.removeLast();
            tables.remove(function);
        }
        tables.publish(this);
        code = last.code();
        constants = last.constants();
    }

    /** Sends every later call of an old function to its replacement. Both are linked. */
    void redirect(Redirect redirect) {
        long from = address(redirect.from());
        // The architecture lets a nop or a branch become a branch while other cores run it.
        processor.region().patchCode(from, Relocation.Kind.BRANCH.patch(BRANCH, from, address(redirect.to())));
        processor.codeChanged(from, Integer.BYTES);
    }

    /** That of the first unit, which is the runtime. */
    Layout layout() {
        return layout;
    }

    boolean defines(String symbol) {
        return symbols.containsKey(symbol);
    }

    long address(String symbol) {
        Long address = symbols.get(symbol);
        if (address == null) {
            throw new LinkError("undefined symbol: " + symbol);
        }
        return address;
    }

    @Nullable
    LoadedFunction functionAt(long address) {
        return codeMap.functionAt(address);
    }

    /** The address of a counted reference in a global. */
    record Root(String symbol, long address) {}

    /** The oldest first. */
    List<Root> roots() {
        return List.copyOf(roots);
    }

    /** A release store to a word of the runtime's, if that is linked. */
    void setGlobal(LibraryName.OfGlobal global, long value) {
        if (defines(global.symbol())) {
            VarHandle.releaseFence();
            Memory.ALL.set(JAVA_LONG, address(global.symbol()), value);
        }
    }

    /** Where a unit will go. Making one finds every error and changes nothing; committing it cannot fail. */
    private final class Plan {
        private final ObjectCode unit;
        private final Area plannedCode = code.copy();
        private final Area plannedConstants = constants.copy();
        private final Area plannedVariables = variables.copy();
        private final Map<String, Long> added = new HashMap<>();
        private final List<LoadedFunction> functions = new ArrayList<>();
        private final long[] importTargets;
        private final int[] words;

        Plan(ObjectCode unit) {
            this.unit = unit;
            importTargets = new long[unit.imports().size()];
            for (int i = 0; i < importTargets.length; i++) {
                Import wanted = unit.imports().get(i);
                importTargets[i] = find(wanted);
                added.put(wanted.symbol(), plannedConstants.take(Long.BYTES, Long.BYTES));
            }
            plannedVariables.take(0, CACHE_LINE);
            for (Datum datum : unit.data()) {
                Area area = datum.writable() ? plannedVariables : plannedConstants;
                // Each of the runtime's globals has a line to itself, since every thread reads some and writes others.
                int alignment = datum.writable() && placed.isEmpty() ? CACHE_LINE : datum.alignment();
                added.put(datum.symbol(), area.take(datum.bytes().length, alignment));
            }
            for (CompiledFunction function : unit.functions()) {
                long address = plannedCode.take(function.size(), CompiledFunction.ALIGNMENT);
                added.put(function.symbol(), address);
                functions.add(new LoadedFunction(function, address));
            }
            // No core has fetched the line that the next unit starts in.
            plannedCode.take(0, CACHE_LINE);
            words = relocatedCode();
            for (Datum datum : unit.data()) {
                for (Relocation relocation : datum.relocations()) {
                    resolve(relocation.symbol());
                }
            }
            for (Redirect redirect : unit.redirects()) {
                check(redirect);
            }
        }

        void commit() {
            symbols.putAll(added);
            for (int i = 0; i < importTargets.length; i++) {
                Import wanted = unit.imports().get(i);
                long target = processor.bind(wanted, importTargets[i]);
                Memory.ALL.set(JAVA_LONG, address(wanted.symbol()), target);
            }
            for (Datum datum : unit.data()) {
                write(datum);
            }
            if (words.length != 0) {
                processor.region().writeCode(code.next(), words);
                processor.codeChanged(code.next(), (long) words.length * Integer.BYTES);
            }
            for (LoadedFunction function : functions) {
                codeMap.add(function);
            }
            tables.add(functions, layout);
            tables.publish(Linker.this);
            code = plannedCode;
            constants = plannedConstants;
            variables = plannedVariables;
        }

        private long find(Import wanted) {
            long address = libraries.find(wanted.library(), wanted.name());
            if (address == 0) {
                throw new LinkError(String.valueOf(libraries.whyMissing(wanted.library(), wanted.name())));
            }
            return address;
        }

        private long resolve(String symbol) {
            Long own = added.get(symbol);
            return own != null ? own : address(symbol);
        }

        private int[] relocatedCode() {
            int[] all = new int[(int) (plannedCode.next() - code.next()) / Integer.BYTES];
            for (LoadedFunction function : functions) {
                int first = (int) (function.address() - code.next()) / Integer.BYTES;
                int[] own = function.code().words();
                System.arraycopy(own, 0, all, first, own.length);
                for (Relocation relocation : function.code().relocations()) {
                    int at = first + relocation.offset() / Integer.BYTES;
                    long target = resolve(relocation.symbol()) + relocation.addend();
                    all[at] = relocation.kind().patch(all[at], function.address() + relocation.offset(), target);
                }
            }
            return all;
        }

        private void check(Redirect redirect) {
            resolve(redirect.to());
            long from = resolve(redirect.from());
            LoadedFunction old = codeMap.functionAt(from);
            for (int i = 0; old == null && i < functions.size(); i++) {
                old = functions.get(i).address() == from ? functions.get(i) : null;
            }
            if (old == null || !old.code().patchable()) {
                throw new LinkError(redirect.from() + " cannot be redefined");
            }
        }

        private void write(Datum datum) {
            long start = address(datum.symbol());
            MemorySegment.copy(datum.bytes(), 0, Memory.ALL, JAVA_BYTE, start, datum.bytes().length);
            for (Relocation relocation : datum.relocations()) {
                long target = address(relocation.symbol()) + relocation.addend();
                Memory.ALL.set(JAVA_LONG_UNALIGNED, start + relocation.offset(), target);
            }
            for (int offset : datum.references()) {
                roots.add(new Root(datum.symbol(), start + offset));
            }
        }
    }
}
