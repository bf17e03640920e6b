package weft.jit.image;

import java.util.ArrayList;
import java.util.List;
import weft.jit.code.ColdRange;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.Frame;
import weft.jit.code.Import;
import weft.jit.code.Line;
import weft.jit.code.ObjectCode;
import weft.jit.code.Relocation;
import weft.jit.code.Site;
import weft.jit.ir.Interruption;

/** Object code in an archive. Each writer is followed by its reader. */
final class ObjectCodec {
    private static final List<Relocation.Kind> KINDS = List.of(Relocation.Kind.values());
    private static final List<Interruption> INTERRUPTIONS = List.of(Interruption.values());
    private static final List<ColdRange.Purpose> PURPOSES = List.of(ColdRange.Purpose.values());

    private ObjectCodec() {}

    static void write(ArchiveWriter out, ObjectCode code) {
        if (!code.redirects().isEmpty()) {
            throw new IllegalArgumentException("a library redefines nothing");
        }
        out.word(code.functions().size());
        for (CompiledFunction function : code.functions()) {
            write(out, function);
        }
        out.word(code.data().size());
        for (Datum datum : code.data()) {
            out.string(datum.symbol())
                    .bytes(datum.bytes())
                    .word(datum.alignment())
                    .flag(datum.writable());
            write(out, datum.relocations());
            out.word(datum.references().size());
            datum.references().forEach(out::word);
        }
        out.word(code.imports().size());
        for (Import imported : code.imports()) {
            out.string(imported.symbol())
                    .string(imported.library())
                    .string(imported.name())
                    .flag(imported.answersFloat())
                    .wide(imported.floatArguments());
        }
    }

    private static List<Integer> words(ArchiveReader.Cursor in) {
        List<Integer> words = new ArrayList<>(0);
        for (int left = in.word(); left > 0; left--) {
            words.add(in.word());
        }
        return words;
    }

    static ObjectCode read(ArchiveReader.Cursor in) {
        CompiledFunction[] functions = new CompiledFunction[in.word()];
        for (int i = 0; i < functions.length; i++) {
            functions[i] = function(in);
        }
        Datum[] data = new Datum[in.word()];
        for (int i = 0; i < data.length; i++) {
            data[i] = new Datum(in.string(), in.bytes(), in.word(), in.flag(), relocations(in), words(in));
        }
        Import[] imports = new Import[in.word()];
        for (int i = 0; i < imports.length; i++) {
            imports[i] = new Import(in.string(), in.string(), in.string(), in.flag(), in.wide());
        }
        return new ObjectCode(List.of(functions), List.of(data), List.of(imports), List.of());
    }

    private static void write(ArchiveWriter out, CompiledFunction function) {
        out.string(function.symbol()).words(function.words());
        write(out, function.relocations());
        out.word(function.frame().savedGeneral()).word(function.frame().bytesBelow());
        out.word(function.sites().size());
        for (Site site : function.sites()) {
            out.word(site.returnOffset())
                    .word(site.landingPad())
                    .position(site.position())
                    .constant(site.interruption());
        }
        out.word(function.lines().size());
        for (Line line : function.lines()) {
            out.word(line.offset()).position(line.position());
        }
        out.word(function.coldRanges().size());
        for (ColdRange range : function.coldRanges()) {
            out.word(range.start()).word(range.end()).constant(range.purpose());
        }
        out.word(function.stackNeed()).flag(function.patchable());
    }

    private static CompiledFunction function(ArchiveReader.Cursor in) {
        return new CompiledFunction(
                in.string(),
                in.words(),
                relocations(in),
                new Frame(in.word(), in.word()),
                sites(in),
                lines(in),
                coldRanges(in),
                in.word(),
                in.flag());
    }

    private static List<Site> sites(ArchiveReader.Cursor in) {
        Site[] sites = new Site[in.word()];
        for (int i = 0; i < sites.length; i++) {
            sites[i] = new Site(in.word(), in.word(), in.position(), INTERRUPTIONS.get(in.word()));
        }
        return List.of(sites);
    }

    private static List<Line> lines(ArchiveReader.Cursor in) {
        Line[] lines = new Line[in.word()];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = new Line(in.word(), in.position());
        }
        return List.of(lines);
    }

    private static List<ColdRange> coldRanges(ArchiveReader.Cursor in) {
        ColdRange[] ranges = new ColdRange[in.word()];
        for (int i = 0; i < ranges.length; i++) {
            ranges[i] = new ColdRange(in.word(), in.word(), PURPOSES.get(in.word()));
        }
        return List.of(ranges);
    }

    private static void write(ArchiveWriter out, List<Relocation> relocations) {
        out.word(relocations.size());
        for (Relocation relocation : relocations) {
            out.word(relocation.offset())
                    .constant(relocation.kind())
                    .string(relocation.symbol())
                    .wide(relocation.addend());
        }
    }

    private static List<Relocation> relocations(ArchiveReader.Cursor in) {
        Relocation[] relocations = new Relocation[in.word()];
        for (int i = 0; i < relocations.length; i++) {
            relocations[i] = new Relocation(in.word(), KINDS.get(in.word()), in.string(), in.wide());
        }
        return List.of(relocations);
    }
}
