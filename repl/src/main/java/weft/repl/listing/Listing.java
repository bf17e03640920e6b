package weft.repl.listing;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.code.ColdRange;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Line;
import weft.jit.code.Relocation;
import weft.jit.code.Site;
import weft.jit.ir.Position;
import weft.jit.source.Source;
import weft.jit.types.Symbols;
import weft.repl.text.Palette;
import weft.repl.text.Style;
import weft.repl.text.Text;

/**
 * One function as a person reads it: source lines above their instructions, labels on branch targets, names in place of
 * addresses, and cold paths set apart. Only the column of words can depend on where the code was loaded.
 */
public final class Listing {
    private static final int SOURCE_WIDTH = 100;
    private static final int LITERAL_WIDTH = 32;

    private final CompiledFunction function;
    private final int[] words;
    private final Function<Position, @Nullable Source> sources;
    private final Palette palette;
    private final Map<Integer, Relocation> relocations = new HashMap<>();
    private final Map<Integer, Position> positions = new HashMap<>();
    private final Map<Integer, ColdRange> coldRanges = new HashMap<>();
    private final Map<Integer, Integer> landingPads = new HashMap<>();
    private final Map<Integer, String> labels = new TreeMap<>();
    private final StringBuilder out = new StringBuilder();
    private String shownLine = "";
    private String shownOrigin = "";

    private Listing(
            CompiledFunction function, int[] words, Function<Position, @Nullable Source> sources, Palette palette) {
        this.function = function;
        this.words = words;
        this.sources = sources;
        this.palette = palette;
    }

    /**
     * @param words the function's instructions, linked or not
     * @param sources finds the source that holds a position
     */
    public static String of(
            CompiledFunction function, int[] words, Function<Position, @Nullable Source> sources, Palette palette) {
        Listing listing = new Listing(function, words, sources, palette);
        listing.index();
        listing.findLabels();
        return listing.write();
    }

    private void index() {
        for (Relocation relocation : function.relocations()) {
            relocations.put(relocation.offset(), relocation);
        }
        for (Line line : function.lines()) {
            positions.put(line.offset(), line.position());
        }
        for (ColdRange range : function.coldRanges()) {
            coldRanges.put(range.start(), range);
        }
        for (Site site : function.sites()) {
            if (site.hasLandingPad()) {
                landingPads.put(site.returnOffset() - Integer.BYTES, site.landingPad());
                labels.put(site.landingPad(), "");
            }
        }
    }

    private void findLabels() {
        for (int offset = 0; offset < function.size(); offset += Integer.BYTES) {
            OptionalLong distance = Disassembler.labelDistance(words[offset / Integer.BYTES]);
            if (distance.isPresent() && !relocations.containsKey(offset)) {
                long target = offset + distance.getAsLong();
                if (target >= 0 && target < function.size()) {
                    labels.put((int) target, "");
                }
            }
        }
        int number = 1;
        for (Map.Entry<Integer, String> label : labels.entrySet()) {
            label.setValue(".L" + number++);
        }
    }

    private String write() {
        line(Style.HEADING, Symbols.display(function.symbol()) + ":");
        for (int offset = 0; offset < function.size(); offset += Integer.BYTES) {
            ColdRange cold = coldRanges.get(offset);
            if (cold != null) {
                out.append('\n');
                line(Style.DIM, "; cold: " + cold.purpose().label());
            }
            String label = labels.get(offset);
            if (label != null) {
                line(Style.NAME, label + ":");
            }
            Position position = positions.get(offset);
            if (position != null && position.line() > 0) {
                source(position);
            }
            instruction(offset);
        }
        return out.toString();
    }

    /** Shows the innermost line that the reader can look at, and names what was inlined into it. */
    private void source(Position innermost) {
        Position shown = innermost;
        Position callee = null;
        for (Position caller = shown.inlinedAt(); shown.library() && caller != null; caller = shown.inlinedAt()) {
            callee = shown;
            shown = caller;
        }
        Position inlined = callee == null && shown.inlinedAt() != null ? shown : callee;
        String origin = inlined == null ? "" : Symbols.display(inlined.function());
        String place = shown.file() + ":" + shown.line();
        if (!place.equals(shownLine) || (origin.isEmpty() && !shownOrigin.isEmpty())) {
            Source source = sources.apply(shown);
            String text = source == null || shown.line() > source.lineCount()
                    ? ""
                    : source.line(shown.line()).strip();
            out.append(palette.paint(Style.DIM, Text.printable("; " + place)));
            line(Style.STRING, text.isEmpty() ? "" : "  " + Text.shortened(text, SOURCE_WIDTH));
            shownOrigin = "";
        }
        if (!origin.isEmpty() && !origin.equals(shownOrigin)) {
            line(Style.DIM, ";   inlined from " + origin);
        }
        shownLine = place;
        shownOrigin = origin;
    }

    private void instruction(int offset) {
        HexFormat hex = HexFormat.of();
        String place = offset <= 0xffff ? hex.toHexDigits((short) offset) : Integer.toHexString(offset);
        out.append(palette.paint(Style.DIM, place + "  " + hex.toHexDigits(words[offset / Integer.BYTES])))
                .append("  ");
        String text = Text.printable(text(offset));
        int space = text.indexOf(' ');
        if (space < 0) {
            out.append(palette.paint(Style.INSTRUCTION, text));
        } else {
            out.append(palette.paint(Style.INSTRUCTION, text.substring(0, space)))
                    .append(text, space, text.length());
        }
        Integer pad = landingPads.get(offset);
        line(Style.DIM, pad == null ? "" : "    ; unwinds to " + labels.get(pad));
    }

    private String text(int offset) {
        int word = words[offset / Integer.BYTES];
        Relocation relocation = relocations.get(offset);
        if (relocation == null) {
            return Disassembler.text(word, distance -> labels.getOrDefault((int) (offset + distance), "#" + distance));
        }
        long addend = relocation.addend();
        String name = name(relocation.symbol()) + (addend > 0 ? "+" : "") + (addend == 0 ? "" : addend);
        if (relocation.kind() != Relocation.Kind.PAGE_OFFSET) {
            return Disassembler.text(word, new Named(name));
        }
        // Before linking the offset is zero, so the text ends in "]" for a load or store and in "#0" for an add.
        String unlinked = Disassembler.text(function.words()[offset / Integer.BYTES]);
        return unlinked.endsWith("]")
                ? unlinked.substring(0, unlinked.length() - 1) + ", :lo12:" + name + "]"
                : unlinked.substring(0, unlinked.lastIndexOf(' ') + 1) + ":lo12:" + name;
    }

    private static String name(String symbol) {
        return Symbols.textOf(symbol)
                .map(text -> '"'
                        + Text.shortened(text, LITERAL_WIDTH)
                                .replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n")
                        + '"')
                .orElseGet(() -> Symbols.display(symbol));
    }

    private void line(Style style, String text) {
        out.append(palette.paint(style, Text.printable(text))).append('\n');
    }

    private record Named(String symbol) implements Disassembler.Targets {
        @Override
        public String name(long distance) {
            return symbol;
        }

        @Override
        public String page(long distance) {
            return symbol;
        }
    }
}
